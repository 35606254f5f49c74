//! Duels that need no service.

use crate::{Home, RIGHT, UP, leaves_with};

#[test]
fn two_race_at_one_keyboard_and_the_win_goes_to_the_leaderboard() {
    let home = Home::new();
    let mut game = home.play("--duel race --duel-map room --rival Bea");
    game.wait_for("Go!");
    game.send(format!("dd{RIGHT}e{RIGHT}d{RIGHT}"));
    game.wait_for("Bea wins.");
    leaves_with(&mut game, 1);

    let mut menu = home.play("--menu");
    menu.wait_for("Leaderboard");
    let (x, y) = menu.find("Leaderboard").unwrap();
    menu.send(format!("\x1b[<0;{};{}M", x + 1, y + 1));
    menu.wait_until("Bea's win", |pty| {
        let mut lines = pty.lines().into_iter();
        lines.any(|line| line.contains("Bea") && line.contains("1/1"))
    });
}

#[test]
fn a_wall_is_previewed_and_a_refused_one_keeps_the_turn() {
    let home = Home::new();
    let mut game = home.play("--duel walls --duel-map room --opener left --rival Bea");
    game.wait_for("8 walls");
    assert!(game.text().contains('→'), "{}", game.text());
    game.send(format!("\t{RIGHT}"));
    game.wait_for("Not here: a wall needs an empty floor square");
    game.send("\r");
    game.wait_for("Refused");
    game.send("a");
    game.wait_for("A wall here adds 2 pushes");
    assert!(!game.text().contains("7 walls"));
    game.send("\r");
    game.wait_for("Bea to move");
    game.wait_for("5 pushes to go");
    game.send(format!("q{UP}\r"));
    assert_eq!(game.wait_for_exit().code(), Some(2));
}

#[test]
fn the_menu_leads_to_a_computer_that_answers() {
    let home = Home::new();
    let mut game = home.play("--menu");
    game.wait_for("Duel");
    let (x, y) = game.find("Duel").unwrap();
    game.send(format!("\x1b[<0;{};{}M", x + 1, y + 1));
    game.wait_for("Opponent");
    game.send("\r");
    game.wait_for("Your turn");
    game.send(format!("\t{UP}{UP}\r"));
    game.wait_for("7 walls");
    game.wait_until("the computer's answer", |pty| {
        pty.text().contains("Your turn") && pty.text().contains("Computer (medium) p")
    });
}
