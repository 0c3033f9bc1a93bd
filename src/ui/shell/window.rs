//! The app in a window of the desktop.

use std::sync::Arc;

use eframe::egui;

use super::App;
use crate::storage::store::Store;
use crate::ui::model::Launch;

pub fn run(launch: Launch) -> eframe::Result {
    let size = Store::peek_at_settings(&launch.data_folder)
        .window_size
        .map_or([1080.0, 720.0], |[width, height]| [width.clamp(640, 8192).into(), height.clamp(480, 8192).into()]);
    let mut viewport = egui::ViewportBuilder::default()
        .with_app_id("tictaclog")
        .with_inner_size(size)
        .with_clamp_size_to_monitor_size(true)
        .with_min_inner_size([640.0, 480.0]);
    viewport.icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png")).ok().map(Arc::new);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("tictaclog", options, Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, launch)))))
}
