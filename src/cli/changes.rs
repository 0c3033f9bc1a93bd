//! Saying where a saved game or a record differs from what the rules make of it.

use super::terminal::complain;
use crate::engine::{Rules, Walked};
use crate::game::{Cause, Outcome};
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

/// What a record tells beside its moves.
pub fn note_record(name: &str, Walked { state, ruling, has_variations, .. }: &Walked) {
    if *has_variations {
        complain(format_args!("note: {name} has variations, of which only the main line is read"));
    }
    let Some(ruling) = ruling.filter(|ruling| ruling.cause == Cause::Foul || ruling.outcome() != state.outcome) else {
        return;
    };
    let cause = match ruling.cause {
        Cause::Unstated => "",
        Cause::Resignation => " by resignation",
        Cause::Time => " on time",
        Cause::Foul => ", since the last move is forbidden",
    };
    let board = (ruling.cause != Cause::Foul).then(|| format!("; on the board it is {}", describe(state.outcome)));
    complain(format_args!("note: {name} ends as {}{cause}{}", describe(ruling.outcome()), board.unwrap_or_default()));
}

fn describe(outcome: Outcome) -> String {
    match outcome {
        Outcome::Ongoing => "an unfinished game".into(),
        Outcome::Won(winner) => format!("a win for {winner}"),
        Outcome::Draw => "a draw".into(),
    }
}
