//! The window, and the only importer of egui. Screens draw the model, and the shell applies their actions.

#[macro_use]
mod text;

mod model;
mod parts;
mod screens;
mod shell;

pub use model::Launch;
pub use parts::figure::{Figure, Format};
pub use screens::highlight;
pub use shell::{App, run};
