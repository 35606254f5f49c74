use super::*;
use crate::keymap::GROUPS;

#[test]
fn a_blank_canvas_says_how_to_begin() {
    let mut author = Author::of("");
    author
        .settle()
        .sees("Type your map to begin")
        .does_not_see("error");
    author
        .sees("? keys")
        .sees("Ctrl-S save")
        .sees("Ctrl-T play")
        .sees("Ctrl-U upload");
}

#[test]
fn the_help_shows_every_binding_on_two_pages_of_80_by_24() {
    let mut author = Author::of("");
    let pages = author.keys("?").screen() + &author.keys(&"↓".repeat(10)).screen();
    for row in GROUPS.iter().flat_map(|(_, rows)| *rows) {
        assert!(
            pages.contains(&format!("{:<14}{}", row.keys(), row.0)),
            "{}",
            row.0
        );
    }
}

#[test]
fn the_canvas_scrolls_with_the_cursor_and_the_wheel() {
    let mut author = Author::of("");
    author
        .keys(&"\n".repeat(40))
        .keys(&"^→".repeat(9))
        .keys("PXO")
        .sees("PXO");
    author
        .drag(MouseButton::Right, &[(0, 0)])
        .sees("line 24, column 51");
    author
        .mouse(MouseAction::ScrollUp, 5, 5)
        .does_not_see("PXO");
}

#[test]
fn every_screen_survives_every_size() {
    for keys in [
        "",
        "z^a",
        "?↓↓",
        "^t",
        "s",
        "^u倉庫番\t",
        "^s\n",
        "↓↓↓#^q",
        "^ed",
        "^edt",
        "^ed^u",
        "^edg",
        "h↓",
    ] {
        let mut author = Author::of(CORRIDOR);
        author.settle_all().keys(keys);
        let before = author.screen();
        for width in [0, 1, 23, 24, 25, 59, 60, 79, 130] {
            for height in [0, 1, 7, 8, 9, 30] {
                author.frame(width, height);
            }
        }
        assert_eq!(author.screen(), before);
    }
}

#[test]
fn other_peoples_text_cannot_act_on_the_terminal() {
    let mut author = Author::opening(Opened::copy_of(board("PXO\x1b"), "a\x1b[2J"));
    author
        .settle()
        .sees("a\u{FFFD}[2J")
        .sees("PXO?")
        .does_not_see("\x1b");
    author
        .keys("→→→⌦^u")
        .paste("\x07")
        .sees("a\u{FFFD}[2J\u{FFFD}");
}
