//! One typed method for each question that the app asks of the rules.

mod blame;
mod client;
mod cpu;
mod error;
mod graph;
mod handle;
mod idle_clauses;
mod load;
mod patterns;
mod protocol;
mod query;
mod recipe;
mod session;
mod state;
pub mod worker;

pub use client::is_confined;
pub use error::{Error, Result};
pub use handle::{Engine, Rules};
pub use query::Answers;
