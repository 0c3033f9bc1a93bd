//! The game that is built on the machine and the circuit.

mod game;
mod listed;
mod listing;
mod path;
mod placing;
mod position;
mod repetition;
mod rollout;
mod simulation;
mod trial;

pub use game::NativeGame;
pub use position::Position;
