//! Saying that a saved game is no longer the game that was saved.

use super::terminal::complain;
use crate::engine::Rules;
use crate::game::Outcome;
use crate::rules::fingerprint::Likeness;
use crate::storage::{Changes, Record};

/// `outcome` is that of the moves that are not undone, if they are legal.
pub fn note(file: &str, saved: &Record, rules: &Rules, outcome: Option<Outcome>) {
    let source = &rules.game_file().source;
    let Changes { rules, result } = saved.changes(source, outcome.filter(|_| saved.undone == 0));
    match rules {
        Likeness::Same => {}
        Likeness::Changed => complain(format_args!("note: {file} was saved under other rules than {}", source.label())),
        Likeness::Unknown => complain(format_args!(
            "note: {} is not the text that {file} was saved under, so its rules may differ",
            source.label()
        )),
    }
    if let Some([saved, now]) = result.map(|outcomes| outcomes.map(describe)) {
        complain(format_args!("note: {file} was saved as {saved}, but here it is {now}"));
    }
}

fn describe(outcome: Outcome) -> String {
    match outcome {
        Outcome::Ongoing => "an unfinished game".into(),
        Outcome::Won(winner) => format!("a win for {winner}"),
        Outcome::Draw => "a draw".into(),
    }
}
