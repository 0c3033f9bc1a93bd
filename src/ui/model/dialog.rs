//! The question that is open over the screen.

use crate::platform::files::{documents_folder, is_plain_name};
use crate::workshop::archive;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileTask {
    Open,
    Save,
    /// Saves the game together with its rules.
    HandOut,
    /// In the format that has this extension.
    Export(&'static str),
    Picture,
    /// Saves all that the user has made.
    Archive,
    Restore,
}

impl FileTask {
    pub fn opens(self) -> bool {
        matches!(self, Self::Open | Self::Restore)
    }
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
    ResetScore,
    /// Among the games of a file.
    ChooseGame {
        filter: String,
    },
    Backups {
        /// The place of the text that is shown.
        reading: Option<usize>,
    },
    Title {
        titled: Titled,
        title: String,
        problem: Option<String>,
    },
}

/// The game that a title is asked for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Titled {
    Empty,
    /// Of the one in the editor.
    Copy,
    Existing(String),
}

impl Dialog {
    pub fn new_game(titled: Titled) -> Self {
        Self::Title { titled, title: String::new(), problem: None }
    }

    pub fn file(task: FileTask, game: &str) -> Self {
        let folder = documents_folder();
        let game = if is_plain_name(game) { game } else { "game" };
        let path = folder.join(match task {
            FileTask::Export(extension) => format!("{game}.{extension}"),
            FileTask::Picture => format!("{game}.png"),
            FileTask::Archive | FileTask::Restore => format!("everything.{}", archive::EXTENSION),
            _ => format!("{game}.json"),
        });
        Self::File { task, path: path.display().to_string(), browsed_in_vain: false }
    }
}
