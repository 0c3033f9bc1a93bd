//! The value of every move, and how much of it may be called proved.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::opponent::Cpu;
use crate::engine::Result;
use crate::eval::tuples::TupleAccumulator;
use crate::eval::{Evaluator, PRIOR_UNIT};
use crate::game::{Aim, Cancel, Level, Limits, Move, Rating, SearchKind, Simulation, State, Value};
use crate::players::proof::confirm;
use crate::rules::Hook;
use crate::search::{Findings, SearchRequest, Searches, WIDE_POSITION};

impl Cpu {
    /// Every legal move with its value, best first.
    pub fn move_values(
        &self,
        state: &State,
        wanted: Option<SearchKind>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Findings> {
        // A named level is a way to play, and no limit on an analysis.
        let limits = if Level::NAMED.contains(&limits.level) { Limits { level: Level::Max, ..limits } } else { limits };
        let wanted = wanted.or((state.legal.len() > WIDE_POSITION).then_some(SearchKind::Compiled));
        let (mut values, effort) = match self.compiled_values(state, wanted, limits, cancel)? {
            Some(rated) => rated,
            None if wanted.is_none()
                && limits.level == Level::Max
                && Searches::usual_kind(&self.engine) == SearchKind::Prolog =>
            {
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
        wanted: Option<SearchKind>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Vec<(Move, Rating)>> {
        let (values, effort) = self.move_values(state, wanted, limits, cancel)?;
        Ok(values.into_iter().map(|(rated, value)| (rated, value.rating(effort.exact_plies))).collect())
    }

    /// How likely its network, with no search, takes each move to be the best. Without one, there are none.
    pub fn first_choices(&self, state: &State) -> Vec<(Move, f32)> {
        let priors = match (self.patterns(), self.searches.general.network()) {
            (Some(search), _) => search.priors(state),
            (None, Some(network)) => self.engine.compiled_at(state).map_or_else(Vec::new, |mut position| {
                let (mut actions, mut priors) = (vec![], vec![]);
                position.actions(&mut actions);
                TupleAccumulator::new(network).priors(&mut position, &actions, &mut priors);
                priors.into_iter().map(|(prior, action)| (prior, position.name(action))).collect()
            }),
            (None, None) => vec![],
        };
        let best = priors.iter().map(|&(prior, _)| prior).max().unwrap_or(0);
        let odds = |prior| ((prior - best) as f32 / PRIOR_UNIT).exp();
        let total: f32 = priors.iter().map(|&(prior, _)| odds(prior)).sum();
        priors.into_iter().map(|(prior, rated)| (rated, odds(prior) / total)).collect()
    }

    /// The compiled search's, as far as Scryer confirms them. `None` where `minimax.pl` is to do it.
    fn compiled_values(
        &self,
        state: &State,
        wanted: Option<SearchKind>,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Option<Findings>> {
        let request = SearchRequest { engine: &self.engine, state, aim: Aim::EveryValue, limits, cancel };
        let Some((claims, effort)) = self.searches.search_compiled(request, wanted)? else { return Ok(None) };
        Ok(confirm(&self.searches, request, claims)?.map(|values| (values, effort)))
    }

    /// Those of `minimax.pl`, with the compiled search's proofs where it has none.
    fn values_of_both(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<Findings> {
        // Minimax cannot prove a draw where positions recur, so there it soon gives way.
        let may_recur = self.rules().features().slides || self.rules().features().has(Hook::GameMove);
        let is_brief = may_recur && self.why_not_compiled().is_none();
        let time = if is_brief { (limits.time / 8).min(Limits::DEFAULT_TIME) } else { limits.time };
        let (mut values, mut effort) = self.engine.move_values(state, Limits { time, ..limits }, cancel)?;
        if values.iter().any(|(_, value)| !value.is_proved())
            && let Some((others, others_effort)) =
                self.compiled_values(state, Some(SearchKind::Compiled), limits, cancel)?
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
