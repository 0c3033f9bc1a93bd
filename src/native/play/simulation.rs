//! A compiled game as the searches see it.

use fastrand::Rng;

use super::position::{Position, Snapshot, WHOLE_BOARD};
use super::rollout::Policy;
use crate::game::{
    Action, Mark, Move, MoveId, MoveStatistics, Outcome, Penalty, Placement, Repetition, Reversible, RolloutMove,
    STATE_FEATURES, Side, Simulation,
};
use crate::native::compiler::hooks::PlayHook;
use crate::native::vm::term::{NIL, TermView};
use crate::platform::vectorised;

const FEATURE_STRIDE: u32 = 197;

impl Reversible for Position {
    type Snapshot = Snapshot;

    fn snapshot(&self) -> Snapshot {
        self.at.clone()
    }

    fn save(&self, into: &mut Snapshot) {
        copy(&self.at, into);
    }

    fn restore(&mut self, from: &Snapshot) {
        copy(from, &mut self.at);
        self.path.truncate(from.now.length);
        self.listed.forget_after(from.now.length);
        self.unshown = WHOLE_BOARD;
    }

    fn play(&mut self, action: Action) {
        self.take(action);
    }

    fn turn(&self) -> Side {
        self.at.now.turn
    }

    fn key(&self) -> u64 {
        self.full_key()
    }

    fn move_id(&self, action: Action) -> MoveId {
        self.game.move_ids.get(action as usize).map_or_else(|| self.listed.id(action), |&id| id as MoveId)
    }
}

impl Simulation for Position {
    fn is_repeated(&self) -> bool {
        self.at.now.occurrences > 1
    }

    fn penalised(&self) -> Option<Side> {
        matches!(self.outcome_by_repetition(), Outcome::Won(_)).then_some(self.at.now.mover)
    }

    fn has_chance(&self) -> bool {
        self.game.rules.has_chance
    }

    fn has_own_repetition(&self) -> bool {
        self.game.rules.clock.is_some()
    }

    #[inline(always)]
    fn is_chance(&mut self) -> bool {
        self.has_chance() && self.ask(PlayHook::Chance, self.at.now.turn).is_some()
    }

    #[inline(always)]
    fn weight(&self, action: Action) -> u32 {
        let weight = || self.listed.effect(action).1.get(1)?.as_integer()?.try_into().ok();
        self.has_chance().then(weight).flatten().unwrap_or(0)
    }

    fn repetition_key(&self) -> u64 {
        let Repetition { times, penalty } = self.game.rules.repetition;
        if penalty == Penalty::Draw { self.path.key_of_repeated(usize::from(times) - 1) } else { 0 }
    }

    #[inline(always)]
    fn is_mid_turn(&mut self) -> bool {
        self.at.now.turn == self.at.now.mover && !self.is_chance()
    }

    #[inline(always)]
    fn declared(&mut self) -> Outcome {
        self.ask_outcome()
    }

    fn outcome(&mut self) -> Outcome {
        let (mut one, listed) = (std::mem::take(&mut self.scratch.actions), self.listed.count());
        let outcome = self.judge(1, &mut one);
        self.listed.truncate(listed);
        self.scratch.actions = one;
        outcome
    }

    fn actions(&mut self, actions: &mut Vec<Action>) -> Outcome {
        self.judge(usize::MAX, actions)
    }

    fn quick_action(&mut self, is_wanted: impl Fn(MoveId) -> bool) -> Option<Action> {
        self.game.circuit.words.is_none().then(|| self.find_by_graph(is_wanted))??
    }

    fn name(&self, action: Action) -> Move {
        self.game.circuit.effects.get(action as usize).map_or_else(|| self.listed.name(action), |own| own.0.played)
    }

    fn cells(&self) -> &[u8] {
        &self.at.cells
    }

    fn pieces(&self) -> &[Mark] {
        &self.game.rules.marks
    }

    #[inline]
    fn state_features(&self, features: &mut Vec<u16>) {
        features.clear();
        for (place, word) in (1_u32..).zip(&self.at.state).filter(|(_, word)| **word != NIL) {
            let part = match word.view() {
                TermView::Integer(number) => number as u32,
                TermView::Atom(name) => self.game.rules.program.atoms.hash(name) >> 16,
                _ => continue,
            };
            // Numbers that are near each other never share a feature.
            features.push((part.wrapping_add(place.wrapping_mul(FEATURE_STRIDE)) % STATE_FEATURES as u32) as u16);
        }
    }

    fn changes(&self, action: Action) -> &[Placement] {
        self.game
            .circuit
            .effects
            .get(action as usize)
            .map_or_else(|| self.listed.effect(action).0, |own| &own.0.changes)
    }

    fn evaluation(&mut self) -> Option<f64> {
        self.measure(PlayHook::Evaluate, self.at.now.turn)
    }

    fn score(&mut self, side: Side) -> Option<f64> {
        self.measure(PlayHook::Score, side)
    }

    fn has_failed(&self) -> bool {
        self.failed_at.is_some()
    }

    fn keep_actions(&mut self) -> usize {
        self.listed.keep();
        self.listed.bytes()
    }

    fn rollout(
        &mut self,
        rng: &mut Rng,
        statistics: Option<&MoveStatistics>,
        mut each: impl FnMut(RolloutMove) -> bool,
    ) -> Outcome {
        let policy = match statistics {
            None => Policy::Uniform,
            Some(known) if self.game.circuit.words.is_none() || self.game.circuit.lines[0].is_empty() => {
                Policy::Leaning(known)
            }
            Some(known) => {
                self.find_threats();
                Policy::Decisive(known)
            }
        };
        vectorised(
            #[inline(always)]
            || loop {
                let outcome = self.declared();
                if outcome.is_over() || self.outcome_by_repetition().is_over() {
                    return if outcome.is_over() { outcome } else { self.outcome() };
                }
                let Some(played) = self.play_any(rng, policy) else { return self.stuck() };
                if !each(played) {
                    return self.outcome();
                }
            },
        )
    }
}

fn copy(from: &Snapshot, into: &mut Snapshot) {
    into.cells.clone_from(&from.cells);
    into.state.clone_from(&from.state);
    into.signals.clone_from(&from.signals);
    into.now = from.now;
}

impl Position {
    #[inline(always)]
    fn judge(&mut self, most: usize, actions: &mut Vec<Action>) -> Outcome {
        actions.clear();
        let mut outcome = self.declared();
        if !outcome.is_over() {
            self.list(most, actions);
            outcome = if actions.is_empty() { self.stuck() } else { self.outcome_by_repetition() };
        }
        actions.truncate(if outcome.is_over() { 0 } else { most });
        outcome
    }
}
