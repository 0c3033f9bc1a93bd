//! A game as it is saved: data only, with the game named and never pointed to.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::psq;
use crate::engine::Options;
use crate::game::{Move, Player};
use crate::rules::read_text;

/// Of games, settings, scores and drafts alike. See docs/files.md before changing it.
pub const FORMAT_VERSION: u64 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Human,
    Cpu,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats {
    pub x: Seat,
    pub o: Seat,
}

impl Seats {
    pub const AS_X: Self = Self { x: Seat::Human, o: Seat::Cpu };
    pub const AS_O: Self = Self { x: Seat::Cpu, o: Seat::Human };
    pub const TWO_PLAYERS: Self = Self { x: Seat::Human, o: Seat::Human };
    pub const WATCH: Self = Self { x: Seat::Cpu, o: Seat::Cpu };

    pub fn of(self, player: Player) -> Seat {
        [self.x, self.o][player.index()]
    }

    pub fn swapped(self) -> Self {
        Self { x: self.o, o: self.x }
    }

    /// The one person at the table, in a game against the CPU.
    pub fn lone_human(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.of(player) == Seat::Human && self.x != self.o)
    }
}

/// The column of the score that a finished game went to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tally {
    /// The person against the CPU, or else X.
    First,
    Draw,
    Second,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub game: String,
    #[serde(default)]
    pub options: Options,
    /// The fingerprint of the rules that the moves were played under.
    #[serde(default)]
    pub rules: Option<String>,
    pub seats: Seats,
    pub moves: Vec<Move>,
    /// How many of the last moves are undone.
    #[serde(default)]
    pub undone: usize,
    #[serde(default)]
    pub counted: Option<Tally>,
}

impl Record {
    pub fn new(game: String, options: Options, seats: Seats) -> Self {
        Self { game, options, rules: None, seats, moves: vec![], undone: 0, counted: None }
    }

    /// Reads a saved game, or a Piskvork file as a game of `psq_game`, since those name no rule.
    pub fn read(path: &Path, psq_game: &str) -> Result<Self> {
        let read = || {
            let text = read_text(path)?;
            if psq::is_psq(&text) { psq::read(&text, psq_game) } else { from_json(&text) }
        };
        read().with_context(|| path.display().to_string())
    }
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    tictaclog: u64,
    #[serde(flatten)]
    content: &'a T,
}

pub fn to_json<T: Serialize>(content: &T) -> Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { tictaclog: FORMAT_VERSION, content })? + "\n")
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut json: serde_json::Value = serde_json::from_str(text).context("it is damaged, or not a tictaclog file")?;
    match json.as_object_mut().and_then(|fields| fields.remove("tictaclog")).and_then(|version| version.as_u64()) {
        Some(1..=FORMAT_VERSION) => serde_json::from_value(json)
            // Only an error from the text has a line.
            .map_err(|error| serde_json::from_str::<T>(text).err().unwrap_or(error))
            .context("it is damaged"),
        Some(newer @ 1..) => {
            bail!("a newer tictaclog wrote it, in format {newer}; this one reads format {FORMAT_VERSION}")
        }
        _ => bail!("it is not a tictaclog file"),
    }
}
