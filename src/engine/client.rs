//! The app's end of one worker process: orders, deadlines and deaths.

use std::io;
use std::sync::OnceLock;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::protocol::{Order, Report, WORKER_FLAG};
use super::stopwatch::Stopwatch;
use crate::game::Cancel;
use crate::platform::process::{Activity, Ending, Process};
use crate::prolog::{Term, term_of};
use crate::syntax::{Operators, parse};

/// How long Prolog may run without a sign of life before it counts as looping.
pub const SILENCE: Duration = Duration::from_millis(1500);
/// How long a cancelled search has to return before its worker is killed.
const CANCEL_GRACE: Duration = Duration::from_millis(100);
const STARTING_SECONDS: usize = 60;
const POLL: Duration = Duration::from_millis(5);
/// Scryer doubles its heap, so the next doubling past this would break the cap.
const SEARCH_MEMORY: u64 = 450 << 20;

const MOST_EVENT_BYTES: usize = 64 << 20;

static CONFINED: OnceLock<bool> = OnceLock::new();

/// Whether workers are cut off from files and the network. `None` until one has started.
pub fn is_confined() -> Option<bool> {
    CONFINED.get().copied()
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Threw(Term),
    Looped,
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
}

/// What the worker said while it carried out one order.
#[derive(Debug, Default)]
pub struct Transcript {
    pub output: String,
    /// The notes of `lib/traced.pl`: the last, and the one that stood longest, each with how long it stood.
    pub note: (String, Duration),
    pub slowest_note: (String, Duration),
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

    fn let_pass(&mut self, time: Duration) {
        self.note.1 += time;
        if !self.note.0.is_empty() && self.note.1 >= self.slowest_note.1 {
            self.slowest_note.clone_from(&self.note);
        }
    }
}

pub struct Worker {
    pub process: Process,
}

impl Worker {
    pub fn spawn() -> io::Result<Self> {
        let worker = Self { process: Process::worker(WORKER_FLAG)? };
        for _ in 0..STARTING_SECONDS {
            match worker.report(Duration::from_secs(1)) {
                Ok(Ok(Report::Ready { confined })) => {
                    _ = CONFINED.set(confined);
                    return Ok(worker);
                }
                Ok(Err(last_words)) => return Err(io::Error::other(last_words)),
                Err(RecvTimeoutError::Timeout) if !matches!(worker.process.activity(), Some(Activity::Suspended)) => {}
                _ => break,
            }
        }
        Err(io::Error::other("the worker process did not answer"))
    }

    /// After an error the worker is of no more use.
    pub fn run(
        &mut self,
        order: &Order,
        mut timing: Timing,
        cancel: &Cancel,
        heard: &mut Transcript,
    ) -> Result<Term, Fault> {
        self.send(order);
        let (mut clock, mut silent_at) = (Stopwatch::start(), timing.patience);
        let mut last_words = String::new();
        let mut cancelled_at = None;
        loop {
            if cancel.is_cancelled() && cancelled_at.is_none() {
                (cancelled_at, timing.stop_after) = (Some(clock.awake), Some(clock.awake));
            }
            if timing.stop_after.take_if(|after| *after <= clock.awake).is_some() {
                self.send(&Order::Stop);
            }
            if cancelled_at.is_some_and(|at| clock.awake > at + CANCEL_GRACE) {
                return Err(Fault::Cancelled);
            }
            if clock.suspended > SILENCE {
                return Err(Fault::Lost);
            }
            if clock.worked > timing.give_up_after.map_or(silent_at, |after| after.min(silent_at)) {
                return Err(Fault::Looped);
            }
            let report = self.report(timing.stop_after.map_or(POLL, |after| POLL.min(after - clock.awake)));
            let worked = clock.worked;
            clock.look(&self.process);
            heard.let_pass(clock.worked - worked);
            match report {
                Ok(Ok(Report::Done { reply, positions })) => {
                    heard.positions = positions;
                    return Ok(reply);
                }
                Ok(Ok(Report::Halted)) => return Err(Fault::Halted),
                Ok(Ok(Report::Alive | Report::Ready { .. })) => {
                    silent_at = clock.worked + SILENCE;
                    if timing.stop_after.is_some() && self.process.memory().is_some_and(|bytes| bytes > SEARCH_MEMORY) {
                        timing.stop_after = Some(clock.awake);
                    }
                }
                Ok(Ok(Report::Output(text))) => heard.output += &text,
                Ok(Ok(Report::Note(text))) => heard.note = (text, Duration::ZERO),
                Ok(Ok(Report::Event(text))) => heard.keep_event(&text),
                Ok(Err(line)) => last_words += &line,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(match self.process.ending() {
                        Ending::BrokeConfinement => Fault::Escaped,
                        Ending::Killed => Fault::Lost,
                        Ending::OnItsOwn => Fault::Crashed(last_words),
                    });
                }
            }
        }
    }

    /// The inner error is a line that is no report.
    fn report(&self, patience: Duration) -> Result<Result<Report, String>, RecvTimeoutError> {
        self.process.line(patience).map(|line| serde_json::from_str(&line).map_err(|_| line))
    }

    /// A dead worker is noticed by its closed pipe, not here.
    fn send(&mut self, order: &Order) {
        _ = serde_json::to_string(order).map(|json| self.process.send(&(json + "\n")));
    }
}
