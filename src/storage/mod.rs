//! What is kept on disk: games, settings and scores.

pub mod json;
pub mod psq;
mod record;
pub mod saved_game;
pub mod settings;
pub mod store;

pub use json::to_json;
pub use record::{Record, Seat, Seats, Tally};
