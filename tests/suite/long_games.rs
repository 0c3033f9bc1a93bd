//! Games of very many moves, in a record or in one position.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::support::*;

/// A count that goes up or down. Whoever brings it to 450 wins.
const COUNTING: &str = "game_state(0).
    game_move(B, S, _, up, B, T) :- T is S + 1.
    game_move(B, S, _, down, B, T) :- S mod 2 =:= 0, T is S - 1.
    game_result(_, 450, P, P).";

fn ups(count: usize, then: &str) -> Vec<Move> {
    Move::parse_list(&format!("{}{then}", "up ".repeat(count))).unwrap()
}

#[test]
fn a_long_record_gives_the_positions_of_its_single_moves() {
    for rules in [COUNTING.to_owned(), COUNTING.replace("T is S + 1", "atom_length(a, N), T is S + N")] {
        let (cpu, moves) = (Cpu::new(load_text(&rules)), ups(450, ""));
        let (plies, walked) = cpu.plies(&Transcript::exactly(&moves), &go()).unwrap();
        assert_eq!((plies.len(), &walked.unwrap().moves), (451, &moves));
        let mut state = at(&cpu.engine, "");
        for (ply, &played) in plies[1..].iter().zip(&moves) {
            state = cpu.engine.play(&state, played, &go()).unwrap();
            let sorted = |state: &State| State {
                legal: Vec::from_iter(BTreeSet::from_iter(state.legal.clone())),
                ..state.clone()
            };
            assert_eq!(sorted(&ply.state), sorted(&state));
        }
        assert_eq!((state.outcome, cpu.engine.replay(&moves, &go()).unwrap()), (Outcome::Won(Side::Nought), state));
    }
}

#[test]
fn a_long_record_stops_at_an_illegal_move_a_win_a_repetition_or_a_fault() {
    let cpu = Cpu::new(load_text(COUNTING));
    for (moves, number, why) in [
        (ups(421, "down up"), 422, "the rules forbid down here, and allow up"),
        (ups(470, ""), 451, "the game is over"),
        (ups(420, "down up down up down up"), 424, "the game is over"),
    ] {
        assert_says(&cpu.engine.replay(&moves, &go()).unwrap_err().to_string(), &[&format!("move {number}:"), why]);
        assert_eq!(cpu.plies(&Transcript::exactly(&moves), &go()).unwrap().0.len(), number);
    }
    let faulty = load_text(&format!("{COUNTING} game_result(_, S, _, _) :- S =:= 430, S > 1 / (S - 430)."));
    assert_says(&faulty.replay(&ups(440, ""), &go()).unwrap_err().to_string(), &["`game_result/4`"]);
}

#[test]
fn a_position_with_very_many_moves_is_listed_whole_and_searched_only_in_its_time() {
    let rules = "game_state(0). game_result(_, S, P, P) :- S > 9000.
        game_move(B, S, _, add(N), B, T) :- between(1, 1500, N), T is S + N.";
    let cpu = Cpu::new(load_text(rules));
    let state = at(&cpu.engine, "add:7");
    assert_eq!(state.legal, Vec::from_iter((1..=1500).map(|number| format!("add:{number}").parse().unwrap())));
    for search in [SearchKind::Prolog, SearchKind::Compiled] {
        let (values, effort) =
            cpu.move_values(&state, Some(search), Limits::new(Level::Max, Duration::ZERO, 1), &go()).unwrap();
        assert!(values.len() == 1500 && effort.depth <= 1, "{search:?}: {effort:?}");
    }
}
