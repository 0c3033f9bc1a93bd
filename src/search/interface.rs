//! What every search is asked, and what it answers.

use std::fmt;

use crate::engine::{Engine, Result};
use crate::eval::Learnt;
use crate::eval::tuples::TupleSearch;
use crate::game::{Aim, Cancel, Effort, Limits, Move, State, Value};

/// With more moves than this, trying every reply to each proves too little.
pub const WIDE_POSITION: usize = 20;

/// Moves with their values, best first. For [`Aim::BestMove`], only the first need be there.
pub type Findings = (Vec<(Move, Value)>, Effort);

#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    pub engine: &'a Engine,
    /// The game is not over.
    pub state: &'a State,
    pub aim: Aim,
    pub limits: Limits,
    pub cancel: &'a Cancel,
}

pub trait Search {
    /// `None` for a game that it does not support.
    fn for_game(engine: &Engine) -> Option<Self>
    where
        Self: Sized;

    fn method(&self) -> Method;

    /// Does now what the first search would otherwise spend its time on.
    fn warm_up(&self, _engine: &Engine, _cancel: &Cancel) -> Result<()> {
        Ok(())
    }

    /// `None` leaves this position to another search.
    fn search(&self, request: SearchRequest) -> Result<Option<Findings>>;
}

/// A search as users know it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(web, derive(serde::Deserialize))]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Minimax,
    Patterns,
    #[serde(rename = "alpha-beta")]
    AlphaBeta,
    #[serde(rename = "general")]
    Mcts,
}

impl Method {
    /// The one that plays by these weights.
    pub fn of(learnt: &Learnt) -> Self {
        match learnt {
            Learnt::Patterns(_) => Self::Patterns,
            Learnt::Tuples(weights) if weights.search == TupleSearch::Mcts => Self::Mcts,
            Learnt::Tuples(_) => Self::AlphaBeta,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Minimax => "minimax.pl",
            Self::Patterns => "the pattern search",
            Self::AlphaBeta => "alpha-beta",
            Self::Mcts => "MCTS",
        })
    }
}
