//! `query`.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use super::args::QueryArgs;
use super::board_text;
use super::terminal::complain;
use super::terminal::patiently;
use crate::game::Cancel;
use crate::rules::BuiltIn;

pub fn run(options: &QueryArgs, built_in: BuiltIn) -> Result<bool> {
    let cancel = Cancel::default();
    let engine = options.game.load(built_in, false, &cancel)?.engine;
    let state = engine.parse_position(&options.position, &cancel)?;
    let time = Duration::from_millis(options.time_ms.into());
    let answers = patiently("Running", || engine.query(&options.goal, &state, options.answers.into(), time, &cancel))?;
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
