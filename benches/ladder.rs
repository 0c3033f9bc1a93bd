//! Each level against the one below, for docs/benchmarks.md: `cargo bench --bench ladder -- [GAME...] [GAMES]`.
//!
//! `POSITIONS=N` gives `max` that many positions or rollouts.
//! `RUNGS=012` leaves out the last. A game is a shipped one's name or a file's path, with any options
//! after it, as in `mnk,columns=6,rows=6`. The compiled rules referee, since Scryer would
//! take most of the time, and the compiled searches get an amount of work, so the machine's speed does not count.

#![allow(clippy::unwrap_used)]

#[path = "../src/built_in.rs"]
mod built_in;

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use tictaclog::internal::*;

const GAMES: usize = 20;
/// A longer game counts as a draw.
const LONGEST_GAME: usize = 400;
/// What `max` gets in place of time: positions of alpha-beta, and rollouts of MCTS.
const POSITIONS: u64 = 20_000;
const ROLLOUTS: u64 = 2000;
/// For `minimax.pl`, which only the clock limits.
const MINIMAX_TIME: Duration = Duration::from_millis(100);

/// `None` plays at random.
const RUNGS: [Option<Level>; 5] = [None, Some(Level::Easy), Some(Level::Medium), Some(Level::Hard), Some(Level::Max)];

fn main() {
    set_worker_program(env!("CARGO_BIN_EXE_tictaclog").into());
    let library = Library::at(std::path::PathBuf::new(), built_in::BUILT_IN).only_built_in();
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let count = words.iter().find_map(|word| word.parse().ok()).unwrap_or(GAMES);
    let named: Vec<String> = words.into_iter().filter(|word| word.parse::<usize>().is_err()).collect();
    println!("| Game | Easy against random | Medium against Easy | Hard against Medium | `max` against Hard |");
    println!("|---|---|---|---|---|");
    for name in if named.is_empty() { library.games() } else { named } {
        let cpu = load(&library, &name);
        let scores = RUNGS.windows(2).enumerate().map(|(rung, pair)| {
            if std::env::var("RUNGS").is_ok_and(|wanted| !wanted.contains(&rung.to_string())) {
                return String::new();
            }
            let [wins, draws, losses] = play_match(&cpu, [pair[1], pair[0]], count);
            let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / count as f64;
            format!("{score:.0}% ({wins}, {draws}, {losses})")
        });
        println!("| {name} | {} |", scores.collect::<Vec<_>>().join(" | "));
    }
}

fn load(library: &Library, game: &str) -> Cpu {
    let mut parts = game.split(',');
    let name = parts.next().unwrap();
    let option = |(name, value): (&str, &str)| (name.to_owned(), value.parse().unwrap());
    let options: Options = parts.map(|part| option(part.split_once('=').unwrap())).collect();
    let game = match std::fs::read_to_string(name) {
        Ok(text) => Source::new(name, None, text),
        Err(_) => library.game_source(&GameId::Named(name.into())).unwrap(),
    };
    let files = RuleSet::new(Arc::new(Toolkit::load(library).unwrap()), game, library.source(MINIMAX).ok());
    Cpu::new(Engine::load(files, &options, &Cancel::default()).unwrap()).with_trained_weights()
}

/// The first player's wins, draws and losses. The two change seats after each game.
fn play_match(cpu: &Cpu, players: [Option<Level>; 2], count: usize) -> [usize; 3] {
    let (mut rng, mut tally) = (Rng::with_seed(1), [0; 3]);
    for side in Side::BOTH.into_iter().cycle().take(count) {
        let seats = if side == Side::Cross { players } else { [players[1], players[0]] };
        tally[match play_game(cpu, seats, &mut rng) {
            Outcome::Won(winner) if winner == side => 0,
            Outcome::Won(_) => 2,
            _ => 1,
        }] += 1;
    }
    tally
}

fn play_game(cpu: &Cpu, seats: [Option<Level>; 2], rng: &mut Rng) -> Outcome {
    let mut position = cpu.engine.compiled_start().ok_or(cpu.why_not_compiled()).unwrap();
    let positions = if cpu.method() == Method::Mcts { ROLLOUTS } else { POSITIONS };
    let positions = std::env::var("POSITIONS").map_or(positions, |count| count.parse().unwrap());
    let time = if cpu.method() == Method::Minimax { MINIMAX_TIME } else { Duration::from_secs(60) };
    for _ in 0..LONGEST_GAME {
        let state = position.judged();
        let Some(&any) = rng.choice(&state.legal) else { return state.outcome };
        let chosen = seats[state.turn].map_or(any, |level| {
            let limits = Limits::new(level, time, rng.u64(..));
            let limits = Limits { positions: (level == Level::Max).then_some(positions), ..limits };
            cpu.best_move(&state, None, limits, &Cancel::default()).unwrap().0
        });
        position.play_named(chosen).unwrap();
    }
    Outcome::Draw
}
