//! How good a position is, and which of its moves look best, where a search looks no further.

mod evaluator;
mod heuristic;
mod lead;
pub mod network;
mod rollouts;
pub mod tuples;
mod weights_file;

pub use evaluator::{Evaluator, LEAD, PRIOR_UNIT, Prior, chance, expected_points};
pub use heuristic::{Heuristic, material_gain, rank_priors};
pub use lead::Lead;
pub use rollouts::Rollouts;
pub use weights_file::{Learnt, WeightsFile};
