//! Tic-tac-toe, Caro and games that you invent, with rules and a CPU written in Prolog.
//!
//! This crate is an application. What it promises to keep is the command line and the rule
//! contract, both described in `docs/`, and [`run`].
#![cfg_attr(web, allow(dead_code, unused_imports, reason = "a page has no command line, which uses the rest"))]
#![cfg_attr(web, allow(clippy::arc_with_non_send_sync, reason = "the desktop shares these between threads"))]

mod arena;
#[cfg(not(web))]
mod cli;
mod engine;
mod eval;
mod game;
mod native;
mod platform;
mod players;
mod prolog;
mod records;
mod rules;
mod search;
mod storage;
mod syntax;
mod table;
mod threats;
mod train;
mod ui;
#[cfg(web)]
mod web;
mod workshop;

/// Runs `tictaclog` on the process's arguments. `built_in` holds the name and text of each rule
/// file to fall back on.
pub fn run(built_in: &'static [(&'static str, &'static str)]) -> std::process::ExitCode {
    #[cfg(web)]
    return web::prepare(built_in);
    #[cfg(not(web))]
    match std::env::args_os().nth(1) {
        Some(argument) if argument == engine::WORKER_FLAG => engine::serve(),
        _ => cli::run(built_in),
    }
}

/// What this package's own tests and benchmarks reach into. It may change in any release.
#[cfg(not(web))]
#[doc(hidden)]
pub mod internal {
    pub use crate::arena::*;
    pub use crate::engine::*;
    pub use crate::eval::network::Weights;
    pub use crate::eval::tuples::{Tuple, TupleSearch, TupleWeights};
    pub use crate::eval::{Learnt, WeightsFile};
    pub use crate::game::*;
    pub use crate::native::*;
    pub use crate::platform::process::set_worker_program;
    pub use crate::platform::{Job, Task, Waker, Watch, decode, limit_cores, slow};
    pub use crate::players::*;
    pub use crate::prolog::{FromTerm, Term, ToTerm};
    pub use crate::rules::*;
    pub use crate::search::*;
    pub use crate::storage::*;
    pub use crate::syntax::{Finding, Node, Predicate, Severity, Source};
    pub use crate::table::*;
    pub use crate::ui::{App, Figure, Format, Launch, highlight};
    pub use crate::workshop::*;

    pub mod records {
        pub use crate::records::*;
    }
}
