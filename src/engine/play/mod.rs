//! Playing moves: Scryer's positions, and the compiled rules that are held against them.

mod compiled_game;
mod difference;
mod lockstep;
mod long_game;
mod state;

pub use compiled_game::CompiledGame;
pub use difference::on_difference;
pub use long_game::Replayed;
