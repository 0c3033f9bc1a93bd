//! One typed method for each question that the app asks of the rules.

mod blame;
mod client;
mod commentary;
mod cpu;
mod error;
mod goal;
mod graph;
mod handle;
mod idle_clauses;
mod investigate;
mod layout;
mod load;
mod locate;
mod patterns;
mod ports;
mod probes;
mod protocol;
mod query;
mod recipe;
mod search_tree;
mod second_opinion;
mod session;
mod state;
mod stopwatch;
mod why;
pub mod worker;

pub use client::is_confined;
pub use commentary::Commentary;
pub use error::{Error, Result};
pub use handle::{Engine, Rules};
pub use patterns::Declined;
pub use ports::{Port, PortKind, Spot};
pub use query::Answers;
pub use search_tree::{Cut, Fate, SearchTree, TreeNode};
pub use why::Reason;
