//! The exact solver: the value of every move under perfect play, and how soon the game then ends.

mod alpha_beta;
pub mod forcing;
mod retrograde;
mod solvable;

pub use alpha_beta::solve;
pub use retrograde::solve_backwards;
pub use solvable::{Budget, Solvable};
