//! The window, and the only importer of egui. Screens draw the model, and the shell applies their actions.

#[macro_use]
mod text;

mod cause;
mod model;
mod parts;
mod screens;
mod shell;

pub use model::Launch;
pub use parts::figure::{Figure, Format};
pub use screens::highlight;
#[cfg(not(web))]
pub use shell::{App, run};
#[cfg(web)]
pub use shell::{open, show};
