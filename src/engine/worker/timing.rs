//! How an order to Prolog is timed, and what can come of it.

use std::time::Duration;

use crate::prolog::{Term, term_of};
use crate::syntax::{Operators, parse};

/// How long Prolog may run without a sign of life before the app looks for a loop.
pub const SILENCE: Duration = Duration::from_millis(1500);
/// How much longer a rule may take if none is found.
pub const OVERTIME: Duration = Duration::from_secs(120);
const MOST_EVENT_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Threw(Term),
    /// It may loop, or only be slow.
    TimedOut,
    /// Its overtime ran out too.
    RanOn,
    /// The user ended its overtime.
    Stopped,
    Halted,
    /// With the worker's last words.
    Crashed(String),
    Escaped,
    /// Killed or left suspended from outside, which says nothing about the rules.
    Lost,
    Cancelled,
}

#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// When `time_is_up/0` turns true.
    pub stop_after: Option<Duration>,
    /// How long to wait for the first sign of life.
    pub patience: Duration,
    /// When to give up even on a worker that shows life.
    pub give_up_after: Option<Duration>,
}

impl Timing {
    pub const PROMPT: Self = Self { stop_after: None, patience: SILENCE, give_up_after: None };

    /// How long to wait for each later sign of life.
    pub fn silence(&self) -> Duration {
        SILENCE.max(self.patience.saturating_sub(self.stop_after.unwrap_or_default()))
    }
}

/// What the worker said while it carried out one order.
#[derive(Debug, Default)]
pub struct Transcript {
    pub output: String,
    /// The notes of `lib/traced.pl`: the last, and the one that stood longest, each with how long it stood.
    pub note: (String, Duration),
    pub slowest_note: (String, Duration),
    /// The place that `lib/loops.pl` has told since the last note, if any.
    pub clause: String,
    pub positions: u64,
    /// Those of `lib/ports.pl` and `lib/watch.pl`, each with a full stop and a line of its own.
    pub events: String,
}

impl Transcript {
    pub fn keep_event(&mut self, text: &str) {
        if self.events.len() < MOST_EVENT_BYTES {
            self.events.extend([text, " .\n"]);
        }
    }

    pub fn events(&self) -> impl Iterator<Item = Term> {
        let mut operators = Operators::standard();
        self.events.lines().filter_map(move |line| Some(term_of(parse(line, &mut operators).0.first()?, &mut vec![])))
    }

    pub fn hear_note(&mut self, text: String) {
        match text.strip_prefix('@') {
            Some(place) => self.clause = place.into(),
            None => (self.note, self.clause) = ((text, Duration::ZERO), String::new()),
        }
    }

    pub fn let_pass(&mut self, time: Duration) {
        self.note.1 += time;
        if !self.note.0.is_empty() && self.note.1 >= self.slowest_note.1 {
            self.slowest_note.clone_from(&self.note);
        }
    }
}
