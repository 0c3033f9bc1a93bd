//! `why`.

use anyhow::{Result, bail};
use clap::Args;

use super::board_text::status;
use super::options::GameArgs;
use super::position::GivenPosition;
use super::terminal::{patiently, say};
use crate::engine::{Error, Port, PortKind, Reason, Replayed};
use crate::game::Cancel;
use crate::rules::BuiltIn;

#[derive(Args)]
pub struct WhyArgs {
    /// A finished game, or a move list that ends in an illegal move
    #[arg(required = true)]
    position: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(options: &WhyArgs, built_in: BuiltIn) -> Result<bool> {
    let position = GivenPosition::read(&options.position.join(" "), &options.game, built_in)?;
    let (engine, cancel) = (position.game.load_rules_only(built_in)?, Cancel::default());
    let mut before = None;
    let walked = position.walk_after(&engine, &mut Replayed::default(), &cancel, |state| before = Some(state.clone()));
    let reason = match walked.map(|walked| walked.state) {
        Ok(state) if state.outcome.is_over() => {
            say(status(&state))?;
            let reason = patiently("Proving", || engine.why_over(&state, &cancel))?;
            if reason.steps.is_empty() {
                say(match engine.rules().layout.repetition {
                    rule if state.seen.is_penalised(rule) => format!("The position has come {} times.", rule.times),
                    _ => "No move is left.".into(),
                })?;
            }
            Some(reason)
        }
        Ok(state) => bail!("every move is legal, and the game goes on: {}", status(&state)),
        Err(Error::Illegal(illegal)) if let Some(before) = before => {
            say(&illegal)?;
            patiently("Tracing", || engine.why_refused(&before, illegal.chosen, &cancel))?
        }
        Err(error) => return Err(error.into()),
    };
    reason.iter().flat_map(lines).try_for_each(say)?;
    Ok(true)
}

pub fn lines(reason: &Reason) -> Vec<String> {
    let line = |step: &Port| match step.kind {
        PortKind::Fail => port_line(step, "fails: "),
        _ => port_line(step, if reason.refusal.is_some() { "holds: " } else { "" }),
    };
    // The steps have the variables' values, and this their names.
    let written = reason
        .crux()
        .filter(|_| reason.refusal.is_some())
        .and_then(|crux| Some(format!("which is written {}", crux.spot.as_ref()?.written)));
    let (failed, held): (Vec<_>, Vec<_>) = reason.steps.iter().partition(|step| step.kind == PortKind::Fail);
    failed.into_iter().map(line).chain(written).chain(held.into_iter().map(line)).collect()
}

pub fn port_line(port: &Port, label: &str) -> String {
    let place = port.spot.as_ref().map(|spot| format!("  % {}:{}", spot.file, spot.line)).unwrap_or_default();
    format!("{:indent$}{label}{}{place}", "", port.goal.brief(), indent = 2 * port.level.min(20))
}
