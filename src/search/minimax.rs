//! `minimax.pl`, run by Scryer.

use super::interface::{Findings, Method, Search, SearchRequest};
use crate::engine::{Engine, Result};
use crate::game::{Aim, Cancel, Value};

pub struct MinimaxFile;

impl Search for MinimaxFile {
    /// It supports every game.
    fn for_game(_: &Engine) -> Option<Self> {
        Some(Self)
    }

    fn method(&self) -> Method {
        Method::Minimax
    }

    fn warm_up(&self, engine: &Engine, cancel: &Cancel) -> Result<()> {
        engine.warm_up_cpu(cancel)
    }

    fn search(&self, SearchRequest { engine, state, aim, limits, cancel }: SearchRequest) -> Result<Option<Findings>> {
        Ok(Some(match aim {
            Aim::EveryValue => engine.move_values(state, limits, cancel)?,
            Aim::Candidates => engine.opinions(state, limits, cancel)?,
            Aim::BestMove => {
                let (chosen, effort) = engine.best_move(state, limits, cancel)?;
                (vec![(chosen, Value::Unknown)], effort)
            }
        }))
    }
}
