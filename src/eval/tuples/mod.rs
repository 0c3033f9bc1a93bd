//! The n-tuple network, which judges a position of any game by the contents of small groups of cells.

mod accumulator;
mod network;
pub mod weights;

pub use accumulator::TupleAccumulator;
pub use network::{Membership, TupleNetwork, memberships};
pub use weights::{Tuple, TupleSearch, TupleWeights};
