//! A small Prolog, which runs the compiled clauses on one board, or on all boards at once.

pub mod arithmetic;
mod bags;
mod board_operations;
mod built_ins;
pub mod bytecode;
pub mod decision;
pub mod flood;
pub mod formula;
pub mod heap;
pub mod machine;
mod memo;
mod number;
mod packing;
mod recording;
pub mod registers;
pub mod tape;
pub mod term;
mod whole_calls;
