//! A game as it is saved: data only, with the game named and never pointed to.

use serde::{Deserialize, Serialize};

use crate::game::swap2::{self, Choice};
use crate::game::{Luck, Move, Options, Outcome, Side};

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
}

impl Record {
    pub fn new(game: String, options: Options, seats: Seats) -> Self {
        Self {
            game,
            options,
            rules: None,
            seats,
            moves: vec![],
            undone: 0,
            counted: None,
            result: None,
            ended_with: None,
            played_on: false,
            cpu_opening: None,
            swap2: vec![],
            second_started: false,
            luck: vec![],
        }
    }

    /// Whether there is more to it than the CPU's opening.
    pub fn has_begun(&self) -> bool {
        self.moves.len() > self.cpu_opening.unwrap_or(self.usual_opening())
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
        self.result.map_or(self.counted.is_some() && !self.played_on, |result| result != SavedOutcome::Ongoing)
    }

    /// So is a game whose ending has been undone.
    pub fn is_unfinished(&self) -> bool {
        self.has_begun() && (self.undone > 0 || !self.is_over())
    }
}
