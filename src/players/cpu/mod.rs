//! The CPU, whichever search plays for it.

mod analysis;
mod handicap;
mod opponent;
#[cfg(web)]
pub mod portable;
mod record;
pub mod swap2;
pub mod trained;

pub use handicap::Handicap;
pub use opponent::Cpu;
