//! `query`.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::Result;

use super::args::QueryArgs;
use super::board_text;
use super::position::GivenPosition;
use super::terminal::complain;
use super::terminal::patiently;
use super::terminal::{input_lines, say};
use super::why::port_line;
use crate::engine::Answers;
use crate::game::Cancel;
use crate::rules::BuiltIn;
use crate::syntax::printable;

pub fn run(options: &QueryArgs, built_in: BuiltIn) -> Result<bool> {
    let cancel = Cancel::default();
    let position = GivenPosition::read(&options.position, &options.game, built_in)?;
    // A mistake in minimax.pl must not keep the game from being asked.
    let files = position.game.files(built_in, true).or_else(|_| position.game.files(built_in, false))?;
    let engine = position.game.load_files(files.with_sound_cpu(), &cancel)?;
    let state = position.state(&engine, &cancel)?;
    let time = Duration::from_millis(options.time_ms.into());
    let goal = if options.trace {
        format!("trace, {}", options.goal.trim().trim_start_matches("?-"))
    } else {
        options.goal.clone()
    };
    let answers = patiently("Running", || engine.query(&goal, &state, options.answers.into(), time, &cancel))?;
    if let Some(text) = &answers.reference {
        say(text.trim_end())?;
        return Ok(true);
    }
    show_trace(&answers)?;
    if !answers.output.is_empty() {
        complain(answers.output.trim_end_matches('\n'));
    }
    let layout = &engine.rules().layout;
    let mut out = anstream::stdout();
    for (bindings, number) in answers.bindings.iter().zip(1..) {
        let lines: Vec<String> = bindings
            .iter()
            .map(|(name, value)| match value.as_picture(layout) {
                Some(board) => {
                    format!("{name} =\n{}", board_text::draw(&board, layout, &[]))
                }
                // A program that reads the answers is given the bare terms.
                None if let Some(named) = answers.move_named(name, value).filter(|_| io::stdout().is_terminal()) => {
                    format!("{name} = {value}  % {named}")
                }
                None => format!("{name} = {value}"),
            })
            .collect();
        let end = if number < answers.bindings.len() || answers.has_more { "\n;" } else { "" };
        writeln!(out, "{}{end}", if lines.is_empty() { "true".into() } else { lines.join("\n") })?;
    }
    if answers.has_more {
        writeln!(out, "... (--answers N shows more)")?;
    } else if let Some(error) = answers.error {
        complain(format_args!("error: {error}"));
        return Ok(false);
    } else if answers.bindings.is_empty() {
        writeln!(out, "false")?;
    }
    Ok(true)
}

/// In a terminal it waits after each port, as a Prolog tracer does.
fn show_trace(answers: &Answers) -> Result<()> {
    let mut keys =
        (io::stdin().is_terminal() && io::stdout().is_terminal() && !answers.trace.is_empty()).then(input_lines);
    keys.iter().for_each(|_| complain("Enter steps, s skips to the goal's end, and l lists the rest."));
    let mut skipping_to = usize::MAX;
    for port in &answers.trace {
        if port.level > skipping_to {
            continue;
        }
        write!(io::stdout(), "{}", printable(port_line(port, &format!("{:?}: ", port.kind))))?;
        io::stdout().flush()?;
        let key = keys.as_mut().and_then(Iterator::next).transpose()?;
        if key.is_none() {
            writeln!(io::stdout())?;
        }
        skipping_to = if key.as_deref() == Some("s") { port.level } else { usize::MAX };
        keys = keys.filter(|_| key.is_some_and(|key| key != "l"));
    }
    if answers.is_trace_cut {
        say(format_args!("... (the trace is cut at {} ports)", answers.trace.len()))?;
    }
    Ok(())
}
