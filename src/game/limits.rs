//! How long a search may go on, and what it did.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Level, Luck, Move};

/// With more legal moves than this, even listing them takes a time that matters.
pub const MANY_MOVES: usize = 1000;
/// Of a game that is saved, opened or pasted.
pub const MAX_MOVES: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SearchKind {
    /// prolog/minimax.pl
    Prolog,
    /// A native search, on the compiled rules
    Compiled,
}

/// How the CPU plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Strength {
    pub level: Level,
    pub time: Duration,
    /// `None` leaves the choice to the game's size.
    pub search: Option<SearchKind>,
}

impl Strength {
    pub fn limits(self, seed: u64) -> Limits {
        Limits::new(self.level, self.time, seed)
    }

    /// Hints and analysis ignore the level.
    pub fn at_its_best(self) -> Self {
        Self { level: Level::Max, ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub level: Level,
    pub time: Duration,
    /// Decides between equally good moves.
    pub seed: u64,
    /// Stops a native search as time does, but at the same point on any machine.
    pub positions: Option<u64>,
    /// An analysis need confirm its claims only about this move and the best. The others become guesses.
    pub focus: Option<Move>,
}

impl Limits {
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    pub fn new(level: Level, time: Duration, seed: u64) -> Self {
        Self { level, time, seed, positions: None, focus: None }
    }

    /// For a position in which chance chooses.
    pub fn luck(self) -> Luck {
        fastrand::Rng::with_seed(self.seed).u32(..)
    }
}

/// What a search did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Effort {
    pub depth: u32,
    pub positions: u64,
    pub time: Duration,
    /// A win or a loss of up to this many plies takes exactly that long. A longer one may come sooner.
    pub exact_plies: u32,
}

/// Lets one thread end another's question.
#[derive(Debug, Clone, Default)]
pub struct Cancel {
    is_set: Arc<AtomicBool>,
    /// For a Web Worker, which shares no memory with whoever cancels.
    ask: Option<fn() -> bool>,
}

impl Cancel {
    #[cfg(web)]
    pub fn asking(ask: fn() -> bool) -> Self {
        Self { ask: Some(ask), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.is_set.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_set.load(Ordering::Relaxed) || self.ask.is_some_and(|ask| ask())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    BestMove,
    EveryValue,
    /// The few moves that a person might consider, for a named level to choose among.
    Candidates,
}
