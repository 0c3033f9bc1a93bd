//! A game that the user brings: in a file, or as pasted moves.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::json::from_json;
use super::psq;
use super::record::Record;
use crate::game::Move;
use crate::platform::files::{is_rule_file, read_text};

const MAX_MOVES: usize = 20_000;

impl Record {
    /// Reads a saved game, or a Piskvork file as a game of `psq_game`, since those name no rule.
    pub fn read(path: &Path, psq_game: &str) -> Result<Self> {
        let read = || {
            let text = read_text(path)?;
            if psq::is_psq(&text) {
                return psq::read(&text, psq_game)?.within_limit();
            }
            if !text.trim_start().starts_with('{') {
                ensure!(
                    !is_rule_file(path),
                    "it is a rule file, not a saved game; play it with `tictaclog --game FILE.pl`"
                );
                ensure!(!text.trim().is_empty(), "it is empty");
                anyhow::bail!("it is neither a game that tictaclog saved nor a .psq file");
            }
            from_json::<Self>(&text)?.within_limit()
        };
        read().with_context(|| path.display().to_string())
    }

    /// A game like this one, with the moves of `text`.
    pub fn with_moves(&self, text: &str) -> Result<Self> {
        let moves = Move::parse_list(text)?;
        ensure!(!moves.is_empty(), "the text has no moves");
        Self { moves, ..Self::new(self.game.clone(), self.options.clone(), self.seats) }.within_limit()
    }

    fn within_limit(self) -> Result<Self> {
        ensure!(self.moves.len() <= MAX_MOVES, "it has {} moves, and the limit is {MAX_MOVES}", self.moves.len());
        Ok(self)
    }
}
