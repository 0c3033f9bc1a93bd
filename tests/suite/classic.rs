//! Classic tic-tac-toe and `minimax.pl` against the oracle.

use std::collections::{BTreeSet, HashMap};

use crate::oracle::{self, Cells, merit, mover, text};
use crate::support::*;

#[test]
fn every_position_has_the_oracles_outcome_and_values() {
    let (engine, solver) = (load("classic", &[]), oracle::classic());
    let mut endings = HashMap::new();
    for (cells, expected) in &solver.positions {
        let outcome = at(&engine, &text(cells)).outcome;
        match solver.winner(cells) {
            Some(mark) => assert_eq!(outcome, Outcome::Won(if mark == b'x' { Side::Cross } else { Side::Nought })),
            None if expected.is_empty() => assert_eq!(outcome, Outcome::Draw),
            None => {
                let mut found = values(&engine, &text(cells));
                found.sort_by(|a, b| a.0.cmp(&b.0));
                assert_eq!(&found, expected, "{}", text(cells));
            }
        }
        *endings.entry(format!("{outcome:?}")).or_insert(0) += 1;
    }
    assert_eq!(solver.positions.len(), 5478);
    assert_eq!([endings["Won(Cross)"], endings["Won(Nought)"], endings["Draw"]], [626, 316, 16]);
}

#[test]
fn the_cpu_loses_no_game_as_x_or_as_o() {
    let engine = load("classic", &[]);
    for cpu in Side::BOTH {
        let (mut pending, mut games) = (vec![at(&engine, "")], 0);
        while let Some(state) = pending.pop() {
            assert_ne!(state.outcome, Outcome::Won(cpu.other()), "{}", state.board);
            games += usize::from(state.outcome.is_over());
            let tried = if state.turn == cpu && !state.outcome.is_over() {
                vec![engine.best_move(&state, unhurried(Level::Max, games as u64), &go()).unwrap().0]
            } else {
                state.legal.clone()
            };
            pending.extend(tried.into_iter().map(|played| engine.play(&state, played, &go()).unwrap()));
        }
        assert!(games > 50);
    }
}

#[test]
fn perft_counts() {
    let engine = load("classic", &[]);
    assert_eq!(engine.perft(0, &go()), Ok(1));
    crate::games::assert_perft(&engine, &[9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]);
}

#[test]
fn the_cpu_hurries_to_win_and_is_slow_to_lose() {
    let engine = load("classic", &[]);
    for seed in 0..8 {
        assert_eq!(best(&engine, ".x./.o./oxx", seed), "c3");
        assert!(["b1", "c1"].contains(&best(&engine, "xxo/ox./o..", seed).as_str()));
        assert_eq!(best(&engine, "xo./x../...", seed), "a1");
    }
}

#[test]
fn the_cpu_varies_among_equal_moves_and_a_seed_repeats_it() {
    let engine = load("classic", &[]);
    let replies: Vec<String> = (0..30).map(|seed| best(&engine, "b2", seed)).collect();
    assert_eq!(replies.iter().map(String::as_str).collect::<BTreeSet<_>>(), BTreeSet::from(["a1", "a3", "c1", "c3"]));
    assert_eq!(replies, (0..30).map(|seed| best(&engine, "b2", seed)).collect::<Vec<_>>());
}

#[test]
fn a_level_sees_exactly_its_plies() {
    let engine = load("classic", &[]);
    let value_of_edge = |plies| {
        let (values, _) = engine.move_values(&at(&engine, "a3"), unhurried(Level::Plies(plies), 1), &go()).unwrap();
        values.into_iter().find(|(rated, _)| rated.to_string() == "b3").unwrap().1
    };
    assert!(!value_of_edge(5).is_proved());
    assert_eq!(value_of_edge(6), Value::Loss(6));
}

/// Counted over every position but for symmetry, with each of a level's equally rated moves as likely as the others.
#[test]
fn a_deeper_level_throws_away_no_more_results() {
    let (engine, solver) = (load("classic", &[]), oracle::classic());
    let turned = |cells: &Cells| [6, 3, 0, 7, 4, 1, 8, 5, 2].map(|place| cells[place]).to_vec();
    let is_first_turn = |cells: &&Cells| {
        let mirrored = cells.rchunks(3).flatten().copied().collect();
        let turns = |first: Cells| std::iter::successors(Some(first), |next| Some(turned(next))).take(4);
        turns((*cells).clone()).chain(turns(mirrored)).all(|other| **cells <= other)
    };
    let positions: Vec<_> =
        solver.positions.keys().filter(|cells| !solver.positions[*cells].is_empty()).filter(is_first_turn).collect();
    let mut blunders = vec![0.0; 9];
    for cells in positions {
        let (state, truth) = (at(&engine, &text(cells)), &solver.positions[cells]);
        assert_eq!(state.turn == Side::Cross, mover(cells) == b'x');
        let class = |name: String| merit(truth.iter().find(|(known, _)| *known == name).unwrap().1).signum();
        let best_class = truth.iter().map(|&(_, value)| merit(value).signum()).max().unwrap();
        for plies in 1..=9 {
            let (rated, _) = engine.move_values(&state, unhurried(Level::Plies(plies), 1), &go()).unwrap();
            let top: Vec<_> = rated.iter().filter(|(_, value)| *value == rated[0].1).collect();
            blunders[usize::from(plies) - 1] +=
                top.iter().filter(|(chosen, _)| class(chosen.to_string()) < best_class).count() as f64
                    / top.len() as f64;
        }
    }
    assert!(
        blunders.is_sorted_by(|shallow, deep| shallow >= deep) && blunders[0] > 0.0 && blunders[8] == 0.0,
        "{blunders:?}"
    );
}
