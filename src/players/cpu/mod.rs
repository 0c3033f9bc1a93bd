//! The CPU, whichever search plays for it.

mod analysis;
mod handicap;
mod keeper;
mod opponent;
#[cfg(web)]
pub mod portable;
mod record;
mod schooling;
mod shipped_weights;
pub mod swap2;
mod trained;

pub use handicap::Handicap;
pub use keeper::Keeper;
pub use opponent::Cpu;
pub use schooling::Origin;
