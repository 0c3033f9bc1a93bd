//! The app's end of one worker process: orders, deadlines and deaths.

use std::io;
use std::sync::OnceLock;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::protocol::{Order, Report, WORKER_FLAG};
use crate::game::Cancel;
use crate::platform::Instant;
use crate::platform::process::Process;
use crate::prolog::Term;

/// How long Prolog may run without a sign of life before it counts as looping.
pub const SILENCE: Duration = Duration::from_millis(1500);
/// How long a cancelled search has to return before its worker is killed.
const CANCEL_GRACE: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(5);
/// Scryer doubles its heap, so the next doubling past this would break the cap.
const SEARCH_MEMORY: u64 = 450 << 20;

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
    Cancelled,
}

#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// When `time_is_up/0` turns true.
    pub stop_at: Option<Instant>,
    /// How long to wait for the first sign of life.
    pub patience: Duration,
    /// When to give up even on a worker that shows life.
    pub give_up_at: Option<Instant>,
}

impl Timing {
    pub const PROMPT: Self = Self { stop_at: None, patience: SILENCE, give_up_at: None };
}

/// What the worker said while it carried out one order.
#[derive(Debug, Default)]
pub struct Transcript {
    pub output: String,
    /// The last note of `lib/traced.pl`, and when it came.
    pub note: Option<(String, Instant)>,
    pub positions: u64,
}

pub struct Worker {
    pub process: Process,
}

impl Worker {
    pub fn spawn() -> io::Result<Self> {
        let worker = Self { process: Process::worker(WORKER_FLAG)? };
        match worker.report(Duration::from_secs(60)) {
            Ok(Ok(Report::Ready { confined })) => _ = CONFINED.set(confined),
            Ok(Err(last_words)) => return Err(io::Error::other(last_words)),
            _ => return Err(io::Error::other("the worker process did not answer")),
        }
        Ok(worker)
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
        let mut silent_at = Instant::now() + timing.patience;
        let mut last_words = String::new();
        let mut cancelled_at = None;
        loop {
            let now = Instant::now();
            if cancel.is_cancelled() && cancelled_at.is_none() {
                (cancelled_at, timing.stop_at) = (Some(now), Some(now));
            }
            if timing.stop_at.take_if(|at| *at <= now).is_some() {
                self.send(&Order::Stop);
            }
            if cancelled_at.is_some_and(|at| now > at + CANCEL_GRACE) {
                return Err(Fault::Cancelled);
            }
            if timing.give_up_at.is_some_and(|at| now > at) {
                return Err(Fault::Looped);
            }
            match self.report(timing.stop_at.map_or(POLL, |at| POLL.min(at - now))) {
                Ok(Ok(Report::Done { reply, positions })) => {
                    heard.positions = positions;
                    return Ok(reply);
                }
                Ok(Ok(Report::Halted)) => return Err(Fault::Halted),
                Ok(Ok(Report::Alive | Report::Ready { .. })) => {
                    silent_at = now + SILENCE;
                    if timing.stop_at.is_some() && self.process.memory().is_some_and(|bytes| bytes > SEARCH_MEMORY) {
                        timing.stop_at = Some(now);
                    }
                }
                Ok(Ok(Report::Output(text))) => heard.output += &text,
                Ok(Ok(Report::Note(text))) => heard.note = Some((text, now)),
                Ok(Err(line)) => last_words += &line,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(if self.process.broke_confinement() {
                        Fault::Escaped
                    } else {
                        Fault::Crashed(last_words)
                    });
                }
            }
            if now > silent_at {
                return Err(Fault::Looped);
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
