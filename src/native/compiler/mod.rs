//! From a rule file's clauses to bytecode.

mod closures;
mod goals;
mod grammar;
pub mod hooks;
mod procedures;
mod templates;

#[cfg(test)]
pub use procedures::Compiler;
pub use procedures::{Tables, Unsupported};
