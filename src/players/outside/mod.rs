//! Other programs as opponents.

pub mod gomocup;
pub mod gtp;
mod program;

pub use gtp::GtpEngine;
pub use program::Outside;
