//! Entering a move step by step, and what lies beside the board.

use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::support::*;

fn after(home: &Home, title: &str, moves: &str) -> Window {
    let mut window = Window::playing(home, &format!("Two players: {title}"));
    window.0.event(eframe::egui::Event::Paste(moves.into()));
    window.settle();
    window
}

#[test]
fn a_promotion_shows_the_pawn_on_its_way_and_the_pieces_and_can_be_backed_out_of() {
    let (home, opening) = (Home::new(), "a2-a4 b7-b5 a4-b5 a7-a6 b5-a6 c8-b7 a6-b7 h7-h6");
    let mut window = after(&home, "Chess", opening);
    window.play("b7 a8");
    window.shows(&["a8, White pawn", "b7, empty", "b7-a8 so far", "White knight"]);
    window.key(Key::Backspace);
    window.shows(&["a8, Black rook", "b7, White pawn"]);
    window.play("b7 a8");
    window.click("Mark to put: White knight");
    assert_eq!(window.moves(), format!("{opening} b7-a8=knight:cross"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.moves(), opening);

    let is_low = |window: &Window| window.cell("a1").rect().top() > window.cell("a8").rect().top();
    assert!(is_low(&window));
    window.key(Key::F);
    assert!(!is_low(&window));
}

#[test]
fn a_leap_may_go_on_or_end() {
    let home = Home::new();
    home.write(
        "games/leaps.pl",
        "game_title(en, \"Leaps\"). size(3, 1). game_start(a1, cross). win([_, _, P], P).
         move([cross|_], cross, [slide(1, 2)], [empty, cross, empty]).
         move([cross|_], cross, [slide(1, 2), slide(2, 3)], [empty, empty, cross]).",
    );
    let mut window = Window::playing(&home, "Two players: Leaps");
    window.play("a1 b1");
    window.click("End the move");
    assert_eq!(window.moves(), "a1-b1");
    window.click("Undo");
    window.play("a1 b1 c1");
    assert_eq!(window.moves(), "a1-b1-c1");
}

#[test]
fn a_mill_takes_a_man_and_the_hands_are_shown() {
    let home = Home::new();
    let mut window = after(&home, "Nine men's morris", "a1 a7 d1 d7");
    window.play("g1");
    window.shows(&["g1, White", "a7, Black, playable"]);
    window.play("a7");
    window.shows(&["White played g1/a7", "White has in hand: White, 6", "Black has in hand: Black, 7"]);
}

#[test]
fn home_finds_a_game_by_any_name_and_the_table_rolls_its_die() {
    let home = Home::new();
    let mut window = Window::open(&home);
    for (name, title) in [("CHECKERS", "Draughts"), ("co vay", "Go"), ("el cerdo", "Pig")] {
        window.fill("Find a game", name);
        assert_eq!(
            Vec::from_iter(window.text().lines().filter_map(|line| line.strip_prefix("Two players: "))),
            [title]
        );
    }
    window.click("Two players: Pig");
    window.click("Roll");
    let face = window.moves().strip_prefix("roll die:").unwrap().to_owned();
    window.shows(&[&format!("Die: {face}"), "Rolled by X"]);
}
