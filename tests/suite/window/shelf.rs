//! Home: its options, its unfinished games, and the user's own games.

use super::*;

const PAIRS: &str = "game_title(en, \"Pairs\").\ngame_title(es, \"Pares\").\nwin(B, P) :- in_a_row(B, 2, P).\n";

#[test]
fn a_card_shows_the_options_that_the_game_will_have() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.pick("In a row: Any size", "9");
    window.shows(&["In a row is 4, the nearest"]);
    window.pick("Rows: Hex", "9");
    window.shows(&["there is no choice of “Swap”"]);
    window.click("Two players: Any size");
    window.play("a1 a2 b1 b2 c1 c2 d1");
    window.shows(&["X wins"]);
}

#[test]
fn unfinished_games_are_told_apart_in_sight_and_can_be_removed() {
    let home = Home::new();
    let mut window = Window::with(launch(&home), [900.0, 640.0]);
    for moves in ["a1", "c3 b2 a1"] {
        window.key(Key::End);
        window.click("Two players: Tic-tac-toe");
        window.play(moves);
        if moves.len() > 2 {
            window.key(Key::U);
        }
        window.click("Home");
    }
    let entry = window.0.get_by_label("Resume after 2 moves: Tic-tac-toe");
    assert_eq!(entry.accesskit_node().description().unwrap(), "Two players · c3 b2");
    assert!(window.0.ctx.content_rect().contains_rect(entry.rect()));
    window.click("Remove: Tic-tac-toe, 1 move");
    window.click("Remove: Tic-tac-toe, 2 moves");
    drop(window);
    let mut window = Window::open(&home);
    assert!(!window.text().contains("Resume after"));
    window.click("Backups");
    window.shows(&["Open: Tic-tac-toe, 1 move, a1", "Open: Tic-tac-toe, 3 moves, c3 b2 a1"]);
}

#[test]
fn a_game_of_ones_own_is_renamed_deleted_and_brought_back() {
    let home = Home::new();
    home.write("games/pairs.pl", PAIRS);
    let mut window = Window::playing(&home, "Two players: Pairs");
    window.play("a1");
    window.click("Workshop");
    window.fill("Prolog editor", &format!("{PAIRS}% Unsaved.\n"));
    window.click("Home");
    assert!(!window.text().contains("Delete: Tic-tac-toe"));
    window.click("Rename: Pairs");
    window.fill("Name", "Two \"alike\"");
    window.key(Key::Enter);
    let renamed = "game_title(en, \"Two \\\"alike\\\"\").\nwin(B, P) :- in_a_row(B, 2, P).\n";
    assert_eq!(home.read("games/pairs.pl"), renamed);
    window.shows(&["Resume after 1 move: Two \"alike\""]);

    window.click("Delete: Two \"alike\"");
    assert!(!home.rules().join("games/pairs.pl").exists() && !window.text().contains("Two \"alike"));
    window.click("Show");
    window.click("Open: games/pairs.pl, 2 lines");
    window.click("Put it in the editor");
    assert_eq!(
        (home.read("games/pairs.pl"), home.read("games/pairs.pl.3.bak")),
        (renamed.into(), format!("{renamed}% Unsaved.\n"))
    );
    window.click("Home");
    window.shows(&["Resume after 1 move: Two \"alike\""]);
}

#[test]
fn refused_rules_leave_the_shelf_and_a_cpu_goes_to_the_editor() {
    let home = Home::new();
    let mut window = Window::open(&home);
    window.drop_files(&home, &[("broken.pl", &fixture("broken/no-full-stop.pl"))]);
    window.shows(&["a full stop is missing", "Its rules are in Backups"]);
    let cpu = "best_move(Position, _, Move) :- successor(Position, Move, _).\n";
    window.drop_files(&home, &[("minimax (1).pl", cpu)]);
    window.shows(&["That file is a CPU", "minimax.pl •", cpu]);
    assert_eq!(home.library().games(), home.library().only_built_in().games());
}

#[test]
fn files_that_are_dropped_together_are_all_opened() {
    let home = Home::new();
    let mut window = Window::playing(&home, "Two players: Tic-tac-toe");
    window.drop_files(&home, &[("first.txt", "a1 b2"), ("empty.txt", ""), ("last.txt", "c3")]);
    window.shows(&["opened in turn", "empty.txt: it is empty"]);
    assert_eq!(window.moves(), "c3");
    window.click("Home");
    window.shows(&["Resume after 2 moves"]);
}

#[test]
fn rules_that_no_longer_allow_an_option_are_not_called_broken() {
    let rules = |least| format!("game_option(side, 5, {least}, 6).\nsize(S, S) :- option_value(side, S).\n{PAIRS}");
    let home = Home::new();
    home.write("games/pairs.pl", rules(3));
    let mut window = Window::open(&home);
    window.pick("Size: Pairs", "3");
    window.click("Two players: Pairs");
    window.click("Workshop");
    window.fill("Prolog editor", &rules(4));
    window.click("Save");
    window.play("d4");
    window.fill("Prolog editor", &rules(5));
    window.click("Save");
    window.shows(&["no longer allow this game’s options"]);
    window.click("New game with the nearest");
    window.shows(&["e5, empty"]);
    window.click("Home");
    window.shows(&["Resume after 1 move: Pairs", "Size is 5, the nearest"]);
}
