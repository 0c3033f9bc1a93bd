//! `puzzles`.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use serde_json::json;

use super::options::GameArgs;
use super::terminal::{complain, patiently, say};
use crate::game::Cancel;
use crate::players::puzzles::{DEPTHS, FindPuzzles};
use crate::players::requests::Request;
use crate::rules::BuiltIn;

#[derive(Args)]
pub struct PuzzlesArgs {
    /// How many to find
    #[arg(default_value_t = 5, value_parser = value_parser!(u16).range(1..=1000))]
    count: u16,
    /// Only those in which the solver makes this many moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(i64::from(*DEPTHS.start())..=i64::from(*DEPTHS.end())))]
    depth: Option<u32>,
    /// When to give up
    #[arg(long, value_name = "T", default_value_t = 20_000)]
    time_ms: u32,
    /// Repeats the search, as far as time does not cut it short [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(options: &PuzzlesArgs, built_in: BuiltIn) -> Result<bool> {
    let (cancel, time) = (Cancel::default(), Duration::from_millis(options.time_ms.into()));
    let cpu = options.game.load(built_in, false, &cancel)?;
    let request = FindPuzzles {
        count: options.count.into(),
        depths: options.depth.map_or(DEPTHS, |depth| depth..=depth),
        time,
        seed: options.seed.unwrap_or_else(|| fastrand::u64(..)),
    };
    let (puzzles, seconds) = (patiently("Searching", || request.answer(&cpu, &cancel))?, time.as_secs_f32());
    ensure!(!puzzles.is_empty(), "no puzzle was found in {seconds} s; this game may have none, or need more --time-ms");
    if puzzles.len() < options.count.into() {
        complain(format_args!("note: only {} were found in {seconds} s", puzzles.len()));
    }
    let notation = cpu.rules().notation();
    for puzzle in puzzles {
        let (position, solution) = (notation.spell_all(&puzzle.moves), notation.spell_all(&puzzle.line()));
        let (solver, depth) = (puzzle.solver, puzzle.depth);
        say(match options.json {
            true => json!({"position": position, "turn": solver, "depth": depth, "solution": solution}).to_string(),
            false => format!("{solver} wins in {depth} moves after \"{position}\": {solution}"),
        })?;
    }
    Ok(true)
}
