//! The crossing between Rust and Prolog, and the only importer of `scryer_prolog`.

mod convert;
mod goals;
mod link;
mod machine;
mod term;

pub use convert::{FromTerm, ShapeError, Text, ToTerm};
pub use link::{Module, Program, USUAL_QUESTIONS, goal_of, link, term_of};
pub use machine::{Listener, Machine, Stopped};
pub use term::Term;
