//! The small neural network that judges a position of winning patterns.

mod accumulator;
#[cfg(test)]
mod tests;
pub mod weights;

pub use accumulator::{Accumulators, Network};
pub use weights::Weights;
