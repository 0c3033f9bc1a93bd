//! Writing games: drafts, checks, verdicts, studies and the shelf.

pub mod archive;
pub mod check;
pub mod draft;
pub mod editing;
pub mod grading;
pub mod handout;
mod oversights;
pub mod replaced;
pub mod shelf;
pub mod statistics;
pub mod study;
pub mod trial;
pub mod verdict;
