//! Once the compiled rules and Scryer have differed, only Scryer runs the file, and the user is told.

use crate::support::*;

pub const TOLD: &str = "the compiled rules and Scryer differ";
const LINES: &str = "game_title(en, \"Tic-tac-toe\").\nsize(4, 3).\nwin(B, P) :- in_a_row(B, 3, P).\n";

/// A home whose compiled `reverse/2` leaves a list as it is, while Scryer's is right.
pub fn home_with_a_wrong_compiler(game: &str) -> Home {
    let (home, right) = (Home::new(), "reversed(Xs, [], Ys) ;");
    assert!(shipped("lib/native.pl").contains(right));
    home.write("lib/native.pl", shipped("lib/native.pl").replace(right, "Ys = Xs ;"));
    home.write("win.pl", game);
    home
}

fn cpu_with_a_wrong_compiler(game: &str) -> Cpu {
    let files = RuleSet::read(&home_with_a_wrong_compiler(game).library(), &GameId::Named(CLASSIC.into()), true);
    Cpu::new(Engine::load(files.unwrap(), &Options::new(), &go()).unwrap())
}

/// Only the compiled rules end the game when O has these two corners and X the other two.
pub fn with_a_rare_difference() -> String {
    format!(
        "{LINES}game_result([cross,empty,empty,nought,empty,empty,empty,empty,nought,empty,empty,cross], _, _, cross) :- reverse([a, b], [a, b])."
    )
}

#[test]
fn every_command_tells_of_a_difference_and_answers_as_scryer_does() {
    // Only the compiled rules make a draw of four marks, which no position but a game's fifth shows.
    let home = home_with_a_wrong_compiler(&format!("{LINES}draw(B) :- count(B, empty, 8), reverse([a, b], [a, b])."));
    for (command, answer) in [
        (&["perft", "2"][..], "132"),
        (&["analyse", "--level", "1", "a1 a2 b1 b2"], "win in 1: c1"),
        (&["study", "--player", "random", "--games", "3", "--json"], "\"games\":3"),
        (&["match", "1", "random", "--games", "2"], ""),
        (&["check"], ""),
    ] {
        let run = home.run(command, "");
        assert_says(&run.out, &[answer]);
        assert_eq!(run.err.matches(TOLD).count(), 1, "{command:?}: {}", run.err);
    }
}

#[test]
fn patterns_that_scryer_denies_are_used_for_nothing() {
    let game = "size(5, 4).\nwin(B, P) :- reverse([3, 4], [N|_]), in_a_row(B, N, P).";
    let cpu = cpu_with_a_wrong_compiler(game);
    assert!(cpu.rules().patterns().is_err() && cpu.patterns().is_none());
    assert_eq!(cpu.search(Some(Search::Compiled)), Search::Prolog);
    assert_eq!(cpu.compiled().perft(&cpu.engine, 1, &go()), Ok(None));
    let run = home_with_a_wrong_compiler(game).run(&["train", "--games", "1"], "");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &[TOLD]);
}

#[test]
fn a_difference_in_play_reaches_every_cpu_of_the_game() {
    let cpu = cpu_with_a_wrong_compiler(&with_a_rare_difference());
    let sibling = cpu.sibling();
    assert!(sibling.search(None) == Search::Compiled && sibling.rules().patterns().is_ok());
    let state = cpu.replay(&Move::parse_list("a3 d3 d1 a1").unwrap(), &go()).unwrap();
    assert_eq!(state.outcome, Outcome::Ongoing);
    assert_says(&sibling.why_not_compiled().unwrap().message, &[TOLD, "the result"]);
    assert!(sibling.search(None) == Search::Prolog && sibling.rules().patterns().is_err());
}

#[test]
fn scryer_replays_the_claim_about_a_move_that_is_not_the_best() {
    let cpu = cpu_with_a_wrong_compiler(&with_a_rare_difference());
    let (state, limits) = (at(&cpu.engine, "a3 d3 d1"), unhurried(Level::Plies(1), 1));
    let false_claim = ("a1".parse().unwrap(), Value::Loss(1));
    let (claims, _) =
        cpu.compiled().search(&cpu.engine, None, Aim::EveryValue, &state, limits, &go()).unwrap().unwrap();
    assert_eq!((claims.last(), cpu.why_not_compiled()), (Some(&false_claim), None));
    let (values, _) = cpu.move_values(&state, None, limits, &go()).unwrap();
    assert!(!values.contains(&false_claim), "{values:?}");
    assert_says(&cpu.why_not_compiled().unwrap().message, &[TOLD, "the moves a1"]);
}
