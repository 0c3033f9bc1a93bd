//! Writing games: drafts, checks, verdicts and the shelf.

pub mod archive;
pub mod check;
pub mod cost;
pub mod draft;
pub mod editing;
pub mod grading;
pub mod handout;
pub mod link;
pub mod options;
mod oversights;
pub mod replaced;
pub mod shelf;
pub mod training;
pub mod trial;
pub mod verdict;
