//! Judging a game by playing it many times.

mod games;
mod pacer;
mod plan;
mod progress;
mod report;
mod sweep;
mod task;

pub use plan::{LONGEST_GAME, MOVE_TIME, Pace, RANDOM_MOVES, Study, Sweep};
pub use progress::Progress;
pub use report::{Remark, Report, Rung, SweepResults};
