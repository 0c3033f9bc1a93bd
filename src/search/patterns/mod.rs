//! Alpha-beta for games that are won by patterns, with the threats on the board and a network to guide it.

mod alpha_beta;
mod endgame;
mod legality;
mod margins;
mod quiescence;
mod root;
mod searcher;
mod support;
mod threads;

pub use legality::{LegalityCache, Reuse};
pub use root::{Deepening, RootSquare};
pub use searcher::{Searcher, Situation};
pub use threads::PatternSearch;
