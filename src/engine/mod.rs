//! One typed method for each question that the app asks of the rules.

mod error;
mod explain;
mod handle;
mod load;
mod minimax;
mod patterns;
mod play;
mod session;
mod worker;

pub use error::{Error, Result};
pub use explain::{Answers, Commentary, Cut, Fate, GoalPlace, Port, PortKind, REPEATS, Reason, SearchTree, TreeNode};
pub use handle::{Engine, Rules};
pub use patterns::Declined;
pub use play::{CompiledGame, Replayed, Walked, on_difference};
#[cfg(web)]
pub use worker::start_early;
#[cfg(not(web))]
pub use worker::{WORKER_FLAG, serve};
