//! The window, and the only importer of egui. Screens draw the model, and the shell applies their actions.

#[macro_use]
mod text;

mod model;
mod parts;
mod screens;
mod shell;

use std::sync::Arc;

use eframe::egui;
pub use model::Launch;
pub use screens::highlight;
pub use shell::App;

pub fn run(launch: Launch) -> eframe::Result {
    let mut viewport = egui::ViewportBuilder::default()
        .with_app_id("tictaclog")
        .with_inner_size([1080.0, 720.0])
        .with_min_inner_size([640.0, 480.0]);
    viewport.icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).ok().map(Arc::new);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("tictaclog", options, Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, launch)))))
}
