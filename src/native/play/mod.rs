//! The game that is built on the machine and the circuit.

mod game;
mod listed;
mod listing;
mod placing;
mod position;
mod rollout;
mod simulation;
mod trial;

pub use game::NativeGame;
pub use position::Position;
