//! What a beginner, a student and a teacher do in the window.

use super::workshop::editor_text;
use super::*;

const CPU: &str = "Play the CPU: Tic-tac-toe";
const PEOPLE: &str = "Two players: Tic-tac-toe";

impl Window {
    fn write(&mut self, text: &str) {
        self.0.event(egui::Event::Text(text.into()));
        self.0.run_steps(2);
    }

    pub fn open_file(&mut self, path: &std::path::Path) {
        self.press(Modifiers::COMMAND, Key::O);
        self.fill("File", path.to_str().unwrap());
        self.click("Open");
    }
}

#[test]
fn two_losses_running_bring_the_offer_of_an_easier_level() {
    let home = Home::new();
    let mut window = Window::playing(&home, CPU);
    window.shows(&["cannot be beaten"]);
    window.play("a3 b3 c2");
    window.shows(&["You lost"]);
    assert!(!["easier", "minimax", "depth"].iter().any(|word| window.text().contains(word)));
    window.click("Rematch");
    window.play("a3 b3 c2");
    window.click("Try an easier level: Hard");
    assert_eq!((window.0.state().table().strength().level, window.moves().as_str()), (Level::Hard, ""));
}

#[test]
fn edited_rules_are_pointed_out_and_travel_with_a_saved_game() {
    let (teacher, student) = (Home::new(), Home::new());
    teacher.write("win.pl", classic_and(CORNERS));
    let mut window = Window::playing(&teacher, PEOPLE);
    window.play("a1 b2 a3 a2 c1 b1 c3");
    window.press(Modifiers::COMMAND, Key::S);
    window.fill("File", teacher.path("handout.json").to_str().unwrap());
    window.click("Save");
    window.shows(&["The rules are edited."]);
    window.click("Restore the original");
    assert_eq!(
        (teacher.read("win.pl").as_str(), teacher.read("win.pl.1.bak")),
        (shipped("win.pl"), classic_and(CORNERS))
    );

    let mut window = Window::open(&student);
    for _ in 0..2 {
        window.open_file(&teacher.path("handout.json"));
        window.shows(&["X wins"]);
    }
    std::fs::write(teacher.path("Two Alike.pl"), "win(B, P) :- in_a_row(B, 2, P).").unwrap();
    window.open_file(&teacher.path("Two Alike.pl"));
    assert_eq!(student.library().games()[30..], ["classic-2", "two-alike"]);
    window.click("Home");
    window.shows(&["Play the CPU: Tic-tac-toe (classic-2)", "Play the CPU: two-alike"]);
}

#[test]
fn why_and_the_tree_are_a_click_away() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a1 b1 a2 b2 a3");
    window.click("Why?");
    window.shows(&["The clause that matched", "win(Board,cross)  % win.pl:"]);
    window.click("Undo");
    window.click("Undo");
    window.click("Pane: Tree");
    window.shows(&["It plays a3.", "Pass 1"]);
    window.click("Step");
    assert!(!window.text().contains("α"), "nothing is searched yet");
    window.click("Step");
    window.shows(&["α −∞"]);
    window.click("Unfold all");
    window.shows(&["a win in 1 for X"]);
    assert!(!window.text().contains("00000"));
}

#[test]
fn saving_minimax_shows_what_the_edit_did() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.press(Modifiers::COMMAND, Key::Num4);
    window.click("File: minimax.pl");
    window.fill("Prolog editor", "best_move(Position, _, Move) :- successor(Position, Move, _).");
    window.press(Modifiers::COMMAND, Key::S);
    window.shows(&["Positions: was ", ", now 0", "It does not play perfectly"]);
}

#[test]
fn the_console_remembers_and_steps_through_a_trace() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.press(Modifiers::COMMAND, Key::Num4);
    window.click("Pane: Console");
    for goal in ["move(Board, Player, Cell, _), !", "trace, other(cross, Who)"] {
        window.fill("Query", goal);
        window.key(Key::Enter);
    }
    window.shows(&["Cell = 1 (a3)", "Call: other(cross,_)"]);
    assert!(!window.text().contains("Exit:"));
    window.click("Step");
    window.shows(&["Exit: other(cross,nought)"]);
    let once = window.text().matches("Cell = 1 (a3)").count();
    window.fill("Query", " ");
    window.key(Key::ArrowUp);
    window.key(Key::ArrowUp);
    window.key(Key::Enter);
    assert_eq!(window.text().matches("Cell = 1 (a3)").count(), 2 * once);
}

#[test]
fn a_new_game_is_written_with_the_editors_help() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.click("New empty game");
    window.fill("Name", "Mine");
    window.click("Create");
    window.shows(&["Examples that pass: 1 of 1"]);
    window.fill("Prolog editor", "win(B, P) :-");
    window.key(Key::Enter);
    window.write("in_a");
    window.shows(&["in_a_row(Board, Length, Mark)"]);
    window.key(Key::Tab);
    window.key(Key::F12);
    window.shows(&["lib/grid.pl is part of the library"]);
    window.click("Back");
    window.press(Modifiers::COMMAND, Key::F);
    window.fill("Find", "P");
    window.fill("Replace with", "Who");
    window.click("Replace all");
    assert_eq!(editor_text(&window), "win(B, Who) :-\n    in_a_row");
}

#[test]
fn the_manual_is_inside_and_misere_says_who_loses() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Misère");
    window.press(Modifiers::COMMAND, Key::Num3);
    window.shows(&["loses by this"]);
    window.press(Modifiers::COMMAND, Key::Num5);
    window.click("Rule contract");
    window.shows(&["A game is one Prolog file.", "place(Board, Cell, Mark, Next)"]);
}
