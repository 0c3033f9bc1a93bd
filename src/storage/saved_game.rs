//! A game in a file that the user names.

use std::path::Path;

use anyhow::{Context, Result};

use super::json::from_json;
use super::psq;
use super::record::Record;
use crate::platform::files::read_text;

impl Record {
    /// Reads a saved game, or a Piskvork file as a game of `psq_game`, since those name no rule.
    pub fn read(path: &Path, psq_game: &str) -> Result<Self> {
        let read = || {
            let text = read_text(path)?;
            if psq::is_psq(&text) { psq::read(&text, psq_game) } else { from_json(&text) }
        };
        read().with_context(|| path.display().to_string())
    }
}
