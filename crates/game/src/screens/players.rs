//! Choosing and naming the local player.

use sokoban_engine::count;

use crate::app::{Context, Go};
use crate::progress::MAX_NAME_CHARS;
use crate::ui::{Menu, Prompt};

pub(super) fn menu(cx: &mut Context) -> Menu {
    cx.refresh_progress();
    let mut menu = Menu::new("Who is playing?");
    for line in cx.progress().standings() {
        let name = line.name.to_owned();
        let choose = move |cx: &mut Context| {
            cx.switch_player(&name);
            Ok(Go::Back)
        };
        menu = menu
            .item(line.name, choose)
            .detail(count(line.solved, "map solved", "maps solved"));
    }
    menu.item("A new player", |_| {
        Ok(ask_for_name("A new player", |name, cx| {
            cx.switch_player(name);
            Ok(Go::Back)
        }))
    })
    .item(format!("Rename {}", cx.player()), |_| {
        Ok(ask_for_name("Rename", |name, cx| {
            cx.rename_player(name).map(|()| Go::Back)
        }))
    })
}

fn ask_for_name(title: &'static str, submit: fn(&str, &mut Context) -> anyhow::Result<Go>) -> Go {
    Go::replace(Prompt::new(title, "Name:", MAX_NAME_CHARS, submit))
}
