//! Choosing the moves of a rollout.

use fastrand::Rng;

use super::position::Position;
use crate::game::{Action, Move, MoveId, MoveStatistics, Outcome, Reversible, RolloutMove, Side, Simulation};
use crate::native::graph::Wanted;

/// A move that leans to the better ones is the best of this many.
const DRAWS: usize = 3;

#[derive(Clone, Copy)]
pub enum Policy<'a> {
    Uniform,
    /// To the moves that have done well.
    Leaning(&'a MoveStatistics),
    /// The same, but it takes a win and stops one.
    Decisive(&'a MoveStatistics),
}

impl Policy<'_> {
    #[inline(always)]
    fn pick<T: Copy>(self, mut draw: impl FnMut() -> T, side: Side, id: impl Fn(T) -> MoveId) -> T {
        let mut best = draw();
        let (Self::Leaning(known) | Self::Decisive(known)) = self else { return best };
        for _ in 1..DRAWS {
            let other = draw();
            best = if known.of(side, id(other)) > known.of(side, id(best)) { other } else { best };
        }
        best
    }
}

/// The place of the set bit that has `skipped` before it.
#[inline(always)]
fn nth_bit(words: &[u64], mut skipped: u32) -> usize {
    for (place, &word) in words.iter().enumerate() {
        if let Some(left) = skipped.checked_sub(word.count_ones()) {
            skipped = left;
            continue;
        }
        let (mut word, mut shift) = (word, 0);
        for half in [32, 16, 8].into_iter().take(if skipped < 9 { 0 } else { 3 }) {
            let lower = (word & ((1 << half) - 1)).count_ones();
            let passed = u32::from(skipped >= lower);
            (word, shift, skipped) = (word >> (half * passed), shift + half * passed, skipped - lower * passed);
        }
        (0..skipped).for_each(|_| word &= word - 1);
        return 64 * place + (shift + word.trailing_zeros()) as usize;
    }
    0
}

impl Position {
    /// Plays a legal move. `None` if there is none.
    #[inline(always)]
    pub(super) fn play_any(&mut self, rng: &mut Rng, policy: Policy) -> Option<RolloutMove> {
        let Some(first) = self.look_up_legal() else {
            let played = if self.is_chance() { None } else { self.play_any_by_graph(rng, policy) };
            return played.unwrap_or_else(|| self.play_any_listed(rng, policy));
        };
        let (words, is_decisive) = (&self.scratch.legal, matches!(policy, Policy::Decisive(_)));
        let count = Some(words.iter().map(|word| word.count_ones()).sum::<u32>()).filter(|&count| count > 0)?;
        let random = policy.pick(
            #[inline(always)]
            || (first + nth_bit(words, rng.u32(..count))) as Action,
            self.at.now.turn,
            |action| self.move_id(action),
        );
        let urgent = if is_decisive { self.decisive(first) } else { None };
        // Games that snatch every smaller win misjudge the position.
        let action = urgent.filter(|&action| !self.game.circuit.lines_are_parts || self.wins(action)).unwrap_or(random);
        let played = self.play_chosen(action, count as usize);
        if is_decisive {
            self.note_threats(action);
        }
        Some(played)
    }

    #[inline(always)]
    fn play_chosen(&mut self, action: Action, choices: usize) -> RolloutMove {
        self.take(action);
        RolloutMove { side: self.at.now.mover, played: self.name(action), id: self.move_id(action), choices }
    }

    /// Notes the lines that lack one piece.
    pub(super) fn find_threats(&mut self) {
        for side in Side::BOTH {
            let lines = (0..).zip(&self.game.circuit.lines[side]).filter(|(_, line)| line.needs.len() > 1);
            let threats = lines.filter(|(_, line)| self.at.signals.missing[line.probe.gate as usize] == 1);
            self.scratch.threats[side].clear();
            self.scratch.threats[side].extend(threats.map(|(number, _)| number));
        }
    }

    fn wins(&mut self, action: Action) -> bool {
        let (mut before, side) = (self.scratch.before.take().unwrap_or_else(|| self.snapshot()), self.turn());
        self.save(&mut before);
        self.take(action);
        let outcome = self.declared();
        self.restore(&before);
        self.scratch.before = Some(before);
        outcome == Outcome::Won(side)
    }

