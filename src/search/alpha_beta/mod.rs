//! Alpha-beta over the compiled rules, for a game that has an evaluation: its own, or one that was learnt.

mod deepening;
mod negamax;
mod steps;

pub use negamax::Negamax;
pub use steps::{AlphaBeta, Judge};
