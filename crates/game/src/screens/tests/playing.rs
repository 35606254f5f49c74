use super::*;

#[test]
fn a_lost_position_is_announced_and_the_hint_counts_the_undos() {
    let mut game = Driver::playing(&[YARD]);
    game.press("d s d w a w d");
    game.wait_for("can no longer be won");
    game.press("?");
    game.wait_for("4 undos back, the level can be won");
    game.press("?");
    game.sees("moves 3   pushes 1");
    assert!(!game.screen().contains("no longer"));
}

#[test]
fn warnings_can_be_turned_off() {
    let mut game = Driver::playing(&[YARD]);
    game.app.cx.settings.warnings = false;
    game.press("s d w ?");
    game.wait_for("1 undo back");
    game.press("u r");
    game.pass(0);
    assert!(!game.screen().contains("no longer"));
}

#[test]
fn a_restart_can_be_redone_and_the_clock_stops_in_a_pause() {
    let mut game = Driver::playing(&[DOCK]);
    game.pass(5);
    game.press("l l");
    game.pass(3);
    game.press("p");
    game.pass(60);
    game.press("p Space");
    game.sees("moves 0   pushes 0   time 0:03");
    game.press("r r r");
    game.sees("moves 2   pushes 2");
}

#[test]
fn the_score_falls_with_each_push_beyond_the_best_known() {
    let mut game = Driver::playing(&[YARD]);
    game.wait_for("best 3");
    game.press("w d d s a w a a s d d d w d s");
    game.wait_for("Score 60%: it can be done in 3 pushes.");
}

#[test]
fn refused_clicks_say_why_and_esc_first_lets_go_of_the_box() {
    let mut game = Driver::playing(&[DOCK]);
    game.click("..", 0);
    game.sees("You cannot walk there.");
    game.click("[]", 1);
    game.click("@@", 0);
    game.sees("The box cannot be pushed there.");
    game.click("[]", 0);
    game.press("Esc");
    game.sees("moves 0");
    game.press("Esc");
    game.sees("0 of 1 solved");
}

#[test]
fn a_map_larger_than_the_terminal_scrolls_and_clicks_still_find_their_square() {
    let row = format!("P{}X O", " ".repeat(200));
    let mut game = Driver::playing(&[&row]);
    assert!(!game.screen().contains("[]"));
    game.press(&["End"; 40].join(" "));
    assert!(!game.screen().contains("@@"));
    game.click("[]", 0);
    game.click("..", 0);
    game.press("u r u");
    game.sees("@@");
    game.sees("moves 0");
    game.press("r");
    game.wait_for("202 moves and 2 pushes");
}

#[test]
fn an_animation_shows_each_step_and_never_holds_a_key_back() {
    let mut game = Driver::playing(&["#########/#PX    O#/#########"]);
    game.app.cx.settings.animations = true;
    game.click("[]", 0);
    game.click("[]", 8);
    game.sees("##  @@[]      ..##");
    game.press("l");
    game.sees("##          @@**##");
}

#[test]
fn the_list_marks_wins_and_follows_the_player() {
    let mut game = Driver::playing(&[DOCK, YARD]);
    game.press("l l l Enter k Esc");
    game.sees("  1 + Dock");
    game.sees("> 2 ~ Yard");
}

#[test]
fn a_replay_steps_jumps_and_runs_backwards() {
    let mut game = Driver::playing(&[YARD]);
    game.press("a d d d w d s");
    game.wait_for("Watch a replay");
    game.click("Watch a replay", 0);
    game.click("Your best", 0);
    game.sees("2 wasted moves");
    game.press("Right");
    game.sees("move 1/7   push 0/3   4/s   wasted: a loop");
    game.press("] ] ] [ Left +");
    game.sees("move 3/7   push 1/3   8/s");
    game.press("Space");
    game.pass(1);
    game.sees("move 7/7   push 3/3   8/s   solved");
    game.press("b Right");
    game.sees("move 1/7   pull 1/3");
    game.sees("UldLLlr");
}

