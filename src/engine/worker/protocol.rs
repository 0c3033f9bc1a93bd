//! What the app and its worker say to each other, as one JSON value a line.
//!
//! Reports travel on the worker's standard error, because Scryer prints warnings to the real
//! standard output. A line there that is not JSON is the last words of a dying worker.

use serde::{Deserialize, Serialize};

use crate::prolog::Term;

pub const WORKER_FLAG: &str = "--prolog-worker";

/// The most that the rules may write in answering one question.
pub const MAX_OUTPUT_BYTES: usize = 16 * 1024;

#[derive(Debug, Hash, Serialize, Deserialize)]
pub enum Order {
    Load {
        name: String,
        text: String,
    },
    /// A question for `lib/host.pl`, in canonical form.
    Ask(String),
    /// Makes `time_is_up/0` true until the next question.
    Stop,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum WorkerMessage {
    Ready,
    Alive,
    Output(String),
    Note(String),
    Event(String),
    Done { reply: Term, positions: u64 },
    Halted,
}
