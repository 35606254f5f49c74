//! The screens, driven in memory.

mod online;
mod playing;
mod records;
mod snapshots;

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use sokoban_console::{Key, Mouse, MouseAction, MouseButton};
use tempfile::TempDir;

use super::{Levels, Purpose};
use crate::app::{App, Context, Input, Screen};
use crate::library::{Playlist, Puzzle, Source, level_from_text};
use crate::look::ThemeName;
use crate::progress::Store;

const DOCK: &str = "########/#PX  O #/########";
const YARD: &str = "#######/#     #/# PX  #/#*   O#/#######";

fn playlist(maps: &[&str]) -> Arc<Playlist> {
    let puzzle = |(rows, title): (&&str, &str)| {
        let level = level_from_text(&rows.replace('/', "\n")).unwrap();
        Puzzle::new(title, level, Source::Starter)
    };
    Playlist::of(
        "Harbour",
        maps.iter()
            .zip(["Dock", "Yard", "倉\x1b[2J"])
            .map(puzzle)
            .collect(),
    )
}

struct Driver {
    app: App,
    area: Rect,
    _folder: TempDir,
}

impl Driver {
    fn new(
        size: (u16, u16),
        theme: ThemeName,
        first: impl FnOnce(&mut Context) -> Box<dyn Screen>,
    ) -> Self {
        let folder = TempDir::new().unwrap();
        let mut cx = Context::new(Store::open(Some(folder.path().to_owned())));
        (cx.settings.theme, cx.settings.animations) = (theme, false);
        let stack = vec![first(&mut cx)];
        Self {
            app: App::new(cx, stack),
            area: Rect::new(0, 0, size.0, size.1),
            _folder: folder,
        }
    }

    fn listing(size: (u16, u16), theme: ThemeName, maps: &[&str]) -> Self {
        Self::new(size, theme, |cx| {
            Box::new(Levels::new(&playlist(maps), Purpose::Play, cx))
        })
    }

    /// The first of `maps` in play, in plain ASCII.
    fn playing(maps: &[&str]) -> Self {
        let mut driver = Self::listing((80, 24), ThemeName::Ascii, maps);
        driver.press("Enter");
        driver
    }

    fn screen(&mut self) -> String {
        let mut buffer = Buffer::empty(self.area);
        self.app.drawn(self.app.draw(&mut buffer));
        let text = |row: Rect| {
            row.positions()
                .map(|at| buffer[at].symbol())
                .collect::<String>()
        };
        let rows = self.area.rows();
        rows.map(|row| format!("{}\n", text(row).trim_end()))
            .collect()
    }

    /// Key names, parted by spaces.
    fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.screen();
            self.app.handle(Input::Key(Key::named(key).unwrap()));
        }
    }

    fn mouse(&mut self, action: MouseAction, column: u16, row: u16) {
        self.app.handle_mouse(Mouse::new(action, column, row));
    }

    /// Clicks `right` columns from where `text` first shows.
    fn click(&mut self, text: &str, right: usize) {
        let screen = self.screen();
        let column = |line: &str| Some(line[..line.find(text)?].chars().count() + right);
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((column(line)?, row)));
        let (column, row) = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        self.mouse(MouseAction::Down(MouseButton::Left), column as u16, row);
    }

    fn pass(&mut self, seconds: u64) {
        self.app.handle(Input::Tick(Duration::from_secs(seconds)));
    }

    /// Lets background work arrive, with the game's clock standing still.
    #[track_caller]
    fn wait_until(&mut self, what: &str, condition: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(
                start.elapsed().as_secs() < 60,
                "no {what:?} in\n{}",
                self.screen()
            );
            thread::sleep(Duration::from_millis(2));
            self.app.handle(Input::Ready);
            self.pass(0);
        }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |driver| driver.screen().contains(text));
    }

    #[track_caller]
    fn sees(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}
