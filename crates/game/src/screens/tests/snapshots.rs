//! Every screen at 80×24 and at the smallest size. `INSTA_UPDATE=always` accepts changes.

use std::fs;

use super::online::{browse, page};
use super::*;
use crate::screens::Home;
use crate::screens::files::Files;
use crate::screens::generate::Generate;
use crate::ui::Menu;

const SIZES: [(u16, u16); 2] = [(80, 24), (20, 8)];

impl Driver {
    /// The screen at both sizes, from row `first` on.
    fn pictures(&mut self, first: usize) -> String {
        let picture = |(width, height)| {
            self.area = Rect::new(0, 0, width, height);
            let rows: String = self.screen().split_inclusive('\n').skip(first).collect();
            assert!(rows.is_ascii() || !self.app.cx.theme().is_plain, "{rows}");
            format!("=== {width}x{height}\n{rows}")
        };
        let pictures = SIZES.map(picture).concat();
        self.area = Rect::new(0, 0, 80, 24);
        pictures
    }

    pub(super) fn check(&mut self, name: &str) {
        snapshot(name, &self.pictures(0));
    }
}

fn snapshot(name: &str, pictures: &str) {
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, pictures);
    });
}

pub(super) fn plain(first: impl FnOnce(&mut Context) -> Box<dyn Screen>) -> Driver {
    Driver::new(SIZES[0], ThemeName::Ascii, first)
}

#[test]
fn menus() {
    let mut game = plain(|_| Box::new(Home::new()));
    game.check("home");
    game.click("Settings", 0);
    game.check("settings");
    game.press("End Enter");
    game.check("keys");
    game.press("Esc Home Enter");
    game.check("players");
    plain(|cx| Box::new(Generate::new(Purpose::Play, cx))).check("generate");
    let error = anyhow::anyhow!("the disk is full")
        .context("cannot write a")
        .context("cannot save");
    let mut dialog = plain(|_| Box::new(Menu::error(&error)));
    dialog.check("error");
    dialog.area = Rect::new(0, 0, 20, 8);
    dialog.press(&["Down"; 9].join(" "));
    dialog.sees("is full");

    game.area = Rect::new(0, 0, 19, 3);
    assert_eq!(game.screen(), "\n  enlarge to 20x8\n\n");
}

#[test]
fn a_level_from_the_list_to_the_leaderboard() {
    let mut game = Driver::playing(&[YARD, DOCK]);
    game.wait_for("best 3");
    game.press("a d d");
    game.pass(65);
    game.check("play");
    game.press("p");
    game.check("pause");
    game.press("Esc d w d s");
    game.pass(0);
    game.check("victory");
    game.click("Watch a replay", 0);
    game.press("Enter Right");
    game.check("replay");
    game.press("Esc Esc End Enter");
    game.check("leaderboard");
    game.press("Esc Esc");
    game.check("levels");
}

#[test]
fn tiles_in_colour() {
    let mut game = Driver::listing(SIZES[0], ThemeName::Warehouse, &[YARD]);
    game.press("Enter");
    game.wait_for("best 3");
    game.check("tiles");
}

#[test]
fn files() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("sets")).unwrap();
    fs::write(folder.path().join("dock.xsb"), "#####\n#@$.#\n#####\n").unwrap();
    fs::write(folder.path().join("notes.txt"), "no level").unwrap();
    let mut game = plain(|_| Box::new(Files::new(Purpose::Play)));
    game.app
        .handle(Input::Paste(format!("{}/sets/", folder.path().display())));
    game.press("Enter");
    snapshot("files", &game.pictures(1));
    game.press("n o t Enter");
    game.wait_for("Cause:");
    game.press("Esc Ctrl-u D o Enter");
    game.wait_for("##@@[]..##");
}

#[test]
fn online() {
    let (mut game, service) = browse(vec![page(&["Dock"], None); 2]);
    game.wait_for("Dock");
    snapshot("online", &game.pictures(1));

    game.press("q Right Tab Right Right");
    game.click("Stars", 0);
    game.pass(1);
    let request = service.join().unwrap();
    for part in [
        "q=q",
        "sort=top",
        "min_difficulty=10",
        "max_difficulty=29.9",
        "min_rating=3",
    ] {
        assert!(request.contains(part), "{request}");
    }
}

#[test]
fn only_difficulties_within_the_generators_reach_are_offered() {
    let mut game = plain(|cx| Box::new(Generate::new(Purpose::Play, cx)));
    game.press("Down Right Right");
    game.sees("< hard >");
    game.press("Right");
    game.sees("< trivial >");
}
