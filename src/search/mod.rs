//! The searches. They only propose: Scryer lists, applies and judges every move that is played.

mod advised;
mod choice;
mod interface;
pub mod mcts;
mod minimax;
pub mod patterns;
mod root;
mod score;
mod solver;

pub use choice::Searches;
pub use interface::{Findings, Method, Search, SearchRequest, WIDE_POSITION};
pub use mcts::Mcts;
pub use patterns::PatternSearch;
