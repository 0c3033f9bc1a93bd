//! The searches. They only propose: Scryer lists, applies and judges every move that is played.

mod alpha_beta;
mod choice;
mod general;
mod interface;
mod mcts;
mod minimax;
pub mod patterns;
mod root;
mod score;
mod solver;
mod transposition;

pub use alpha_beta::Negamax;
pub use choice::Searches;
pub use general::GeneralSearches;
pub use interface::{Findings, Method, Search, SearchRequest, WIDE_POSITION};
pub use mcts::Mcts;
pub use patterns::PatternSearch;
pub use solver::Budget;
pub use solver::forcing::{Forcing, Spent};
pub use transposition::TranspositionTable;
