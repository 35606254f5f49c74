//! Making a set, reviewing it and getting it back after a kill.

use sokoban_testkit::Signal;

use crate::*;

pub(crate) const LIST: &str = "\x05";

impl Home {
    /// Types three levels into `yard.sok`, titles them and the set, and moves the last one up.
    pub(crate) fn make_yard(&self, args: &[&str]) -> Pty {
        let mut editor = self.edit(&[&["yard.sok"], args].concat());
        editor.send(["#####\r#@$.#\r#####", LIST, "tShort\r\r\r"].concat());
        editor.send(["a#######\r#@$  .#\r#######", LIST, "tLong\r\r\r"].concat());
        editor.send(["a######\r#@$ .#\r######", LIST, "tMiddle\r\r\r"].concat());
        editor.send("[iYard\ra colleague\r\r");
        editor.wait_for("Yard: 3 levels by a colleague");
        editor
    }
}

#[test]
fn a_set_is_built_killed_restored_and_saved() {
    let home = Home::new();
    let mut first = home.make_yard(&[]);
    first.wait_until("three verdicts", |pty| {
        pty.text().matches("solvable").count() == 3
    });
    first.wait_until("the copy", |_| home.kept_work().contains("a colleague"));
    first.signal(Signal::KILL);
    first.wait_for_exit();

    let mut second = home.edit(&["yard.sok"]);
    second.wait_for("3 levels. Restore");
    second.send(["y", SAVE, QUIT].concat());
    assert_eq!(second.wait_for_exit().code(), Some(0));
    let set = sokoban_formats::read(home.read("yard.sok").as_bytes()).unwrap();
    let titles: Vec<_> = set
        .entries
        .iter()
        .filter_map(|entry| entry.title())
        .collect();
    assert_eq!(titles, ["Short", "Middle", "Long"]);
}

#[test]
fn the_review_follows_the_verdict() {
    let home = Home::new();
    let mut editor = home.edit(&[]);
    editor.send("#######\r#px o #\r#######");
    editor.wait_for("7×3");
    editor.wait_for("suggestions, up to");
    editor.wait_for("1 spare floor cell");
    editor.send("i");
    editor.wait_for("#PX O##");
    editor.wait_for("every cell is needed");
}
