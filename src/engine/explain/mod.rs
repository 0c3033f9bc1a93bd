//! What the rules and `minimax.pl` can tell a person: queries, traces, reasons and the search tree.

mod cell_names;
mod commentary;
mod goal;
mod ports;
mod probes;
mod query;
mod search_tree;
mod why;

pub use commentary::{Commentary, REPEATS};
pub use ports::{GoalPlace, Port, PortKind};
pub use query::Answers;
pub use search_tree::{Cut, Fate, SearchTree, TreeNode};
pub use why::Reason;
