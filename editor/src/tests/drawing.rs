use MouseButton::{Left, Right};

use super::*;

#[track_caller]
fn check(before: &str, keys: &str, after: &str) {
    assert_eq!(Author::of(before).keys(keys).board(), after);
}

/// Also checks that it was one undo step.
#[track_caller]
fn check_step(before: &str, act: impl FnOnce(&mut Author) -> &mut Author, after: &str) {
    let mut author = Author::of(before);
    assert_eq!(act(&mut author).board(), after);
    assert_eq!(author.keys("^z").board(), before);
    assert_eq!(author.keys("^y").board(), after);
}

#[track_caller]
fn step(before: &str, keys: &str, after: &str) {
    check_step(before, |author| author.keys(keys), after);
}

#[test]
fn typing_overwrites_and_moves_right() {
    check("", "######\n#px O#\n######", CORRIDOR);
    check("####", "→ X", "# X#");
    check("", "↓↓→→#", "//  #");
    check("", "←↑#qé7#", "##");
    check("", "@$.*", "PXO*");
}

#[test]
fn erasing_leaves_floor_but_shortens_a_row_at_its_end() {
    check("###", "→⌦", "# #");
    check("", "##X⌫⌫", "#");
    check("##/#", "↓⌦⌫⌫", "#");
}

#[test]
fn there_is_one_player() {
    step("P  /  P", "→P", " P /   ");
    check("", "+P", "OP");
    step("P/  ", "↓4l→\n", " / P");
}

#[test]
fn the_canvas_stops_at_the_map_limits() {
    let mut author = Author::of("");
    author.keys(&"^→".repeat(30)).keys(&"\n".repeat(300));
    author.keys(&"^→".repeat(30)).keys("##").sees("255×255");
    author
        .keys("^n")
        .sees("at most 255")
        .keys(">")
        .sees("at most 255");
    author.keys("Pw").sees("at most 255").sees("255×255");
}

#[test]
fn shapes_follow_the_cursor_and_are_one_step() {
    step("", "r→→→↓↓\n", "####/#  #/####");
    step("", "l→→↓↓\n", "#/ #/  #");
    step("", "l→→O", "OOO");
    step("", "~→~→~↓~↓r\n", "###/# #/###");
    step("# # /#  #", "→fX", "#X# /#XX#");
    step("###", "l→⌦", "  #");
    check("X", "r→→↓⎋", "X");
}

#[test]
fn a_selection_is_filled_erased_copied_and_moved() {
    step("####/####", "~→~↓O", "OO##/OO##");
    step("####/####", "v→↓⌦", "  ##/  ##");
    step("XO", "^a^c↓^v→\n", "XO/ XO");
    check("PX#", "~→^x↓^v\n", "  #/PX");
    step("PX", "^a^c↓^v\n", " X/PX");
    step("#XO #", "→~→m→\n", "# XO#");
    step("#XO#", "→~→|", "#OX#");
    check("#XO #", "→~→m→⎋", "#XO #");
}

#[test]
fn rows_and_columns_come_and_go_without_opening_the_wall() {
    step("###/#P#/###", "↓^n", "###/# #/#P#/###");
    step("###/#P#/###", "→>", "####/# P#/####");
    step("###/#P#/#", "↓^k", "###/#");
    step("###/#P#/#", "→<", "##/##/#");
}

#[test]
fn the_map_turns_without_gaining_walls_unless_it_is_open() {
    step("###/#P###/#XO #/#####", "|", "  ###/###P#/# OX#/#####");
    step("PX/O", "]", "OP/#X");
    step("PX/O#", "[", "X#/PO");
    step("PX/O#", "_", "O#/PX");
}

#[test]
fn the_outer_wall_is_closed_and_the_outside_trimmed() {
    step("PXO", "w", "#####/#PXO#/#####");
    step("#####/#PXO/#####", "w", "#####/#PXO#/#####");
    check(CORRIDOR, "w", CORRIDOR);
    step("/  /  ###  /  #P#/   ##/ ", "t", "###/#P#/ ##");
    check(" PXO ", "t", " PXO ");
}

#[test]
fn a_new_edit_ends_the_redo_and_undo_has_no_limit() {
    check("", "##^zX^y", "#X");
    check("", &("#←X←".repeat(2000) + &"^z".repeat(4000)), "");
}

#[test]
fn the_mouse_paints_erases_and_uses_each_tool() {
    check_step("", |a| a.drag(Left, &[(0, 0), (3, 0), (3, 1)]), "####/   #");
    check_step("#####", |a| a.drag(Right, &[(1, 0), (2, 0)]), "#  ##");
    check_step(
        "",
        |a| a.keys("\t").drag(Left, &[(0, 0), (5, 5), (2, 0)]),
        "###",
    );
    check_step(
        "",
        |a| a.keys("r").drag(Left, &[(1, 0), (3, 2)]),
        " ###/ # #/ ###",
    );
    check_step("#  #", |a| a.keys("\t\t\t3").drag(Left, &[(1, 0)]), "#OO#");

    let mut author = Author::of("XO #");
    author.keys("\t\t\t\t").drag(Left, &[(0, 0), (1, 0)]);
    assert_eq!(author.drag(Left, &[(1, 0), (2, 0)]).board(), " XO#");
}

#[test]
fn a_click_on_the_palette_chooses_the_brush() {
    let mut author = Author::of("");
    let column = author.screen().lines().nth(1).unwrap().find("box").unwrap();
    author.mouse(MouseAction::Down(Left), column as u16, 1);
    assert_eq!(author.drag(Left, &[(1, 0)]).sees("[X box]").board(), " X");
}

#[test]
fn pasted_text_is_a_map() {
    check_step("O", |a| a.paste("######\r#PX O#\r######\r"), CORRIDOR);
    check_step(
        "O",
        |a| a.paste("; 1\r\n\r\n######\r\n#@$ .#\r\n######"),
        CORRIDOR,
    );
    check_step("", |a| a.paste("6#|#@$-.#|6#"), CORRIDOR);
    check_step("####", |a| a.keys("→").paste("$*"), "#X*#");
    for text in ["", "hello, world", &"#".repeat(256)] {
        assert_eq!(
            Author::of("O")
                .paste(text)
                .sees("Nothing was pasted")
                .board(),
            "O"
        );
    }
}

#[test]
fn picking_the_box_puts_the_fill_tool_away() {
    check_step("#  #", |a| a.keys("\t\t\t2").drag(Left, &[(1, 0)]), "#X #");
}

#[test]
fn ctrl_c_puts_down_a_carried_piece_rather_than_quitting() {
    let mut author = Author::of("OXP#");
    assert_eq!(author.keys("~→^c^v→^c").board(), "OXOX");
    assert_eq!(author.keys("^z").board(), "OXP#");
}
