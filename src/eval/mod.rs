//! How good a position is, and which of its moves look best, where a search looks no further.

mod evaluator;
mod heuristic;
pub mod network;
mod rollouts;

pub use evaluator::{Evaluator, LEAD, PRIOR_UNIT, Prior, expected_points};
pub use heuristic::{Heuristic, material_gain, rank_priors};
pub use rollouts::Rollouts;
