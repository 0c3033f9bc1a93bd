//! The crossing between Rust and Prolog, and the only importer of `scryer_prolog`.

mod arithmetic;
mod convert;
mod convert_layout;
mod grammar;
mod letters;
mod link;
mod machine;
mod sandbox;
mod term;
mod written;

pub use convert::{FromTerm, GivenText, ShapeError, ToTerm};
pub use link::{Module, Program, USUAL_QUESTIONS, link};
pub use machine::{Listener, Machine, Stopped};
pub use sandbox::Sandbox;
pub use term::Term;
pub use written::{term_of, written};
