//! Training the pattern search's network.

mod fitting;
mod pupil;
mod self_play;
mod trial;

pub use pupil::PatternPupil;
pub use trial::openings;
