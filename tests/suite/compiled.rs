//! The compiled search against `minimax.pl`, the oracle, and Prolog's own word.

use std::sync::Arc;
use std::time::Duration;

use crate::oracle::{self, Solver};
use crate::support::*;

const COMPILED: Option<SearchKind> = Some(SearchKind::Compiled);

fn sorted(mut values: Vec<(Move, Value)>) -> Vec<(Move, Value)> {
    values.sort_by_key(|&(rated, _)| rated);
    values
}

fn rate(cpu: &Cpu, state: &State, search: Option<SearchKind>, level: Level) -> Vec<(Move, Value)> {
    let values = sorted(cpu.move_values(state, search, unhurried(level, 1), &go()).unwrap().0);
    assert_eq!(cpu.why_not_compiled(), None, "minimax.pl has answered in its place");
    values
}

/// What the search claims, before Scryer has replayed any of it.
fn claims(cpu: &Cpu, state: &State, level: Level) -> Vec<(Move, Value)> {
    sorted(unconfirmed(cpu, state, Aim::EveryValue, unhurried(level, 1), &go()).0)
}

/// One to three random shapes, some with a `dif/2` on a cell that follows them.
fn random_game(rng: &mut fastrand::Rng, size: &str, marks: usize) -> String {
    let mut rules = format!("size({size}).\n{}", if rng.u8(..4) == 0 { "gravity.\n" } else { "" });
    for _ in 0..rng.usize(1..4) {
        let mut offsets: Vec<String> = (0..9).map(|place| format!("{}-{}", place % 3, place / 3)).collect();
        rng.shuffle(&mut offsets);
        let condition = match rng.u8(..4) {
            0 => format!(", other(P, O), nth1({}, B, C), dif(C, O)", rng.usize(1..13)),
            1 => format!(", nth1({}, B, C), dif(C, P)", rng.usize(1..13)),
            _ => String::new(),
        };
        rules += &format!("win(B, P) :- turned([{}], S), shape(B, S, P){condition}.\n", offsets[..marks].join(","));
    }
    rules
}

fn random_position(engine: &Engine, rng: &mut fastrand::Rng, plies: usize) -> Option<State> {
    let play = |state: State, _| engine.play(&state, *rng.choice(&state.legal)?, &go()).ok();
    (0..plies).try_fold(at(engine, ""), play).filter(|state| !state.outcome.is_over())
}

#[test]
fn it_agrees_with_minimax_on_exact_values_in_games_of_random_shapes() {
    let (mut rng, mut kinds) = (fastrand::Rng::with_seed(11), std::collections::HashSet::new());
    for game in 0..14 {
        let rules = random_game(&mut rng, "4, 3", 3 + game % 2);
        let cpu = Cpu::new(load_text(&rules));
        assert_eq!(cpu.why_not_compiled(), None, "{rules}");
        for state in (5..9).filter_map(|plies| random_position(&cpu.engine, &mut rng, plies)) {
            let values = rate(&cpu, &state, COMPILED, Level::Max);
            assert_eq!(values, rate(&cpu, &state, Some(SearchKind::Prolog), Level::Max), "{rules}{}", state.board);
            kinds.extend(values.iter().map(|(_, value)| format!("{value:?}")));
        }
    }
    assert!(kinds.len() >= 7, "{kinds:?}");
}

