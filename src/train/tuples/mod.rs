//! Training an n-tuple network, for any game that compiles.

mod fitting;
mod geometry;
mod pupil;
mod self_play;
mod shape;
mod survey;

pub use pupil::TuplePupil;
