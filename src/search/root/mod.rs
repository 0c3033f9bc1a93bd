//! The first and the last steps of every search of the compiled rules.

pub mod candidates;
mod moves;
mod steps;
mod tactics;

pub use moves::RootMove;
pub use steps::{Root, WHOLE_SHARE, on_compiled_rules};
