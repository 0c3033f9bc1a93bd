//! The search for any game that compiles: Monte Carlo tree search, after the solver where that may finish.

mod impression;
mod steps;
mod survey;
mod tree;

pub use steps::{Mcts, try_to_solve};
