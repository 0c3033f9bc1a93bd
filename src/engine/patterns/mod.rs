//! The ways to win, from running `win/2` backwards.

pub mod idle_clauses;
mod listing;
mod trials;

pub use listing::{Declined, hand_back, list, wins};
