//! Work that was never saved.

use sokoban_testkit::Signal;

use crate::*;

impl Home {
    pub(crate) fn kept_work(&self) -> String {
        let entries = fs::read_dir(self.0.path().join("my_sokoban/unsaved")).unwrap();
        let paths = entries.flatten().map(|entry| entry.path());
        let records = paths.filter(|path| path.extension().is_some_and(|end| end == "json"));
        records.flat_map(fs::read_to_string).collect()
    }
}

#[test]
fn the_next_start_offers_what_a_kill_or_a_closed_terminal_left() {
    let ends: [fn(&mut Pty); 3] = [
        |pty| pty.signal(Signal::KILL),
        |pty| pty.signal(Signal::TERM),
        Pty::hang_up,
    ];
    for (end, args) in ends.into_iter().zip([&["map"][..], &[], &["map"]]) {
        let home = Home::new();
        let mut first = home.edit(&["map"]);
        first.send("#PX O#");
        first.wait_until("the copy", |_| home.kept_work().contains("#PX O#"));
        end(&mut first);
        first.wait_for_exit();

        let mut second = home.edit(args);
        second.wait_for("Restore it?");
        second.send(["y", SAVE, QUIT].concat());
        assert_eq!(second.wait_for_exit().code(), Some(0));
        assert_eq!(home.read("map"), "#PX O#\n");
        assert_eq!(home.kept_work(), "");
    }
}

#[test]
fn work_is_kept_until_the_author_gives_it_up() {
    let home = Home::new();
    let mut first = home.edit(&[]);
    first.send("#PX O#");
    first.wait_for("#PX O#");
    first.signal(Signal::TERM);
    first.wait_for_exit();

    for (answer, is_kept) in [("", true), ("n", false)] {
        let mut next = home.edit(&[]);
        next.wait_for("Restore it?");
        next.send([answer, QUIT].concat());
        next.wait_for_exit();
        assert_eq!(home.kept_work().contains("#PX O#"), is_kept);
    }

    let mut last = home.edit(&[]);
    last.send(["#", QUIT, "n"].concat());
    assert_eq!(last.wait_for_exit().code(), Some(0));
    assert_eq!(home.kept_work(), "");
}
