//! Errands to the system's own file chooser and file manager.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::game::Cancel;
use crate::platform::work::{Bug, Task};

pub struct ChooseFile {
    pub to_open: bool,
    pub suggested: PathBuf,
}

impl Task for ChooseFile {
    type Reply = Option<PathBuf>;
    type Error = Bug;

    fn run(self, _: &Cancel) -> Result<Option<PathBuf>, Bug> {
        let dialog = rfd::AsyncFileDialog::new()
            .add_filter(
                "tictaclog",
                &["json", "psq", "sgf", "hsgf", "ggf", "pgn", "pdn", "fen", "txt", "pl", "svg", "png", "tictaclog"],
            )
            .set_directory(self.suggested.parent().unwrap_or(&self.suggested));
        let chosen = if self.to_open {
            pollster::block_on(dialog.pick_file())
        } else {
            let name = self.suggested.file_name().unwrap_or_default().to_string_lossy();
            pollster::block_on(dialog.set_file_name(name).save_file())
        };
        Ok(chosen.map(|file| file.path().to_owned()))
    }
}

/// Gives the folder back if nothing showed it.
pub struct ShowFolder(pub PathBuf);

impl Task for ShowFolder {
    type Reply = Option<PathBuf>;
    type Error = Bug;

    fn run(self, _: &Cancel) -> Result<Option<PathBuf>, Bug> {
        let program = match std::env::consts::OS {
            "windows" => "explorer",
            "macos" => "open",
            _ => "xdg-open",
        };
        let status = std::path::absolute(&self.0)
            .and_then(|folder| Command::new(program).arg(folder).stdin(Stdio::null()).status());
        // Explorer reports failure even when it succeeds.
        Ok((!status.is_ok_and(|status| status.success() || cfg!(windows))).then_some(self.0))
    }
}
