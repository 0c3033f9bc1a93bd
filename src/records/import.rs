//! What a reader makes of a record.

use anyhow::Result;

use crate::game::{Options, Transcript};
use crate::storage::saved_game::SavedGame;
use crate::storage::{Record, Seats};

/// The one game in whose records a forbidden move is a loss, and no slip.
pub(super) const RENJU: &str = "renju";

/// A game from outside.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    pub saved: SavedGame,
    /// What stands for the moves of its record until the rules have read it.
    pub transcript: Option<Transcript>,
}

/// One game of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    /// Its players, event and result, as far as the file tells.
    pub title: String,
    pub import: Result<Import, String>,
}

impl From<SavedGame> for Import {
    fn from(saved: SavedGame) -> Self {
        Self { saved, transcript: None }
    }
}

impl Import {
    pub fn new(record: Record, transcript: Transcript) -> Self {
        let transcript = Transcript { fouls_lose: record.game == RENJU && transcript.text.is_none(), ..transcript };
        Self { saved: record.into(), transcript: Some(transcript) }
    }

    /// It is opened to be looked at, and not for the CPU to go on with.
    pub fn of(game: &str, options: Options, transcript: Transcript) -> Self {
        Self::new(Record::new(game.into(), options, Seats::TWO_PLAYERS), transcript)
    }
}

impl Listed {
    pub(super) fn new(players: [Option<&str>; 2], details: [Option<&str>; 3], import: Result<Import>) -> Self {
        let is_told = |text: &&str| !text.trim_matches(['?', '*', '.', ' ']).is_empty();
        let players = Vec::from_iter(players.into_iter().flatten().filter(is_told)).join(" – ");
        let parts = Vec::from_iter([&*players].into_iter().chain(details.into_iter().flatten()).filter(is_told));
        let title = if parts.is_empty() { "?".into() } else { parts.join(", ") };
        let title = title.chars().filter(|letter| !letter.is_control()).take(120).collect();
        Self { title, import: import.map_err(|error| format!("{error:#}")) }
    }
}

impl From<Import> for Listed {
    fn from(import: Import) -> Self {
        Self { title: String::new(), import: Ok(import) }
    }
}
