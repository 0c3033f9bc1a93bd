//! The Scryer machine inside a Web Worker, which can neither start a process nor be interrupted.
//!
//! The page watches each order. When one loops or crashes, it ends the Web Worker and runs the whole
//! task again in another, telling it what came of that order. So the task goes on as on a desktop.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::protocol::{MAX_OUTPUT_BYTES, Order};
use super::timing::{Fault, OVERTIME, Timing, Transcript};
use crate::game::Cancel;
use crate::platform::Instant;
use crate::platform::browser::host;
use crate::prolog::{Listener, Machine, Stopped, Term};

const HEARTBEAT: Duration = Duration::from_millis(100);
/// Enough for a trace. The page needs them only if the order loops.
const EVENTS_FOR_THE_PAGE: usize = 2001;

/// What the page saw of an order before it ended the Web Worker. Times are in milliseconds.
#[derive(serde::Deserialize)]
struct Mishap {
    /// `None` if it did not crash.
    crash: Option<String>,
    stopped: bool,
    clause: String,
    note: (String, f64),
    slowest: (String, f64),
    output: String,
    events: Vec<String>,
}

#[derive(Default)]
struct Hearing {
    heard: Transcript,
    events: usize,
    stop_at: Option<Instant>,
    cancel: Cancel,
    last_heartbeat: Option<Instant>,
    noted_at: Option<Instant>,
}

impl Listener for Hearing {
    fn time_is_up(&mut self) -> bool {
        let now = Instant::now();
        if self.last_heartbeat.is_none_or(|last| now - last > HEARTBEAT) {
            self.last_heartbeat = Some(now);
            host::tell("alive", "");
        }
        self.heard.positions += 1;
        self.stop_at.is_some_and(|at| now >= at) || self.cancel.is_cancelled()
    }

    fn note(&mut self, text: String) {
        host::tell("note", &text);
        self.heard.let_pass(self.noted_at.replace(Instant::now()).map_or(Duration::ZERO, |at| at.elapsed()));
        self.heard.hear_note(text);
    }

    fn event(&mut self, text: String) {
        self.events += 1;
        if self.events <= EVENTS_FOR_THE_PAGE {
            host::tell("event", &text);
        }
        self.heard.keep_event(&text);
    }

    fn output(&mut self, bytes: &[u8]) {
        if let Some(room) = MAX_OUTPUT_BYTES.checked_sub(self.heard.output.len()) {
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(room + 1)]);
            host::tell("output", &text);
            self.heard.output += &text;
        }
    }
}

pub struct Worker {
    machine: Machine,
    hearing: Rc<RefCell<Hearing>>,
    /// Of all that it has loaded, which with an order's text tells that order from any other.
    loaded: DefaultHasher,
}

thread_local! {
    static STARTED_EARLY: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

/// Starts a machine before it is known which rules it will get.
pub fn start_early() {
    STARTED_EARLY.set(Some(Worker::new()));
}

impl Worker {
    fn new() -> Self {
        let hearing = Rc::new(RefCell::new(Hearing::default()));
        Self { machine: Machine::new(hearing.clone()), hearing, loaded: DefaultHasher::new() }
    }

    pub fn spawn() -> io::Result<Self> {
        Ok(STARTED_EARLY.take().unwrap_or_else(Self::new))
    }

    pub fn id(&self) -> u32 {
        0
    }

    /// With `overtime`, the place of a rule, the order may go on past its time while the user is told.
    /// After an error the machine is of no more use.
    pub fn run(
        &mut self,
        order: &Order,
        timing: Timing,
        overtime: Option<&str>,
        cancel: &Cancel,
        heard: &mut Transcript,
    ) -> Result<Term, Fault> {
        let mut key = self.loaded.clone();
        (order, timing.patience, overtime.is_some()).hash(&mut key);
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let most = timing.give_up_after.map_or(f64::INFINITY, milliseconds);
        if let Some(verdict) = host::begin(&key.finish().to_string(), milliseconds(timing.patience), most) {
            let Mishap { crash, stopped, clause, note, slowest, output, events } =
                serde_json::from_str(&verdict).map_err(|_| Fault::Lost)?;
            [heard.note, heard.slowest_note] =
                [note, slowest].map(|(text, time)| (text, Duration::from_millis(time as u64)));
            (heard.output, heard.clause) = (output, clause);
            events.iter().for_each(|event| heard.keep_event(event));
            return Err(match crash {
                Some(last_words) => Fault::Crashed(last_words),
                None if stopped => Fault::Stopped,
                None if overtime.is_some() => Fault::RanOn,
                None => Fault::TimedOut,
            });
        }
        let allowed = (milliseconds(timing.silence()), overtime.map(|place| (place, milliseconds(OVERTIME))));
        host::tell("allow", &serde_json::to_string(&allowed).unwrap_or_default());
        let stop_at = timing.stop_after.map(|after| Instant::now() + after);
        self.hearing.replace(Hearing { stop_at, cancel: cancel.clone(), ..Default::default() });
        let reply = match order {
            Order::Load { name, text } => {
                self.loaded = key;
                self.machine.load(name, text.clone()).map(|()| Term::atom("loaded"))
            }
            Order::Ask(question) => self.machine.ask(question),
            Order::Stop => Ok(Term::atom("stopped")),
        };
        host::tell("end", "");
        *heard = self.hearing.take().heard;
        reply.map_err(|stopped| match stopped {
            Stopped::Halted => Fault::Halted,
            Stopped::Confused(why) => Fault::Crashed(why),
        })
    }
}
