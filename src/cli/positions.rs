//! `move`, and the reading of positions that it shares with `analyse`.

use std::io::{self, Write};

use anyhow::Result;

use super::args::PositionArgs;
use super::terminal::{complain, input_lines, pass_on_output, report_error};
use crate::engine::{self, Error};
use crate::game::{Cancel, Move, State};
use crate::players::Cpu;
use crate::rules::BuiltIn;

pub fn run_move(options: &PositionArgs, built_in: BuiltIn) -> Result<bool> {
    let answer = |cpu: &Cpu, state: &State| {
        if state.outcome.is_over() {
            return Ok("none".into());
        }
        Ok(cpu.best_move(state, options.cpu.search, options.cpu.limits(), &Cancel::default())?.0.to_string())
    };
    answer_each(options, built_in, answer, |why| format!("error: {why}"))
}

/// Prints one line for each position: its answer, or what is wrong with it.
pub fn answer_each(
    options: &PositionArgs,
    built_in: BuiltIn,
    answer: impl Fn(&Cpu, &State) -> engine::Result<String>,
    error_line: impl Fn(&str) -> String,
) -> Result<bool> {
    let cancel = Cancel::default();
    let cpu = options.game.load(built_in, true, &cancel)?;
    options.cpu.warn_of_fallback(&cpu);
    cpu.warm_up(options.cpu.search, &cancel)?;
    let positions: Box<dyn Iterator<Item = String>> = match options.positions.as_slice() {
        [] => Box::new(input_lines()),
        // `move b2 a1` is one game, as if it were quoted.
        words if words.iter().all(|word| word.trim_matches(',').parse::<Move>().is_ok()) => {
            Box::new([words.join(" ")].into_iter())
        }
        positions => Box::new(positions.iter().cloned()),
    };
    let mut all_good = true;
    for (position, number) in positions.zip(1..) {
        let result = cpu.engine.parse_position(&position, &cancel).and_then(|state| answer(&cpu, &state));
        pass_on_output(&cpu.engine);
        let line = result.unwrap_or_else(|error| {
            all_good = false;
            match &error {
                Error::Notation(_) | Error::Illegal(_) if options.positions.is_empty() => {
                    complain(format_args!("<stdin>:{number}: {error}"))
                }
                _ => report_error(&error),
            }
            error_line(&error.to_string().replace('\n', "; "))
        });
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(all_good)
}
