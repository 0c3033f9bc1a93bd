//! Fitting a network to a game, from nothing but the search's own games of it.

mod course;
mod fitting;
mod self_play;
mod trial;

pub use course::{Length, TrainingProgress, train};
pub use trial::{duel, openings};
