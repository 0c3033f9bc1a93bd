//! A rule file as a fast game, with no Rust for any one game. docs/architecture.md explains how.

mod arithmetic;
mod backwards;
mod board_operations;
mod built_ins;
mod circuit;
mod compiler;
mod directives;
mod flood;
mod formula;
mod game;
mod heap;
mod machine;
mod network;
mod number;
mod one_move;
mod packing;
mod placing;
mod playing;
mod position;
mod program;
mod rules;
mod term;
mod whole_calls;

pub use backwards::Backwards;
pub use compiler::Unsupported;
pub use game::NativeGame;
pub use position::Position;
