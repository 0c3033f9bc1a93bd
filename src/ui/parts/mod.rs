//! What the screens draw with. None of it knows the model.

pub mod board;
pub mod chart;
pub mod dice;
pub mod figure;
mod figurines;
pub mod grid;
mod ground;
pub mod icons;
pub mod marks;
pub mod picture;
#[cfg(not(web))]
mod png;
pub mod theme;
pub mod widgets;