#[test]
fn the_pull_search_is_watched_from_the_solved_position() {
    let mut game = Driver::playing(&[DOCK]);
    game.press("p");
    game.click("Watch a replay", 0);
    game.click("pull search", 0);
    game.wait_for("pull 0/3");
    game.sees("@@**");
    game.pass(1);
    game.sees("##@@[]    ..  ##");
}

#[test]
fn no_input_at_any_size_panics_or_lets_a_title_act_on_the_terminal() {
    let keys =
        "Left Up Right Down Left Up Right Down Enter Enter Esc Space u r ? p n b m e ] End PgDn F1";
    let keys: Vec<_> = keys.split(' ').collect();
    let wide = format!("P{}XO{}", " ".repeat(90), "/#".repeat(40));
    for (seed, theme) in (0..).zip(ThemeName::ALL) {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = || Driver::listing((40, 12), theme, &[&wide, YARD, "P*"]);
        let mut game = start();
        for _ in 0..500 {
            game.app.cx.settings.animations = true;
            let (x, y) = (
                random.u16(..=game.area.width),
                random.u16(..=game.area.height),
            );
            match random.u8(..10) {
                0 => game.area = Rect::new(0, 0, random.u16(16..90), random.u16(6..26)),
                1 => game.pass(1),
                2 | 3 => game.mouse(MouseAction::Down(MouseButton::Left), x, y),
                4 => game.mouse(MouseAction::ScrollDown, x, y),
                _ => game.press(keys[random.usize(..keys.len())]),
            }
            assert!(!game.screen().contains('\x1b'));
            if game.app.is_over() {
                game = start();
            }
        }
    }
}

#[test]
fn a_terminal_that_is_too_small_stops_the_clock_but_not_the_saving() {
    let mut game = Driver::playing(&[DOCK]);
    game.press("l");
    game.pass(3);
    let roomy = std::mem::replace(&mut game.area, Rect::new(0, 0, 19, 8));
    game.sees("enlarge");
    game.pass(60);
    let cx = &game.app.cx;
    assert_eq!(cx.progress().played(cx.player()).len(), 1);
    game.area = roomy;
    game.sees("moves 1   pushes 1   time 0:03");
}

#[test]
fn a_duel_at_one_keyboard_stands_still_while_its_boards_do_not_fit() {
    for (width, height) in [(19, 8), (24, 9)] {
        let mut game = snapshots::plain(|cx| Box::new(crate::duel::Setup::new(cx)));
        game.press("Down Right Up Enter");
        let before = game.screen();
        let roomy = std::mem::replace(&mut game.area, Rect::new(0, 0, width, height));
        game.sees("enlarge");
        game.press("Left Up");
        game.pass(5);
        game.area = roomy;
        assert_eq!(game.screen(), before);
        game.pass(5);
        assert_ne!(game.screen(), before);
    }
}

#[test]
fn a_scrolled_board_stands_still_while_the_player_walks_back_over_it() {
    let mut game = Driver::playing(&[&format!("P{}XO", " ".repeat(200))]);
    let mut column_after = |key: &str, times: usize| {
        game.press(&vec![key; times].join(" "));
        let screen = game.screen();
        screen.lines().find_map(|line| line.find("@@")).unwrap()
    };
    assert_eq!(column_after("Right", 60), 70);
    assert_eq!(column_after("Left", 10), 50);
}

#[test]
fn a_list_pages_by_its_height_and_scrolls_only_at_its_edges() {
    let mut game = Driver::new((40, 10), ThemeName::Ascii, |cx| {
        Box::new(Levels::new(&Playlist::starter(), Purpose::Play, cx))
    });
    let first_number = |game: &mut Driver| game.screen().lines().nth(1).unwrap()[..4].to_owned();
    game.press("PgDn");
    game.sees(">  9 ");
    game.press("Up Up");
    assert_eq!(first_number(&mut game), "   2");
}
