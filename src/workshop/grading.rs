//! Playing the examples of a rule file, or a teacher's.

use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Outcome, Transcript, Written};
use crate::rules::RuleFile;
use crate::rules::examples::{Example, Expected};
use crate::syntax::{Finding, Severity};

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Tried {
    /// The file that states it, as messages name it.
    pub file: String,
    pub line: usize,
    pub example: Example,
    /// What happened instead.
    pub failure: Option<String>,
}

/// Each example of `file`, and a finding for each that fails or cannot be read. Without an engine, all fail.
pub fn try_all(file: &RuleFile, engine: Option<&Engine>, cancel: &Cancel) -> Result<(Vec<Tried>, Vec<Finding>)> {
    let (mut tried, mut findings) = (vec![], vec![]);
    for example in file.examples() {
        let Ok(example) = example.map_err(|finding| findings.push(finding)) else { continue };
        let failure =
            engine.map_or(Ok(Some("the rules do not load".into())), |engine| failure(&example, engine, cancel))?;
        let message = failure.as_ref().filter(|_| engine.is_some()).map(|why| format!("this example fails: {why}"));
        findings.extend(message.map(|message| file.finding(Severity::Error, &example.span, message)));
        tried.push(Tried {
            file: file.source.label(),
            line: file.source.line_at(example.span.start).0,
            example,
            failure,
        });
    }
    Ok((tried, findings))
}

fn failure(Example { moves, expected, .. }: &Example, engine: &Engine, cancel: &Cancel) -> Result<Option<String>> {
    if engine.has_given_up() {
        return Ok(Some("it was not played, because a rule did not finish before it".into()));
    }
    let describe = |outcome| match outcome {
        Outcome::Won(winner) => format!("{winner} wins"),
        Outcome::Draw => "it is a draw".into(),
        Outcome::Ongoing => "the game goes on".to_owned(),
    };
    let mut transcript = match engine.read_text(&Transcript::typed(moves), cancel) {
        Err(error @ (Error::Notation(_) | Error::TurnUnknown)) => return Ok(Some(error.to_string())),
        read => read?,
    };
    // An example leaves out no pass.
    for written in &mut transcript.moves {
        if let Written::Loose(chosen, _) = *written {
            *written = Written::Exact(chosen);
        }
    }
    let mut positions = 0;
    let walked = engine.walk(&transcript, cancel, |_| {
        positions += 1;
        Ok(())
    });
    Ok(match (walked, *expected) {
        (Ok(walked), Expected::Outcome(wanted)) if walked.state.outcome == wanted => None,
        (Ok(walked), Expected::Outcome(wanted)) => {
            Some(format!("it says that {}, but {}", describe(wanted), describe(walked.state.outcome)))
        }
        (Ok(walked), Expected::Illegal) => {
            Some(format!("{} is allowed", engine.rules().notation().spell_all(walked.state.previous.as_slice())))
        }
        (Err(Error::Illegal(_) | Error::Notation(_)), Expected::Illegal) if positions >= transcript.moves.len() => None,
        (Err(error @ (Error::Illegal(_) | Error::Notation(_) | Error::Rules(_))), _) => Some(error.to_string()),
        (Err(error), _) => return Err(error),
    })
}
