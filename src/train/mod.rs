//! Fitting a network to a game, from nothing but the search's own games of it.

mod course;
mod patterns;
mod pupil;
mod seeds;
mod tuples;

pub use course::{Course, Length, Milestone, TrainingProgress, Trial};
pub use patterns::openings;
