//! Other programs as opponents.

pub mod gomocup;
mod program;

pub use program::Outside;
