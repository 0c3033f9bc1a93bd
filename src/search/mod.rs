//! Native searches. They only propose: Prolog lists, applies and judges every move that is played.

pub mod general;
mod patterns;

pub use patterns::{PatternSearch, Weights, training};
