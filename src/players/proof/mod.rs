//! Confirming what a compiled search claims, before it is called proved.

mod every_defence;
mod replay;

pub use replay::confirm;
