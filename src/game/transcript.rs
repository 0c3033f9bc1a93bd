//! A game as a record or a person tells it, before the rules have seen it.

use serde::{Deserialize, Serialize};

use super::{Move, Outcome, Side, Size};

/// A position to play from, in place of the game's start.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// In plain notation.
    pub board: String,
    pub turn: Side,
    /// As Prolog text. Without one, that of the start is assumed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Unstated,
    Resignation,
    Time,
    /// The loser's next move was forbidden. Only this ends the game on the board too.
    Foul,
}

/// How a record says that a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    /// `None` in a draw.
    pub winner: Option<Side>,
    pub cause: Cause,
}

impl Ruling {
    /// Of two scores, X's first.
    pub fn by_points(x: f64, o: f64) -> Self {
        Self { winner: (x != o).then_some(if x > o { Side::Cross } else { Side::Nought }), cause: Cause::Unstated }
    }

    pub fn outcome(self) -> Outcome {
        self.winner.map_or(Outcome::Draw, Outcome::Won)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Written {
    Exact(Move),
    /// A forced pass may have been left out before it. Some records tell whose move it is.
    Loose(Move, Option<Side>),
    /// Only the position tells which move it is.
    Word(String),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Transcript {
    /// A position, moves or both in the game's own notation, in place of the next two.
    pub text: Option<String>,
    pub start: Option<Setup>,
    pub moves: Vec<Written>,
    pub ruling: Option<Ruling>,
    /// The board that the record is for.
    pub size: Option<Size>,
    /// It had other lines than this one.
    pub has_variations: bool,
    /// A forbidden last move loses the game.
    pub fouls_lose: bool,
}

impl Transcript {
    pub fn typed(text: &str) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    pub fn exactly(moves: &[Move]) -> Self {
        Self { moves: moves.iter().copied().map(Written::Exact).collect(), ..Self::default() }
    }
}
