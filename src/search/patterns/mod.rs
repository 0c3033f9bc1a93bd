//! The search that plays from a list of winning patterns.

mod alpha_beta;
mod compile;
mod exact;
mod field;
mod forcing;
mod legality;
mod margins;
mod memory;
mod network;
mod root;
mod search;
mod searcher;
mod spots;
mod tables;
#[cfg(test)]
mod tests;
mod threat;
pub mod training;
mod weights;

pub use search::PatternSearch;
pub use weights::Weights;
