//! What may be called proved. An edited `minimax.pl` is believed only where the shipped one agrees.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use crate::engine::session::Recipe;
use crate::engine::{Engine, Result, Rules};
use crate::game::{Cancel, Effort, Limits, Move, State, Value};
use crate::rules::Hook;

impl Engine {
    /// Every legal move with its value, best first.
    pub fn move_values(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<(Vec<(Move, Value)>, Effort)> {
        let reference = self.reference();
        let limits = Limits { time: if reference.is_some() { limits.time / 2 } else { limits.time }, ..limits };
        let (mut values, effort) = self.claimed_values(state, limits, cancel)?;
        if let Some(reference) = reference {
            let (truth, _) = reference.claimed_values(state, limits, cancel)?;
            if let Some(difference) = first_difference(state, &values, &truth) {
                self.session().keep_output(&format!("minimax.pl {difference}\n"));
            }
            let truth: HashMap<Move, Value> = truth.into_iter().collect();
            for (rated, value) in &mut values {
                let known = value_of(*rated, &truth);
                *value = if value.is_proved() || known.is_proved() { known } else { *value };
            }
            values.sort_by_key(|(_, value)| Reverse(value.rank()));
        }
        if self.rules.features().has_memory {
            values.iter_mut().for_each(|(_, value)| *value = value.as_guess());
        }
        Ok((values, effort))
    }

    /// How an edited `minimax.pl` contradicts what is proved about `state`, as the rest of a sentence.
    pub fn cpu_mistake(&self, state: &State, limits: Limits, cancel: &Cancel) -> Result<Option<(Hook, String)>> {
        let Some(reference) = self.reference().filter(|_| !self.rules.features().has_memory) else { return Ok(None) };
        let (truth, _) = reference.claimed_values(state, limits, cancel)?;
        if self.rules.cpu_file().is_some_and(|cpu| cpu.defines(&Hook::MoveValues.predicate()))
            && let Some(difference) = first_difference(state, &self.claimed_values(state, limits, cancel)?.0, &truth)
        {
            return Ok(Some((Hook::MoveValues, difference)));
        }
        let (chosen, effort) = self.best_move(state, limits, cancel)?;
        let (value, (best, top)) = (value_of(chosen, &truth.iter().copied().collect()), truth[0]);
        let had_time = effort.time < limits.time / 2;
        Ok((had_time && value.is_proved() && top.is_proved() && value.rank().0 < top.rank().0).then(|| {
            (Hook::BestMove, format!("plays {chosen} on the board {}, which {value}, but {best} {top}", state.board))
        }))
    }

    pub fn has_edited_cpu(&self) -> bool {
        self.reference().is_some()
    }

    /// The same game with the shipped CPU, unless that is the one in force.
    fn reference(&self) -> Option<&Self> {
        let start = || {
            let shipped = self.rules.toolkit().shipped_cpu.clone();
            let is_edited = self.rules.cpu_file()?.source.fingerprint() != shipped.source.fingerprint();
            let recipe = Recipe { cpu: Some(shipped), ..self.rules.recipe.clone() };
            is_edited.then(|| Box::new(Self::for_rules(Arc::new(Rules { recipe, ..Rules::clone(&self.rules) }))))
        };
        self.reference.get_or_init(start).as_deref()
    }
}

fn value_of(wanted: Move, values: &HashMap<Move, Value>) -> Value {
    values.get(&wanted).copied().unwrap_or(Value::Unknown)
}

fn first_difference(state: &State, claims: &[(Move, Value)], truth: &[(Move, Value)]) -> Option<String> {
    let truth = truth.iter().copied().collect();
    claims.iter().find_map(|&(rated, claim)| {
        let known = value_of(rated, &truth);
        (claim.is_proved() && known.is_proved() && claim != known)
            .then(|| format!("says that {rated} {claim} on the board {}, but it {known}", state.board))
    })
}
