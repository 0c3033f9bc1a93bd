//! Once the compiled rules and Scryer have differed, only Scryer runs the file, and the user is told.

use crate::support::*;

pub const TOLD: &str = "the compiled rules and Scryer differ";
const NATIVE: &str = "lib/native.pl";
/// The compiled rules want three in a row, and Scryer four.
const LONGER_LINES: &str = "size(5, 4).\nwin(B, P) :- reverse([3, 4], [N|_]), in_a_row(B, N, P).";
const LINES: &str = "game_title(en, \"Tic-tac-toe\").\nsize(4, 3).\nwin(B, P) :- in_a_row(B, 3, P).\n";

/// A library for the compiler whose `reverse/2` leaves a list as it is, while Scryer's is right.
fn wrong_library() -> String {
    let right = "reversed(Xs, [], Ys) ;";
    assert!(shipped(NATIVE).contains(right));
    shipped(NATIVE).replace(right, "Ys = Xs ;")
}

pub fn with_a_wrong_compiler(home: &Home, game: &str) -> Library {
    let wrong: &'static str = wrong_library().leak();
    let built_in = BUILT_IN.iter().map(|&(name, text)| (name, if name == NATIVE { wrong } else { text }));
    home.write("win.pl", game);
    Library::at(home.rules(), Vec::from_iter(built_in).leak())
}

fn cpu_with_a_wrong_compiler(game: &str) -> Cpu {
    let home = Home::new();
    let files = RuleSet::read(&with_a_wrong_compiler(&home, game), &GameId::classic(), true);
    Cpu::new(Engine::load(files.unwrap(), &Options::new(), &go()).unwrap())
}

/// Only the compiled rules end the game when O has these two corners and X the other two.
pub fn with_a_rare_difference() -> String {
    format!(
        "{LINES}game_result([cross,empty,empty,nought,empty,empty,empty,empty,nought,empty,empty,cross], _, _, cross) :- reverse([a, b], [a, b])."
    )
}

#[cfg(unix)]
#[test]
fn every_command_tells_of_a_difference_and_answers_as_scryer_does() {
    // Only the library beside the executable can be edited.
    let (home, name) = (Home::new(), "tictaclog");
    assert!(std::process::Command::new("cp").arg(PROGRAM).arg(home.path(name)).status().unwrap().success());
    std::fs::create_dir_all(home.path("prolog/lib")).unwrap();
    std::fs::write(home.path("prolog").join(NATIVE), wrong_library()).unwrap();
    let run =
        |command: &[&str]| finish(home.command(home.path(name)).args(command).arg("--rules").arg(home.rules()), "");
    home.write("win.pl", LONGER_LINES);
    let training = run(&["train", "--games", "1"]);
    assert!(training.status == 1 && training.err.contains(TOLD), "{}", training.err);
    // Only the compiled rules make a draw of four marks, which takes a game to show.
    home.write("win.pl", format!("{LINES}draw(B) :- count(B, empty, 8), reverse([a, b], [a, b])."));
    for (command, answer) in [
        (&["perft", "2"][..], "132"),
        (&["analyse", "--level", "1", "a1 a2 b1 b2"], "win in 1: c1"),
        (&["study", "--player", "random", "--games", "3", "--json"], "\"games\":3"),
        (&["match", "1", "random", "--games", "2"], ""),
        (&["check"], ""),
    ] {
        let run = run(command);
        assert_says(&run.out, &[answer]);
        assert_eq!(run.err.matches(TOLD).count(), 1, "{command:?}: {}", run.err);
    }
}

#[test]
fn patterns_that_scryer_denies_are_used_for_nothing() {
    let cpu = cpu_with_a_wrong_compiler(LONGER_LINES);
    assert!(cpu.rules().patterns().is_err() && cpu.patterns().is_none());
    assert_eq!(cpu.search(Some(SearchKind::Compiled)), SearchKind::Prolog);
    assert_eq!(cpu.engine.compiled_perft(1, &go()), Ok(None));
}

#[test]
fn a_difference_in_play_reaches_every_cpu_of_the_game() {
    let cpu = cpu_with_a_wrong_compiler(&with_a_rare_difference());
    let sibling = cpu.sibling();
    assert!(sibling.search(None) == SearchKind::Compiled && sibling.rules().patterns().is_ok());
    let state = cpu.replay(&Move::parse_list("a3 d3 d1 a1").unwrap(), &go()).unwrap();
    assert_eq!(state.outcome, Outcome::Ongoing);
    assert_says(&sibling.why_not_compiled().unwrap().message, &[TOLD, "the result"]);
    assert!(sibling.search(None) == SearchKind::Prolog && sibling.rules().patterns().is_err());
}

#[test]
fn scryer_replays_the_claim_about_a_move_that_is_not_the_best() {
    let cpu = cpu_with_a_wrong_compiler(&with_a_rare_difference());
    let (state, limits) = (at(&cpu.engine, "a3 d3 d1"), unhurried(Level::Plies(1), 1));
    let false_claim = ("a1".parse().unwrap(), Value::Loss(1));
    let (claims, _) = unconfirmed(&cpu, &state, Aim::EveryValue, limits, &go());
    assert_eq!((claims.last(), cpu.why_not_compiled()), (Some(&false_claim), None));
    let (values, _) = cpu.move_values(&state, None, limits, &go()).unwrap();
    assert!(!values.contains(&false_claim), "{values:?}");
    assert_says(&cpu.why_not_compiled().unwrap().message, &[TOLD, "the moves a1"]);
}
