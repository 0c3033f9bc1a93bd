//! Tic-tac-toe, Caro and games that you invent, with rules and a CPU written in Prolog.
//!
//! This crate is an application. What it promises to keep is the command line and the rule
//! contract, both described in `docs/`, and [`run`].

mod cli;
mod engine;
mod files;
mod game;
mod prolog;
mod rules;
mod search;
mod table;
mod ui;

/// Runs `tictaclog` on the process's arguments. `built_in` holds the name and text of each rule
/// file to fall back on.
pub fn run(built_in: &'static [(&'static str, &'static str)]) -> std::process::ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == engine::worker::WORKER_FLAG) {
        return engine::worker::serve();
    }
    cli::run(built_in)
}

/// What this package's own tests and benchmarks reach into. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::engine::*;
    pub use crate::game::*;
    pub use crate::prolog::{FromTerm, Term, ToTerm};
    pub use crate::rules::*;
    pub use crate::search::*;
    pub use crate::table::*;
    pub use crate::ui::{App, Launch, highlight};
}
