//! Answering the hooks from decision graphs, which grow as they are asked. `vm/tape.rs` has the idea.

mod found;
mod lease;
mod recall;
mod running;
mod walking;

pub use found::{Found, Wanted};
pub use lease::{Lease, Stock};
pub use walking::Graphs;
