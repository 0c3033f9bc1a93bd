//! What is kept on disk: games, settings, scores and backups.

pub mod backups;
mod changes;
pub mod claim;
pub mod friend;
pub mod json;
pub mod psq;
mod record;
pub mod saved_game;
pub mod scores;
pub mod settings;
mod slot;
pub mod store;

pub use changes::Changes;
pub use json::to_json;
pub use record::{Correspondence, Record, Seat, Seats, Tally};
