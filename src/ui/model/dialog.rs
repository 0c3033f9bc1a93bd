//! The question that is open over the screen.

use crate::platform::files::{documents_folder, is_plain_name};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileTask {
    Open,
    Save,
    /// Saves the game together with its rules.
    HandOut,
    Export,
    Picture,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Dialog {
    Settings,
    Shortcuts,
    /// The path can always be typed, because the system may have no file chooser.
    File {
        task: FileTask,
        path: String,
        /// The system's chooser was asked, and gave no file.
        browsed_in_vain: bool,
    },
    /// Quitting would lose something.
    Quit,
    NewGame {
        title: String,
        is_copy: bool,
        problem: Option<String>,
    },
}

impl Dialog {
    pub fn file(task: FileTask, game: &str) -> Self {
        let folder = documents_folder();
        let game = if is_plain_name(game) { game } else { "game" };
        let extension = match task {
            FileTask::Export => "psq",
            FileTask::Picture => "png",
            _ => "json",
        };
        let path = folder.join(format!("{game}.{extension}"));
        Self::File { task, path: path.display().to_string(), browsed_in_vain: false }
    }
}
