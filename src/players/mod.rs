//! Whoever chooses moves, and the one loop that plays a game between them.

mod analysis;
pub mod balance;
mod compiled;
mod cpu;
mod every_defence;
mod fallible;
pub mod gomocup;
mod kinds;
pub mod matches;
mod method;
mod outside;
mod player;
mod playout;
#[cfg(web)]
pub mod portable;
mod record;
mod replay;
pub mod requests;
pub mod sprt;
mod suitability;
pub mod trained;

pub use compiled::Compiled;
pub use cpu::Cpu;
pub use fallible::Temper;
pub use kinds::{Minimax, Opening, Random, Thinker};
pub use method::Method;
pub use outside::Outside;
pub use player::{Player, Thought};
pub use playout::{Playout, Turn};
