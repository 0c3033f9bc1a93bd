//! The app's end of one worker process: orders, deadlines and deaths.

use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::protocol::{Order, WORKER_FLAG, WorkerMessage};
use super::stopwatch::Stopwatch;
use super::timing::{Fault, OVERTIME, SILENCE, Timing, Transcript};
use crate::game::Cancel;
use crate::platform::process::{Activity, Ending, Process};
use crate::platform::slow::Wait;
use crate::prolog::Term;

/// How long a cancelled search has to return before its worker is killed.
const CANCEL_GRACE: Duration = Duration::from_millis(100);
const STARTING_SECONDS: usize = 60;
const POLL: Duration = Duration::from_millis(5);
/// Scryer doubles its heap, so the next doubling past this would break the cap.
const SEARCH_MEMORY: u64 = 450 << 20;

pub struct Worker {
    process: Process,
}

impl Worker {
    pub fn spawn() -> io::Result<Self> {
        let worker = Self { process: Process::worker(WORKER_FLAG)? };
        for _ in 0..STARTING_SECONDS {
            match worker.report(Duration::from_secs(1)) {
                Ok(Ok(WorkerMessage::Ready)) => return Ok(worker),
                Ok(Err(last_words)) => return Err(io::Error::other(last_words)),
                Err(RecvTimeoutError::Timeout) if !matches!(worker.process.usage(), Some((Activity::Suspended, _))) => {
                }
                _ => break,
            }
        }
        Err(io::Error::other("the worker process did not answer"))
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// With `overtime`, the place of a rule, the order may go on past its time while the user is told.
    /// After an error the worker is of no more use.
    pub fn run(
        &mut self,
        order: &Order,
        mut timing: Timing,
        overtime: Option<&str>,
        cancel: &Cancel,
        heard: &mut Transcript,
    ) -> Result<Term, Fault> {
        self.send(order);
        let (mut clock, mut silent_at) = (Stopwatch::start(), timing.patience);
        let mut last_words = String::new();
        let (mut cancelled_at, mut wait, silence) = (None, None, timing.silence());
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
            let deadline = timing.give_up_after.map_or(silent_at, |after| after.min(silent_at));
            if clock.worked > deadline {
                let place = overtime.ok_or(Fault::TimedOut)?;
                wait.get_or_insert_with(|| Wait::begin(place));
            }
            if wait.as_ref().is_some_and(Wait::is_stopped) {
                return Err(Fault::Stopped);
            } else if clock.worked > deadline + OVERTIME {
                return Err(Fault::RanOn);
            }
            let report = self.report(timing.stop_after.map_or(POLL, |after| POLL.min(after - clock.awake)));
            let worked = clock.worked;
            clock.look(&self.process);
            heard.let_pass(clock.worked - worked);
            match report {
                Ok(Ok(WorkerMessage::Done { reply, positions })) => {
                    heard.positions = positions;
                    return Ok(reply);
                }
                Ok(Ok(WorkerMessage::Halted)) => return Err(Fault::Halted),
                Ok(Ok(WorkerMessage::Alive | WorkerMessage::Ready)) => {
                    silent_at = clock.worked + silence;
                    if timing.stop_after.is_some()
                        && self.process.usage().is_some_and(|(_, bytes)| bytes > SEARCH_MEMORY)
                    {
                        timing.stop_after = Some(clock.awake);
                    }
                }
                Ok(Ok(WorkerMessage::Output(text))) => heard.output += &text,
                Ok(Ok(WorkerMessage::Note(text))) => heard.hear_note(text),
                Ok(Ok(WorkerMessage::Event(text))) => heard.keep_event(&text),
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
    fn report(&self, patience: Duration) -> Result<Result<WorkerMessage, String>, RecvTimeoutError> {
        self.process.line(patience).map(|line| serde_json::from_str(&line).map_err(|_| line))
    }

    /// A dead worker is noticed by its closed pipe, not here.
    fn send(&mut self, order: &Order) {
        _ = serde_json::to_string(order).map(|json| self.process.send(&(json + "\n")));
    }
}
