//! Whatever replaces a game, a score or a text can be undone after a restart, or asks first.

use super::workshop::editor_text;
use super::*;

const PEOPLE: &str = "Two players: Tic-tac-toe";
/// Takes the first free cell, so that a person can win.
const WEAK_CPU: &str = "best_move(Position, _, Move) :- successor(Position, Move, _).";

impl Window {
    fn restart(self, home: &Home) -> Self {
        drop(self);
        Self::open(home)
    }

    fn open_backup(&mut self, name: &str) {
        self.click("Home");
        self.click("Backups");
        self.click(&format!("Open: {name}"));
    }
}

#[test]
fn a_game_that_new_game_replaced_comes_back_by_undo_or_from_the_backups() {
    let home = Home::new();
    let mut window = Window::playing(&home, PEOPLE);
    window.play("a1 a2");
    window.click("New game");
    window.shows(&["The game that you left is in Backups"]);
    window = window.restart(&home);
    window.click("Play");
    window.click("Undo");
    assert_eq!(window.moves(), "a1 a2");
    for moves in ["b2", "c3"] {
        window.click("New game");
        window.play(moves);
    }
    window = window.restart(&home);
    window.open_backup("Tic-tac-toe, 2 moves, a1 a2");
    assert_eq!(window.moves(), "a1 a2");
    window.click("Home");
    window.click("Backups");
    window.shows(&["Resume after 1 move", "Open: Tic-tac-toe, 1 move, b2"]);
    assert!(!window.text().contains("Open: Tic-tac-toe, 2 moves"), "it is on the table again");
}

#[test]
fn an_undone_loss_waits_and_moves_that_are_played_over_are_kept() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Play the CPU: Tic-tac-toe");
    window.play("a3 b3 c2");
    window.shows(&["You lost"]);
    window.click("Undo");
    window.click("Home");
    window.click("Two players: Wild");
    window = window.restart(&home);
    window.click("Resume after 4 moves: Tic-tac-toe");
    assert_eq!(window.moves(), "a3 b2 b3 c3");
    window.play("a1");
    window.open_backup("Tic-tac-toe, 6 moves, a3 b2 b3 c3 c2 a1");
    window.shows(&["You lost", "CPU: 1"]);
}

#[test]
fn a_change_of_sides_changes_no_result_and_a_reset_asks() {
    let home = Home::new();
    home.write(MINIMAX, WEAK_CPU);
    let mut window = Window::playing(&home, "Play the CPU: Tic-tac-toe");
    window.play("a1 b1 c1");
    window.click("You play: O");
    window.shows(&["You won", "You: 1", "CPU: 0"]);
    window = window.restart(&home);
    for label in ["Play", "You play: X", "Undo"] {
        window.click(label);
    }
    window.play("c1");
    window.shows(&["You won", "You: 1", "CPU: 0"]);
    window.click("You play: Both sides");
    window.click("Undo");
    window.play("c1");
    window.shows(&["X wins", "X: 1"]);
    for (answer, score) in [("Cancel", "X: 1"), ("Reset", "X: 0")] {
        for label in ["More", "Reset the score", answer] {
            window.click(label);
        }
        window.shows(&[score]);
    }
    window.click("You play: X");
    window.shows(&["You: 0"]);
}

#[test]
fn texts_that_save_and_restore_replaced_are_listed_and_go_back_into_the_editor() {
    let home = Home::new();
    let (first, second) = (classic_and("% First."), classic_and("% Second,\n% and longer."));
    home.write("win.pl", &first);
    let mut window = Window::playing(&home, "Workshop");
    window.fill("Prolog editor", &second);
    for label in ["Save", "More", "Restore the original"] {
        window.click(label);
    }
    window = window.restart(&home);
    window.click("Two players: Wild");
    for text in [&first, &second] {
        window.open_backup(&format!("win.pl, {} lines", text.lines().count()));
        window.click("Put it in the editor");
        assert_eq!((&editor_text(&window), home.read("win.pl").as_str()), (text, shipped("win.pl")));
    }
    assert_eq!(home.read("win.pl.2.bak"), first, "the unsaved text that the second replaced");
}

#[test]
fn an_upload_that_differs_only_in_comments_keeps_them() {
    let home = Home::new();
    std::fs::write(home.path("notes.pl"), classic_and("% My notes.")).unwrap();
    let mut window = Window::open(&home);
    window.open_file(&home.path("notes.pl"));
    window.click("Workshop");
    assert_eq!(editor_text(&window), classic_and("% My notes."));
}

#[test]
fn a_games_own_cpu_is_what_the_workshop_edits_and_only_for_that_game() {
    let home = Home::new();
    home.write("cpus/classic.pl", WEAK_CPU);
    let mut window = Window::playing(&home, "Workshop");
    window.click("File: minimax.pl");
    let edited = format!("% Mine.\n{WEAK_CPU}");
    window.fill("Prolog editor", &edited);
    for label in ["Home", "Two players: Wild", "Workshop"] {
        window.click(label);
    }
    assert_eq!(editor_text(&window), shipped(MINIMAX));
    for label in ["Home", PEOPLE, "Workshop", "Save"] {
        window.click(label);
    }
    assert_eq!((home.read("cpus/classic.pl"), home.rules().join(MINIMAX).exists()), (edited, false));
}

#[test]
fn everything_is_saved_in_one_window_and_restored_in_another() {
    let (old, new) = (Home::new(), Home::new());
    let path = old.path("all.tictaclog").display().to_string();
    let mut window = Window::playing(&old, PEOPLE);
    window.play("a1 a2 b1 b2 c1");
    window.click("Rematch");
    window.play("c3");
    window.click("Workshop");
    window.fill("Prolog editor", "% Not saved yet.");
    for label in ["More", "Backups", "Save everything"] {
        window.click(label);
    }
    window.fill("File", &path);
    window.key(Key::Enter);

    let mut window = Window::playing(&new, "Workshop");
    for label in ["More", "Backups", "Restore from a file"] {
        window.click(label);
    }
    window.fill("File", &path);
    window.key(Key::Enter);
    window.shows(&["Games and files added: 3"]);
    window.click("Resume after 1 move: Tic-tac-toe");
    window.shows(&["c3, X", "X: 1"]);
    window.click("Workshop");
    assert_eq!(editor_text(&window), "% Not saved yet.");
}

#[test]
fn a_game_of_the_first_release_opens_without_a_word_and_another_result_is_told() {
    let home = Home::new();
    let rules = Some(source("", &fixture("format-1/win.pl")).fingerprint());
    let moves = Move::parse_list("a1 a2 b1 b2 c1").unwrap();
    let old = Record {
        rules,
        moves,
        counted: Some(Tally::First),
        ..Record::new(CLASSIC.into(), Options::new(), Seats::TWO_PLAYERS)
    };
    std::fs::write(home.path("old.json"), to_json(&old).unwrap()).unwrap();
    let open = || Window::with(Launch { file: Some(home.path("old.json")), ..launch(&home) }, [1000.0, 800.0]);
    home.write("win.pl", shipped("win.pl").replace("Tic-tac-toe", "Noughts and crosses"));
    let shown = open().text();
    assert!(shown.contains("X wins") && !shown.contains("changed") && !shown.contains("edited"), "{shown}");
    home.write("win.pl", shipped("games/misere.pl"));
    open().shows(&["The rules have changed", "saved as “X wins”, and is now “O wins”"]);
}
