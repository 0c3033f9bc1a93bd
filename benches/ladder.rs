//! Each level against the one below, for docs/benchmarks.md: `cargo bench --bench ladder -- [GAME...] [GAMES]`.
//!
//! `POSITIONS=N` gives `max` that many positions or rollouts.
//! `RUNGS=012` leaves out the last. A game is a shipped one's name or a file's path, with any options
//! after it, as in `mnk,columns=6,rows=6`. The compiled rules referee, since Scryer would
//! take most of the time, and the compiled searches get an amount of work, so the machine's speed does not count.
//!
//! With `WEIGHTS=FOLDER`, the CPU plays by those against the untrained one instead, by the clock and from random openings.

#![allow(clippy::unwrap_used)]

#[path = "../src/built_in.rs"]
mod built_in;

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use tictaclog::internal::*;

const GAMES: usize = 20;
/// A longer game counts as a draw.
const LONGEST_GAME: usize = 600;
/// What `max` gets in place of time: positions of alpha-beta, and rollouts of MCTS.
const POSITIONS: u64 = 20_000;
const ROLLOUTS: u64 = 2000;
/// For `minimax.pl`, which only the clock limits, and against the untrained CPU.
const TIME: Duration = Duration::from_millis(100);
const OPENING_MOVES: usize = 4;

/// `None` plays at random.
const RUNGS: [Option<Level>; 5] = [None, Some(Level::Easy), Some(Level::Medium), Some(Level::Hard), Some(Level::Max)];

fn main() {
    set_worker_program(env!("CARGO_BIN_EXE_tictaclog").into());
    let mut library = Library::at(std::path::PathBuf::new(), built_in::BUILT_IN).only_built_in();
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let count = words.iter().find_map(|word| word.parse().ok()).unwrap_or(GAMES);
    let named: Vec<String> = words.into_iter().filter(|word| word.parse::<usize>().is_err()).collect();
    if let Some(folder) = std::env::var_os("WEIGHTS") {
        library.weights_folder = Some(folder.into());
        return named
            .iter()
            .for_each(|name| println!("| {name} | {} |", against_untrained(load(&library, name), count)));
    }
    println!("| Game | Easy against random | Medium against Easy | Hard against Medium | `max` against Hard |");
    println!("|---|---|---|---|---|");
    for name in if named.is_empty() { library.games() } else { named } {
        let cpu = load(&library, &name);
        let scores = RUNGS.windows(2).enumerate().map(|(rung, pair)| {
            if std::env::var("RUNGS").is_ok_and(|wanted| !wanted.contains(&rung.to_string())) {
                return String::new();
            }
            play_match(&cpu, count, |is_first, state, _, rng| at_level(&cpu, pair[usize::from(is_first)], state, rng))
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

/// `None` is a random move.
fn at_level(cpu: &Cpu, level: Option<Level>, state: &State, rng: &mut Rng) -> Option<Move> {
    let positions = if cpu.method() == Method::Mcts { ROLLOUTS } else { POSITIONS };
    let positions = std::env::var("POSITIONS").map_or(positions, |count| count.parse().unwrap());
    let time = if cpu.method() == Method::Minimax { TIME } else { Duration::from_secs(60) };
    let limits = Limits::new(level?, time, rng.u64(..));
    let limits = Limits { positions: (level == Some(Level::Max)).then_some(positions), ..limits };
    Some(cpu.best_move(state, None, limits, &Cancel::default()).unwrap().0)
}

fn against_untrained(trained: Cpu, count: usize) -> String {
    assert!(trained.schooling.origin.is_some(), "there are no weights for it");
    let mut untrained = trained.sibling();
    untrained.forget_training();
    play_match(&trained, count, |is_first, state, ply, rng| {
        let (cpu, limits) = (if is_first { &trained } else { &untrained }, Limits::new(Level::Max, TIME, rng.u64(..)));
        (ply >= OPENING_MOVES).then(|| cpu.best_move(state, None, limits, &Cancel::default()).unwrap().0)
    })
}

/// The first player's score. The two change seats after each game. `choose` is told whose move it is, and its number.
fn play_match(cpu: &Cpu, count: usize, choose: impl Fn(bool, &State, usize, &mut Rng) -> Option<Move>) -> String {
    let (mut rng, [mut wins, mut draws, mut losses]) = (Rng::with_seed(1), [0; 3]);
    for side in Side::BOTH.into_iter().cycle().take(count) {
        let (game, cancel) = (CompiledGame(&cpu.engine), Cancel::default());
        let mut state = game.start(&cancel).unwrap();
        for ply in 0..LONGEST_GAME {
            let Some(&any) = rng.choice(&state.legal) else { break };
            let chosen = if state.is_chance() {
                state.outcome_of(rng.u32(..))
            } else {
                choose(state.turn == side, &state, ply, &mut rng)
            };
            state = game.apply(&state, chosen.unwrap_or(any), &cancel).unwrap();
        }
        match state.outcome {
            Outcome::Won(winner) if winner == side => wins += 1,
            Outcome::Won(_) => losses += 1,
            _ => draws += 1,
        }
    }
    format!("{:.0}% ({wins}, {draws}, {losses})", (100 * wins + 50 * draws) as f64 / count as f64)
}
