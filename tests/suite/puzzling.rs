//! Puzzles, held against Scryer alone.

use std::time::Duration;

use crate::support::puzzles::FindPuzzles;
use crate::support::requests::Request;
use crate::support::*;

fn wins_within(engine: &Engine, state: &State, side: Side, plies: usize) -> bool {
    let mut wins = state
        .legal
        .iter()
        .map(|&legal| wins_within(engine, &engine.apply(state, legal, &go()).unwrap(), side, plies - 1));
    match state.outcome {
        Outcome::Ongoing if plies > 0 && state.turn == side => wins.any(|wins| wins),
        Outcome::Ongoing if plies > 0 => wins.all(|wins| wins),
        outcome => outcome == Outcome::Won(side),
    }
}

#[test]
fn one_move_alone_wins_in_time_and_none_sooner() {
    for game in ["classic", "misere", "vanishing"] {
        let cpu = Cpu::new(load(game, &[]));
        let request = FindPuzzles { count: 2, depths: 2..=2, time: Duration::from_secs(80), seed: 1 };
        let found = request.answer(&cpu, &go()).unwrap();
        assert_eq!(found.len(), 2, "{game}");
        for puzzle in found {
            let (state, plies) = (cpu.engine.replay(&puzzle.moves, &go()).unwrap(), puzzle.solution.len());
            let wins = |legal: &&Move| {
                wins_within(&cpu.engine, &cpu.engine.apply(&state, **legal, &go()).unwrap(), state.turn, plies - 1)
            };
            assert_eq!(
                Vec::from_iter(state.legal.iter().filter(wins).copied()),
                puzzle.solution[0],
                "{game}: {puzzle:?}"
            );
            assert!(!wins_within(&cpu.engine, &state, state.turn, plies - 1), "{game}: {puzzle:?}");
        }
    }
}

#[test]
fn the_command_prints_them_or_says_why_not() {
    let home = Home::new();
    assert_says(&home.run(&["puzzles", "1", "--depth", "2", "--seed", "1"], "").out, &["wins in 2 moves after \""]);
    assert_says(&home.run(&["puzzles", "--game", "pig"], "").err, &["chance"]);
}