    /// A move that completes a line, or else one that gets in the way of the opponent's.
    fn decisive(&mut self, first: usize) -> Option<Action> {
        let (game, at, own) = (&*self.game, &self.at, self.at.now.turn);
        let legal = &self.scratch.legal;
        let is_legal = |action: &&Action| legal[(**action as usize - first) / 64] >> (**action % 64) & 1 == 1;
        let changes = |action: Action| &game.circuit.effects[action as usize].0.changes;
        let winning = |side: Side| {
            let mut words = game.circuit.words.iter().flat_map(|words| words[side].clone());
            words.find_map(|word| {
                Some(if side == own { legal[word - first / 64] } else { at.signals.bits[word] } & game.winning[word])
                    .filter(|&bits| bits != 0)
                    .map(|bits| 64 * word as Action + bits.trailing_zeros())
            })
        };
        let mut block = None;
        for side in [own, own.other()] {
            if let Some(action) = winning(side) {
                let mut spoilers = changes(action).iter().flat_map(|&(cell, _)| &game.changing[own][usize::from(cell)]);
                return if side == own { Some(action) } else { spoilers.find(is_legal).copied() };
            }
            self.scratch.threats[side].retain(|&line| {
                let line = &game.circuit.lines[side][line as usize];
                let gap = line.needs.iter().find(|&&(cell, piece)| at.cells[usize::from(cell)] != piece);
                let Some(gap) = gap.filter(|gap| {
                    at.cells[usize::from(gap.0)] == 0 && at.signals.missing[line.probe.gate as usize] == 1
                }) else {
                    return false;
                };
                let mut legal = game.changing[own][usize::from(gap.0)].iter().filter(is_legal);
                block = block.or(legal.find(|&&action| changes(action).contains(gap) == (side == own)).copied());
                true
            });
            if block.is_some() || game.circuit.lines_are_parts {
                break;
            }
        }
        block
    }

    fn note_threats(&mut self, action: Action) {
        let (game, side) = (&*self.game, self.at.now.mover);
        for &(cell, _) in &game.circuit.effects[action as usize].0.changes {
            let is_one_short = |&&line: &&u32| {
                self.at.signals.missing[game.circuit.lines[side][line as usize].probe.gate as usize] == 1
            };
            self.scratch.threats[side].extend(game.lines_through[side][usize::from(cell)].iter().filter(is_one_short));
        }
    }

    /// The first legal one of the graphs' candidates in a random order. `None` if the hook must be run.
    fn play_any_by_graph(&mut self, rng: &mut Rng, policy: Policy) -> Option<Option<RolloutMove>> {
        let side = Some(self.at.now.turn).filter(|_| self.game.lists_by_graph && self.machine.costs.is_empty())?;
        self.shown_graphs();
        let (rules, untried) = (&self.game.rules, &mut self.scratch.untried);
        let graphs = self.graphs.get(rules);
        let count = graphs.list(rules, side)?;
        untried.clear();
        untried.extend(0..count as u32);
        'drawing: while !untried.is_empty() {
            let first = rng.usize(..untried.len());
            // Shunning a pass would make some games endless.
            let is_named = matches!(graphs.candidate(untried[first] as usize).0, Move::Named(_));
            let (mut first, policy) = (Some(first), if is_named { Policy::Uniform } else { policy });
            let draw = || first.take().unwrap_or_else(|| rng.usize(..untried.len()));
            let drawn = policy.pick(draw, side, |drawn| graphs.candidate(untried[drawn] as usize).1);
            let place = untried.swap_remove(drawn) as usize;
            if !graphs.try_candidate(rules, place, Wanted::First)?
                || self.game.forbids(&self.at, &self.path, &graphs.found.changes)
            {
                continue;
            }
            // A move that is legal in two ways must not be twice as likely, so only the first counts.
            let mut from = 0;
            while let Some(twin) = graphs.twin(from, place) {
                if graphs.try_candidate(rules, twin, Wanted::First)? {
                    continue 'drawing;
                }
                from = twin + 1;
            }
            if from > 0 {
                graphs.try_candidate(rules, place, Wanted::First)?;
            }
            let ((played, id), choices) = (graphs.candidate(place), if untried.len() + 1 == count { count } else { 0 });
            let changed = self.at.change(&self.game, &graphs.found.changes, &graphs.found.state, 0);
            self.end_move(changed);
            return Some(Some(RolloutMove { side, played, id, choices }));
        }
        Some(None)
    }

    fn play_any_listed(&mut self, rng: &mut Rng, policy: Policy) -> Option<RolloutMove> {
        let (mut actions, listed) = (std::mem::take(&mut self.scratch.actions), self.listed.count());
        actions.clear();
        self.list(usize::MAX, &mut actions);
        let chosen = (!actions.is_empty()).then(|| {
            let policy = if self.weight(actions[0]) > 0 { Policy::Uniform } else { policy };
            let action = policy.pick(|| self.draw(&actions, rng), self.turn(), |own| self.move_id(own));
            self.play_chosen(action, actions.len())
        });
        self.listed.truncate(listed);
        self.scratch.actions = actions;
        chosen
    }
}
