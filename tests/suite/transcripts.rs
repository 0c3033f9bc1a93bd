//! Behaviour pinned as text, so that any change shows as a diff. `BLESS=1 cargo test` rewrites it.

use std::fmt::Write;
use std::fs;

use crate::support::*;

fn assert_golden(name: &str, found: &str) {
    let path = project_file(&format!("tests/fixtures/transcripts/{name}.txt"));
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, found).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap();
    for (number, (found, expected)) in (1..).zip(found.lines().zip(expected.lines())) {
        assert_eq!(found, expected, "{name}.txt:{number}");
    }
    assert_eq!(found.lines().count(), expected.lines().count(), "{name}.txt");
}

/// A long list stands as its ends, its length and a checksum.
fn listed(moves: &[Move]) -> String {
    let text = Move::format_list(moves);
    match moves {
        [first, .., last] if moves.len() > 20 => {
            format!("{first} .. {last}, {} in all, {}", moves.len(), source("moves", &text).fingerprint())
        }
        _ => text,
    }
}

/// A board of pieces with long names stands as a checksum.
fn brief(board: &Board) -> String {
    let text = board.to_string();
    if text.contains(':') || text.contains("(arrow)") { source("board", &text).fingerprint() } else { text }
}

#[test]
fn a_seeded_game_of_each_shipped_game() {
    for name in Home::new().library().games() {
        let (engine, mut rng) = (load(&name, &[]), fastrand::Rng::with_seed(1));
        let (mut state, mut text) = (at(&engine, ""), String::new());
        while let Some(&played) = rng.choice(&state.legal) {
            writeln!(text, "{} {} plays {played} of {}", brief(&state.board), state.turn, listed(&state.legal))
                .unwrap();
            state = engine.play(&state, played, &go()).unwrap();
        }
        let outcome = match state.outcome {
            Outcome::Won(winner) => format!("{winner} wins"),
            _ => "draw".into(),
        };
        writeln!(text, "{} {outcome}", state.board).unwrap();
        assert_golden(&name, &text);
    }
}

#[test]
fn the_pattern_search_visits_the_same_positions() {
    let mut text = String::new();
    for (game, position) in [("gomoku", "h8 i9 j8 i8"), ("caro", "h8 i9 i7 g9 h9 h7 j8 i8"), ("mnk", "b2")] {
        let cpu = Cpu::new(load(game, &[]));
        let state = at(&cpu.engine, position);
        for (level, positions) in [(Level::Plies(3), None), (Level::Plies(6), None), (Level::Max, Some(100_000))] {
            let limits = Limits { positions, ..unhurried(level, 1) };
            let (chosen, effort) = cpu.sibling().best_move(&state, None, limits, &go()).unwrap();
            writeln!(text, "{game} {level}: {chosen} at depth {} in {}", effort.depth, effort.positions).unwrap();
            let (values, effort) = cpu.sibling().move_values(&state, None, limits, &go()).unwrap();
            let best: Vec<_> = values.iter().take(3).map(|(rated, value)| format!("{rated} {value:?}")).collect();
            writeln!(text, "  {} at depth {} in {}", best.join(", "), effort.depth, effort.positions).unwrap();
        }
    }
    assert_golden("search-signature", &text);
}

#[test]
fn mcts_and_the_solver_visit_the_same_positions() {
    let mut text = String::new();
    for (game, position) in [
        ("four-in-a-row", "d1 d2"),
        ("four-in-a-row", "d1 d2 d3 d4 d5 d6 c1 e1 c2 c3 e2 e3 c4 e4 e5 c5 c6 e6 a1 a2 a3 a4 a5 a6 g1 g2"),
        ("reversi", ""),
        ("hex", "f6"),
        ("breakthrough", "a2-a3"),
        ("pente", "k10 j10 l11"),
    ] {
        let cpu = Cpu::new(load(game, &[]));
        let state = at(&cpu.engine, position);
        for (level, positions) in [(Level::Easy, None), (Level::Plies(4), None), (Level::Max, Some(1500))] {
            let limits = Limits { positions, ..unhurried(level, 1) };
            let (chosen, effort) = cpu.best_move(&state, None, limits, &go()).unwrap();
            writeln!(text, "{game} {level}: {chosen} at depth {} in {}", effort.depth, effort.positions).unwrap();
        }
    }
    assert_golden("mcts-signature", &text);
}
