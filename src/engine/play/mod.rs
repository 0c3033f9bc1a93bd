//! Playing moves: Scryer's positions, and the compiled rules that are held against them.

mod compiled_game;
mod difference;
mod lockstep;
mod setup;
mod state;
mod walk;

pub use compiled_game::CompiledGame;
pub use difference::on_difference;
pub use walk::{Replayed, Walked};
