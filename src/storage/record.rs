//! A game as it is saved: data only, with the game named and never pointed to.

use serde::{Deserialize, Serialize};

use crate::engine::Walked;
use crate::game::swap2::{self, Choice};
use crate::game::{Cause, Luck, Move, Options, Outcome, Ruling, Setup, Side, Transcript};
use crate::rules::fingerprint;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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

    pub fn of(self, player: Side) -> Seat {
        [self.x, self.o][player]
    }

    pub fn swapped(self) -> Self {
        Self { x: self.o, o: self.x }
    }

    /// The one person at the table, in a game against the CPU.
    pub fn lone_human(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&player| self.of(player) == Seat::Human && self.x != self.o)
    }
}

/// Of a game by link.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correspondence {
    /// The same in both players' copies.
    pub id: u32,
    /// That of whoever keeps this copy, or has sent it.
    pub side: Side,
    /// Of the site that the friend's last link led to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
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

/// An [`Outcome`], as a file writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedOutcome {
    Ongoing,
    X,
    O,
    Draw,
}

impl From<Outcome> for SavedOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Ongoing => Self::Ongoing,
            Outcome::Won(winner) => [Self::X, Self::O][winner],
            Outcome::Draw => Self::Draw,
        }
    }
}

impl From<SavedOutcome> for Outcome {
    fn from(saved: SavedOutcome) -> Self {
        match saved {
            SavedOutcome::Ongoing => Self::Ongoing,
            SavedOutcome::X => Self::Won(Side::Cross),
            SavedOutcome::O => Self::Won(Side::Nought),
            SavedOutcome::Draw => Self::Draw,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Record {
    pub game: String,
    #[serde(default)]
    pub options: Options,
    /// The fingerprint of the rules that the moves were played under.
    #[serde(default)]
    pub rules: Option<String>,
    pub seats: Seats,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Setup>,
    /// In plain notation.
    pub moves: Vec<Move>,
    /// How another program's record says that the game ended, where the board does not tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ruling: Option<Ruling>,
    /// How many of the last moves are undone.
    #[serde(default)]
    pub undone: usize,
    #[serde(default)]
    pub counted: Option<Tally>,
    /// What all the moves came to under those rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<SavedOutcome>,
    /// The seats when the game last ended, if they have been changed since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended_with: Option<Seats>,
    /// The ending that was counted has been undone, and the game has gone on another way.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub played_on: bool,
    /// How many moves the CPU makes before the person's first, where X does not simply start with one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cpu_opening: Option<usize>,
    /// What was chosen under Swap2. `seats` are as it left them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swap2: Vec<Choice>,
    /// X is the second of the two players that a `.psq` file lists.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub second_started: bool,
    /// The draw behind each outcome of chance so far. It outlasts an undo, which is therefore no second roll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub luck: Vec<Luck>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub friend: Option<Correspondence>,
    /// It is not kept once it leaves the table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_puzzle: bool,
}

impl Serialize for Record {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// A game keeps the options that were the defaults when it was played.
impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut record = Self::deserialize(deserializer)?;
        for (name, value) in record.rules.iter().flat_map(|rules| fingerprint::earlier_defaults(rules)) {
            record.options.entry(name.into()).or_insert(value.parse().map_err(serde::de::Error::custom)?);
        }
        Ok(record)
    }
}

impl Record {
    pub fn new(game: String, options: Options, seats: Seats) -> Self {
        Self {
            game,
            options,
            rules: None,
            seats,
            start: None,
            moves: vec![],
            ruling: None,
            undone: 0,
            counted: None,
            result: None,
            ended_with: None,
            played_on: false,
            cpu_opening: None,
            swap2: vec![],
            second_started: false,
            luck: vec![],
            friend: None,
            is_puzzle: false,
        }
    }

    /// With the moves that the rules have read. If they end the game, the record's own result is only compared.
    pub fn after(self, Walked { start, moves, state, ruling, .. }: &Walked) -> Self {
        let is_decided = |ruling: &Ruling| state.outcome.is_over() && ruling.cause != Cause::Foul;
        let result = ruling.filter(is_decided).map(|ruling| ruling.outcome().into());
        let seats = if ruling.is_some() { Seats::TWO_PLAYERS } else { self.seats };
        Self {
            start: start.clone(),
            moves: moves.clone(),
            ruling: ruling.filter(|own| !is_decided(own)),
            result,
            seats,
            ..self
        }
    }

    pub fn transcript(&self) -> Transcript {
        Transcript { start: self.start.clone(), ruling: self.ruling, ..Transcript::exactly(&self.moves) }
    }

    /// Up to the position shown.
    pub fn standing(&self) -> Transcript {
        let ruling = self.ruling.filter(|_| self.undone == 0);
        Transcript { start: self.start.clone(), ruling, ..Transcript::exactly(self.standing_moves()) }
    }

    /// Those that lead to the position shown.
    pub fn standing_moves(&self) -> &[Move] {
        &self.moves[..self.moves.len().saturating_sub(self.undone)]
    }

    /// Whether its result goes into the score.
    pub fn counts(&self) -> bool {
        self.start.is_none() && self.friend.is_none() && !self.is_puzzle
    }

    /// Whether there is more to it than the CPU's opening.
    pub fn has_begun(&self) -> bool {
        let has_moves = self.moves.len() > self.cpu_opening.unwrap_or(self.usual_opening());
        (has_moves || self.start.is_some() || self.friend.is_some()) && !self.is_puzzle
    }

    pub fn first_seats(&self) -> Seats {
        if swap2::has_swapped(&self.swap2) { self.seats.swapped() } else { self.seats }
    }

    pub fn set_swap2(&mut self, choices: Vec<Choice>) {
        self.seats = self.first_seats();
        self.swap2 = choices;
        self.seats = self.first_seats();
    }

    /// Takes who is to move in each position of the game.
    pub fn note_turns(&mut self, turns: impl Iterator<Item = Seat>) {
        let opening = self.seats.lone_human().map(|_| turns.take_while(|&turn| turn == Seat::Cpu).count());
        self.cpu_opening = opening.filter(|&opening| opening != self.usual_opening());
    }

    fn usual_opening(&self) -> usize {
        usize::from(self.seats == Seats::AS_O)
    }

    /// Whose result it is: changing sides afterwards wins and loses nothing.
    pub fn seats_at_end(&self) -> Seats {
        self.ended_with.unwrap_or(self.seats)
    }

    pub fn set_seats(&mut self, seats: Seats) {
        let has_ended = self.counted.is_some() || self.is_over();
        self.ended_with = Some(self.seats_at_end()).filter(|&then| has_ended && then != seats);
        self.seats = seats;
    }

    fn is_over(&self) -> bool {
        self.ruling.is_some()
            || self.result.map_or(self.counted.is_some() && !self.played_on, |result| result != SavedOutcome::Ongoing)
    }

    /// So is a game whose ending has been undone.
    pub fn is_unfinished(&self) -> bool {
        self.has_begun() && (self.undone > 0 || !self.is_over())
    }
}
