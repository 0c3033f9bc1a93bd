//! A puzzle that is being solved.

use crate::game::Move;
use crate::platform::Instant;
use crate::players::puzzles::Puzzle;

pub struct Solving {
    pub puzzle: Puzzle,
    /// The last move that was tried here does not win in time.
    pub miss: Option<Move>,
    /// When the defence is played.
    pub(super) due: Option<Instant>,
}