#[test]
fn every_position_of_4x3_has_the_oracles_values() {
    let (cpu, solver) = (Cpu::new(mnk(4, 3, 3)), Solver::new("4x3", |cells, mark| oracle::has_line(cells, 4, 3, mark)));
    assert_eq!(solver.positions.len(), 111_973);
    for (cells, expected) in solver
        .positions
        .iter()
        .filter(|(cells, moves)| !moves.is_empty() && cells.iter().filter(|&&cell| cell != b'.').count() < 5)
    {
        let found = claims(&cpu, &at(&cpu.engine, &oracle::text(cells)), Level::Max);
        assert_eq!(&found.into_iter().map(|(rated, value)| (rated.to_string(), value)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn every_opening_of_4x4_draws() {
    let cpu = Cpu::new(load("mnk", &[]));
    assert_eq!(
        rate(&cpu, &at(&cpu.engine, ""), None, Level::Max).iter().filter(|(_, value)| *value == Value::Draw).count(),
        16
    );
}

/// Prolog plays every defence, and the search need only find each next attacking move.
fn assert_wins(cpu: &Cpu, state: &State, attack: Move, plies: u32) {
    let next = cpu.engine.play(state, attack, &go()).unwrap();
    if next.outcome == Outcome::Won(state.turn) {
        return;
    }
    assert!(plies > 2 && !next.outcome.is_over(), "{attack} does not win on {}", state.board);
    for &defence in &next.legal {
        let defended = cpu.engine.play(&next, defence, &go()).unwrap();
        let values = claims(cpu, &defended, Level::Plies(plies as u8 - 2));
        let (attack, _) = values.into_iter().max_by_key(|(_, value)| value.rank()).unwrap();
        assert_wins(cpu, &defended, attack, plies - 2);
    }
}

#[test]
fn claimed_wins_hold_against_every_defence() {
    let mut rng = fastrand::Rng::with_seed(5);
    let fours = ["", ", dif(X, P), dif(Y, P)", ", other(P, O), dif(X-Y, O-O)"]
        .map(|more| format!("size(6, 5). win(B, P) :- in_a_row(B, 4, P, X, Y){more}."));
    let shapes = [(); 3].map(|()| random_game(&mut rng, "5, 5", 4));
    let mut checked = 0;
    for rules in fours.iter().chain(&shapes) {
        let cpu = Cpu::new(load_text(rules));
        for state in (0..12).filter_map(|plies| random_position(&cpu.engine, &mut rng, 6 + plies)) {
            let wins = claims(&cpu, &state, Level::Plies(4))
                .into_iter()
                .filter(|(_, value)| matches!(value, Value::Win(3..=5)));
            if let Some((attack, Value::Win(plies))) = wins.max_by_key(|(_, value)| value.plies()) {
                assert_wins(&cpu, &state, attack, plies);
                checked += 1;
            }
        }
    }
    assert!(checked >= 12, "{checked}");
}

#[test]
fn what_the_selective_search_calls_proved_the_exact_one_confirms() {
    let (mut rng, mut proofs) = (fastrand::Rng::with_seed(9), 0);
    for _ in 0..12 {
        let cpu = Cpu::new(load_text(&random_game(&mut rng, "5, 4", 4)));
        for state in (5..11).filter_map(|plies| random_position(&cpu.engine, &mut rng, plies)) {
            for ((_, claimed), (_, exact)) in
                claims(&cpu, &state, Level::Plies(8)).into_iter().zip(claims(&cpu, &state, Level::Max))
            {
                match (claimed, exact) {
                    (Value::Win(long), Value::Win(short)) | (Value::Loss(long), Value::Loss(short))
                        if short <= long =>
                    {
                        proofs += 1
                    }
                    _ => assert!(!claimed.is_proved(), "{claimed:?} but {exact:?} on {}", state.board),
                }
            }
        }
    }
    assert!(proofs > 100, "{proofs}");
}

#[test]
fn it_takes_a_win_and_stops_a_loss_even_with_no_time() {
    let hurried = Limits { time: Duration::ZERO, ..unhurried(Level::Max, 1) };
    // The general search looks at replies only from level 2.
    for (game, level, to_win, to_stop, cell) in [
        ("four-in-a-row", 2, "a1 g1 b1 g2 c1 f1", "a1 g1 b1 g2 c1", "d1"),
        ("gomoku-exact", 1, "h8 g8 i8 a1 j8 a3 k8 o15", "h8 g8 i8 a1 j8 a3 k8", "l8"),
    ] {
        let cpu = Cpu::new(load(game, &[]));
        for (position, limits) in [to_win, to_stop]
            .into_iter()
            .flat_map(|position| [(position, hurried), (position, unhurried(Level::Plies(level), 2))])
        {
            assert_eq!(cpu.best_move(&at(&cpu.engine, position), None, limits, &go()).unwrap().0.to_string(), cell);
        }
    }
}

#[test]
fn a_search_that_is_cancelled_on_its_way_returns() {
    let endless = Limits { time: Duration::from_secs(100_000), ..unhurried(Level::Max, 1) };
    for game in ["gomoku", "hex"] {
        let cpu = Arc::new(Cpu::new(load(game, &[("columns", 9), ("rows", 9)])));
        let start = at(&cpu.engine, "");
        // It is cancelled later and later, until that meets it well under way.
        for delay in (0..).map(|doublings| Duration::from_millis(10 << doublings)) {
            let (cpu, start, cancel) = (cpu.clone(), start.clone(), go());
            let cancelling = cancel.clone();
            let search = std::thread::spawn(move || unconfirmed(&cpu, &start, Aim::BestMove, endless, &cancel).1);
            std::thread::sleep(delay);
            assert!(!search.is_finished(), "{game}");
            cancelling.cancel();
            wait_until("the search to end", || search.is_finished());
            if search.join().unwrap().positions > 500 {
                break;
            }
        }
        let cancel = go();
        cancel.cancel();
        assert_eq!(cpu.best_move(&start, None, endless, &cancel), Err(Error::Cancelled));
    }
}
