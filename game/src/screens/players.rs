//! Choosing and naming the local player.

use crate::app::{Context, Go, Input, Screen};
use crate::settings::Key;
use crate::summary::count;
use crate::ui::{BACK, Canvas, Field, Menu};

const MAX_NAME: usize = 24;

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
    menu.item("A new player", |_| Ok(Go::replace(Naming::new(false))))
        .item(format!("Rename {}", cx.player()), |_| {
            Ok(Go::replace(Naming::new(true)))
        })
}

struct Naming {
    field: Field,
    is_renaming: bool,
}

impl Naming {
    fn new(is_renaming: bool) -> Self {
        let field = Field::new(MAX_NAME);
        Self { field, is_renaming }
    }
}

impl Screen for Naming {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if self.field.update(&input) {
            return Ok(Go::Stay);
        }
        let name = self.field.text.trim();
        if input != Input::Key(Key::ENTER) || name.is_empty() {
            return Ok(Go::Pass);
        }
        match self.is_renaming {
            true => cx.rename_player(name)?,
            false => cx.switch_player(name),
        }
        Ok(Go::Back)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        let title = if self.is_renaming {
            "Rename"
        } else {
            "A new player"
        };
        let inside = canvas.dialog(title, 44, 1);
        self.field.draw(canvas, inside, "Name:");
        canvas.buttons(&[(Key::ENTER, "done"), BACK]);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
