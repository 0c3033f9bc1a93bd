//! Where the Scryer machine runs, and how the app talks to it.

#[cfg(not(web))]
mod child;
#[cfg(web)]
mod in_place;
pub mod protocol;
#[cfg(not(web))]
mod serve;
#[cfg(not(web))]
mod stopwatch;
pub mod timing;

#[cfg(web)]
pub use in_place::{Worker, start_early};
#[cfg(not(web))]
pub use {child::Worker, protocol::WORKER_FLAG, serve::serve};
