//! A rule file as a fast game, with no Rust for any one game. docs/architecture.md explains how.

mod backwards;
mod circuit;
mod compiler;
mod graph;
mod play;
#[cfg(test)]
mod tests;
mod vm;

pub use backwards::Backwards;
pub use compiler::{Tables, Unsupported};
pub use play::{NativeGame, Position};
