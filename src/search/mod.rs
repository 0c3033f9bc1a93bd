//! Native searches. They only propose: Prolog lists, applies and judges every move that is played.

mod patterns;

pub use patterns::{Aim, PatternSearch};
