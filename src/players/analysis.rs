//! The value of every move, and how much of it may be called proved.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::compiled::{Rated, WIDE_POSITION};
use super::{Cpu, replay};
use crate::engine::Result;
use crate::game::{Aim, Cancel, Level, Limits, Move, Rating, Search, State, Value};

impl Cpu {
    /// Every legal move with its value, best first.
    pub fn move_values(&self, state: &State, wanted: Option<Search>, limits: Limits, cancel: &Cancel) -> Result<Rated> {
        // A named level is a way to play, and no limit on an analysis.
        let limits = if Level::NAMED.contains(&limits.level) { Limits { level: Level::Max, ..limits } } else { limits };
        let wanted = wanted.or((state.legal.len() > WIDE_POSITION).then_some(Search::Compiled));
        let (mut values, effort) = match self.compiled_values(state, wanted, limits, cancel)? {
            Some(rated) => rated,
            None if wanted.is_none() && limits.level == Level::Max && !self.wants_compiling() => {
                self.values_of_both(state, limits, cancel)?
            }
            None => self.engine.move_values(state, limits, cancel)?,
        };
        if state.is_memory_assumed {
            values.iter_mut().for_each(|(_, value)| *value = value.as_guess());
        }
        Ok((values, effort))
    }

    /// The same, for people.
    pub fn ratings(
        &self,
        state: &State,
        wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Vec<(Move, Rating)>> {
        let (values, effort) = self.move_values(state, wanted, limits, cancel)?;
        Ok(values.into_iter().map(|(rated, value)| (rated, value.rating(effort.exact_plies))).collect())
    }

    /// The compiled search's, as far as Scryer confirms them. `None` where `minimax.pl` is to do it.
    fn compiled_values(
        &self,
        state: &State,
        wanted: Option<Search>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Option<Rated>> {
        let Some((claims, effort)) = self.natively(Aim::EveryValue, state, wanted, limits, cancel)? else {
            return Ok(None);
        };
        Ok(replay::confirm(self, state, claims, limits, cancel)?.map(|values| (values, effort)))
    }

    /// Those of `minimax.pl`, with the compiled search's proofs where it has none. Each gets the whole time.
    fn values_of_both(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<Rated> {
        let (mut values, mut effort) = self.engine.move_values(state, limits, cancel)?;
        if values.iter().any(|(_, value)| !value.is_proved())
            && let Some((others, others_effort)) =
                self.compiled_values(state, Some(Search::Compiled), limits, cancel)?
        {
            // Minimax has seen every line that is as short as its own longest proof.
            let longest = values.iter().filter_map(|(_, value)| value.plies()).max();
            effort.exact_plies = others_effort.exact_plies.max(longest.unwrap_or(0));
            let proofs: HashMap<Move, Value> = others.into_iter().filter(|(_, value)| value.is_proved()).collect();
            for (rated, value) in values.iter_mut().filter(|(_, value)| !value.is_proved()) {
                *value = proofs.get(rated).copied().unwrap_or(*value);
            }
            values.sort_by_key(|(_, value)| Reverse(value.rank()));
        }
        Ok((values, effort))
    }
}
