//! What the machine remembers of calls.

use rustc_hash::{FxHashMap, FxHashSet};

use super::term::Tagged;

/// In words.
pub const LONGEST_KEY: usize = 8;

/// A call's procedure, and then every word of its arguments. No such word is 0, which fills the rest.
pub type CallKey = [u64; LONGEST_KEY];

/// Places in a [`Memo`]. Of a call without variables, only their number counts.
#[derive(Debug, Clone, Copy)]
pub struct Answers {
    pub first: u32,
    pub end: u32,
}

/// The answers of calls with small arguments. `None` is a call that must be run each time.
#[derive(Debug, Clone, Default)]
pub struct Memo {
    pub lasting: FxHashMap<CallKey, Option<Answers>>,
    /// Of calls on the board, until that changes.
    pub recent: Vec<(CallKey, Option<Answers>)>,
    /// The values of each answer's variables, packed, and where they start.
    pub words: Vec<Tagged>,
    pub starts: Vec<u32>,
    /// The procedures that have had too many answers, or took too long to find them all.
    pub endless: FxHashSet<usize>,
}
