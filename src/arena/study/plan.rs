//! What a study is asked to do.

use std::sync::Arc;
use std::time::Duration;

use super::progress::Progress;
use crate::arena::matches::Entrant;
use crate::game::{OptionValue, Strength};
use crate::players::Cpu;

/// A game that has not ended after this many moves is cut short.
pub const LONGEST_GAME: usize = 1000;
/// The CPU's time for a move, unless another is asked for.
pub const MOVE_TIME: Duration = Duration::from_millis(50);
/// One, because a random reply would decide many small games by itself.
pub const RANDOM_MOVES: usize = 1;

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Study {
    /// The random player needs neither its patterns nor its `minimax.pl`.
    pub cpu: Cpu,
    /// Takes both seats.
    pub player: Entrant,
    /// `None` plays a usual number, or fewer if they are slow.
    pub games: Option<u64>,
    /// How many moves at the start of each game are chosen at random.
    pub random_moves: usize,
    /// The time and the search of the levels that are compared.
    pub strength: Strength,
    pub pace: Pace,
    /// A sweep compares no levels.
    pub sweep: Option<Sweep>,
    pub seed: u64,
    #[cfg_attr(web, serde(skip))]
    pub progress: Arc<Progress>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Pace {
    /// The player has its time for a move.
    Fixed,
    /// It has less, if the usual number of games would not end in time.
    Fitted,
}

/// An option of the game, and the values at which to study it.
#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Sweep {
    pub option: String,
    pub values: Vec<OptionValue>,
}
