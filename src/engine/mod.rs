//! One typed method for each question that the app asks of the rules.

mod blame;
mod cell_names;
#[cfg(not(web))]
mod child;
mod client;
mod commentary;
mod cpu;
mod difference;
mod error;
mod goal;
mod graph;
mod handle;
mod idle_clauses;
#[cfg(web)]
mod in_place;
mod investigate;
mod layout;
mod load;
mod locate;
mod long_game;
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
#[cfg(not(web))]
mod stopwatch;
mod suspect;
mod why;
#[cfg(not(web))]
pub mod worker;

#[cfg(not(web))]
use child as prolog_host;
pub use commentary::Commentary;
pub use difference::on_difference;
pub use error::{Error, Result};
pub use handle::{Engine, Rules};
#[cfg(web)]
use in_place as prolog_host;
pub use patterns::Declined;
pub use ports::{Port, PortKind, Spot};
use prolog_host::Worker;
pub use query::Answers;
pub use search_tree::{Cut, Fate, SearchTree, TreeNode};
pub use why::Reason;
