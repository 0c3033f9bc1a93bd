//! The list of keyboard shortcuts.

use eframe::egui::{self, Ui};

use crate::ui::parts::theme::bold;

pub fn list(ui: &mut Ui) {
    let shortcuts = [
        (t!("key-arrows"), t!("key-play")),
        ("1–9, 0".into(), t!("key-level")),
        ("N".into(), t!("new-game")),
        ("Ctrl+Z, Ctrl+Y".into(), t!("key-undo-redo")),
        (t!("key-pages"), t!("key-history")),
        ("H".into(), t!("hint")),
        ("A".into(), t!("analysis")),
        ("R".into(), t!("review")),
        ("M".into(), t!("move-numbers")),
        ("X".into(), t!("key-mark")),
        ("Backspace".into(), t!("take-step-back")),
        ("F".into(), t!("flip")),
        ("P".into(), t!("pause")),
        ("Ctrl+C, Ctrl+V".into(), t!("key-clipboard")),
        ("Ctrl+O, Ctrl+S".into(), t!("key-files")),
        ("Ctrl+1–5".into(), t!("key-screens")),
        ("Tab, Esc".into(), t!("key-focus")),
        ("Ctrl+F, Ctrl+/".into(), t!("key-editing")),
        ("Ctrl+Space, F12".into(), t!("key-names")),
        #[cfg(not(web))]
        ("F5".into(), t!("key-reload")),
        ("Ctrl+M".into(), t!("mute")),
        ("Ctrl+,".into(), t!("settings")),
        ("Ctrl+K".into(), t!("share")),
        #[cfg(not(web))]
        ("Ctrl+Q".into(), t!("key-quit")),
    ];
    let widest = (ui.available_width() - 12.0) / 2.0;
    egui::Grid::new("shortcuts").spacing([12.0, 6.0]).min_row_height(18.0).max_col_width(widest).show(ui, |ui| {
        for (keys, meaning) in shortcuts {
            let is_mac = ui.ctx().os().is_mac();
            ui.label(egui::RichText::new(if is_mac { keys.replace("Ctrl", "Cmd") } else { keys }).font(bold(13.0)));
            ui.label(meaning);
            ui.end_row();
        }
    });
}
