//! A game in progress, for the window and the terminal alike: seats, turns, history and reloads.
//!
//! Nothing here blocks. Slow work runs as a [`Job`]; the owner calls [`Table::tick`] whenever the
//! waker fires. An answer to a question that no longer stands is dropped with its job.

pub mod analysis;
mod dice;
mod history;
mod live;
mod loading;
mod sides;
mod written;

pub use live::{Event, Table};
#[cfg(web)]
pub use loading::Load;
