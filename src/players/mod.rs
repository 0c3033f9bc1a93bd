//! Whoever chooses moves, and the one loop that plays a game between them.

pub mod cpu;
mod kinds;
pub mod outside;
mod pending;
mod player;
mod playout;
mod proof;
pub mod puzzles;
pub mod requests;
pub mod review;

pub use cpu::{Cpu, Handicap};
pub use kinds::{Minimax, Opening, Random, Thinker};
pub use outside::{GtpEngine, Outside};
pub use pending::Pending;
pub use player::{Player, Thought};
pub use playout::{Playout, Turn};
