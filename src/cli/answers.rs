//! `move`, and the answering of many positions, which it shares with `analyse`.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::args::PositionArgs;
use super::options::GameArgs;
use super::position::GivenPosition;
use super::terminal::patiently;
use super::terminal::say;
use super::terminal::{complain, input_lines, pass_on_output, report_error};
use crate::engine::{self, Error, Replayed};
use crate::game::{Cancel, Move, State};
use crate::players::Cpu;
use crate::rules::BuiltIn;
use crate::syntax::printable;

const ASSUMED_STATE: &str = "this game keeps a state that a board does not tell, so the legal moves are those \
                             of the start's state, and nothing is proved; give the moves that led here, or the {state}";

/// Whether it has the look of one move of chess or draughts.
fn is_written_move(word: &str) -> bool {
    word.len() <= 12
        && word.contains(['-', 'x', '+', '#'])
        && word.chars().all(|c| c.is_alphanumeric() || "-+#=".contains(c))
}

pub fn run_move(options: &PositionArgs, built_in: BuiltIn) -> Result<bool> {
    let answer = |cpu: &Cpu, state: &State| {
        if state.outcome.is_over() {
            return Ok("none".into());
        }
        let (best, _) = cpu.best_move(state, options.cpu.search, options.cpu.limits(), &Cancel::default())?;
        Ok(cpu.rules().notation().spell(best))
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
    let load = |game: &GameArgs| -> Result<(GameArgs, Cpu, Replayed)> {
        let cpu = game.load(built_in, true, &cancel)?;
        options.cpu.warn_of_fallback(&cpu);
        cpu.warm_up(options.cpu.search, &cancel)?;
        Ok((game.clone(), cpu, Replayed::default()))
    };
    let has_file = options.positions.iter().any(|text| GivenPosition::is_file(text));
    let mut loaded = (!has_file).then(|| load(&options.game)).transpose()?;
    let positions: Box<dyn Iterator<Item = io::Result<String>>> = match options.positions.as_slice() {
        [] => Box::new(input_lines()),
        // `move b2 a1` is one game, as if it were quoted.
        words
            if words.iter().all(|word| {
                let is_column = word.len() == 1 && word.chars().all(char::is_alphanumeric);
                let is_move = |text: &str| text.parse::<Move>().is_ok() || is_written_move(text);
                (is_column || is_move(word.trim_matches(','))) && !word.chars().all(|c| "xXoO".contains(c))
            }) =>
        {
            Box::new([Ok(words.join(" "))].into_iter())
        }
        positions => Box::new(positions.iter().cloned().map(Ok)),
    };
    let mut all_good = true;
    for (position, number) in positions.zip(1..) {
        let result = position.map_err(anyhow::Error::from).and_then(|text| {
            let position = GivenPosition::read(&text, &options.game, built_in)?;
            let known = loaded.take().filter(|(game, ..)| *game == position.game);
            let (_, cpu, last) = loaded.insert(known.map_or_else(|| load(&position.game), Ok)?);
            let result: engine::Result<_> = patiently("Thinking", || {
                let state = position.walk_after(&cpu.engine, last, &cancel, |_| {})?.state;
                let unreachable = cpu.engine.why_unreachable(&state, &cancel)?;
                let note = unreachable.map(|why| format!("no game reaches {text}: {why}"));
                Ok((answer(cpu, &state)?, note.or(state.is_memory_assumed.then(|| ASSUMED_STATE.into()))))
            });
            pass_on_output(&cpu.engine);
            Ok(result?)
        });
        match result {
            Ok((line, note)) => {
                note.into_iter().for_each(|note| complain(format_args!("note: {note}")));
                say(line)?;
            }
            Err(error) => {
                all_good = false;
                match error.downcast_ref() {
                    Some(Error::Notation(_) | Error::Illegal(_)) if options.positions.is_empty() => {
                        complain(format_args!("<stdin>:{number}: {error}"))
                    }
                    Some(error) => report_error(error),
                    None => complain(format_args!("error: {error:#}")),
                }
                // A program that reads the answers needs a line for each. A person has just seen it.
                if !io::stdout().is_terminal() || !io::stderr().is_terminal() {
                    say(error_line(&printable(format_args!("{error:#}")).replace('\n', "; ")))?;
                }
            }
        }
    }
    Ok(all_good)
}
