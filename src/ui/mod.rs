//! The window, and the only importer of egui. Screens draw the app's state and return actions.

#[macro_use]
mod text;

mod about;
mod action;
mod app;
mod board;
mod dialogs;
mod header;
mod home;
mod icons;
mod keys;
mod marks;
mod notices;
mod play;
mod rules;
mod sound;
mod theme;
mod widgets;
mod workshop;

use std::path::PathBuf;
use std::sync::Arc;

pub use app::App;
use eframe::egui;
pub use workshop::highlight;

use crate::engine::Options;
use crate::game::Level;
use crate::rules::{GameId, Library};
use crate::search::Search;

/// What the window starts with. A choice left out is the one that was saved.
pub struct Launch {
    pub library: Library,
    pub data_folder: PathBuf,
    pub game: Option<(GameId, Options)>,
    /// A saved game to open.
    pub file: Option<PathBuf>,
    pub level: Option<Level>,
    pub time_ms: Option<u32>,
    pub search: Option<Search>,
    pub seed: u64,
    pub system_language: Option<String>,
}

pub fn run(launch: Launch) -> eframe::Result {
    let mut viewport = egui::ViewportBuilder::default()
        .with_app_id("tictaclog")
        .with_inner_size([1080.0, 720.0])
        .with_min_inner_size([640.0, 480.0]);
    viewport.icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).ok().map(Arc::new);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("tictaclog", options, Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, launch)))))
}
