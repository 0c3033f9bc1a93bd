//! Writing games: drafts, checks, verdicts and the shelf.

pub mod check;
pub mod draft;
pub mod shelf;
pub mod verdict;
