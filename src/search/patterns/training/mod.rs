//! Fitting the network to a game, from nothing but the search's own games of it.

mod course;
mod fitting;
mod self_play;

pub use course::{Length, Progress, duel, openings, train};
