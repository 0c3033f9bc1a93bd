//! One typed method for each question that the app asks of the rules.

mod blame;
mod client;
mod commentary;
mod cpu;
mod error;
mod graph;
mod handle;
mod idle_clauses;
mod investigate;
mod layout;
mod load;
mod locate;
mod patterns;
mod probes;
mod protocol;
mod query;
mod recipe;
mod second_opinion;
mod session;
mod state;
mod stopwatch;
pub mod worker;

pub use client::is_confined;
pub use commentary::Commentary;
pub use error::{Error, Result};
pub use handle::{Engine, Rules};
pub use patterns::Declined;
pub use query::Answers;
