//! A compiled game as the searches see it, and its random games.

use fastrand::Rng;

use super::circuit::{Effect, read_changes};
use super::position::{Position, STEPS, Snapshot};
use super::rules::AskingOne;
use super::term::Term;
use crate::game::{Action, Merits, Move, Outcome, Played, Side, Simulation};

/// A move that leans to the better ones is the best of this many.
const DRAWS: usize = 3;
/// In moves.
const MOST_EFFECTS: usize = 300_000;

impl Simulation for Position {
    type Snapshot = Snapshot;

    fn snapshot(&self) -> Snapshot {
        self.at.clone()
    }

    fn save(&self, into: &mut Snapshot) {
        copy(&self.at, into);
    }

    fn restore(&mut self, from: &Snapshot) {
        copy(from, &mut self.at);
        self.forget_after(from.now.length);
        if self.needs_machine {
            self.show_board();
        }
    }

    fn turn(&self) -> Side {
        self.at.now.turn
    }

    fn key(&self) -> u64 {
        self.full_key()
    }

    fn is_repeated(&self) -> bool {
        self.at.now.occurrences > 1
    }

    fn outcome(&mut self) -> Outcome {
        let mut one = std::mem::take(&mut self.scratch.actions);
        let outcome = self.judge(1, &mut one);
        self.scratch.actions = one;
        outcome
    }

    fn actions(&mut self, actions: &mut Vec<Action>) -> Outcome {
        self.judge(usize::MAX, actions)
    }

    fn play(&mut self, action: Action) {
        self.take(action);
    }

    fn slot(&self, action: Action) -> usize {
        self.game.slots.get(action as usize).copied().unwrap_or_else(|| self.effects[action as usize].1) as usize
    }

    fn name(&self, action: Action) -> Move {
        self.effect(action).played
    }

    fn gain(&self, action: Action) -> i64 {
        let own = 1 + self.at.now.turn.index() as u8;
        let worth = |piece: u8| i64::from(piece == own) - i64::from(piece == 3 - own);
        self.effect(action)
            .changes
            .iter()
            .map(|&(cell, new)| worth(new) - worth(self.at.cells[usize::from(cell)]))
            .sum()
    }

    fn guess(&mut self) -> Option<f64> {
        self.evaluation()
    }

    fn has_failed(&self) -> bool {
        self.failed_at.is_some()
    }

    fn is_full(&self) -> bool {
        self.effects.len() > MOST_EFFECTS
    }

    fn play_out(&mut self, rng: &mut Rng, merits: Option<&Merits>, mut each: impl FnMut(Played) -> bool) -> Outcome {
        let wisely = merits.is_some() && self.game.circuit.words.is_some() && !self.game.circuit.lines[0].is_empty();
        for side in (0..2).filter(|_| wisely) {
            let lines = (0..).zip(&self.game.circuit.lines[side]).filter(|(_, line)| line.needs.len() > 1);
            let threats = lines
                .filter(|(_, line)| self.at.signals.missing[line.probe.gate as usize] == 1)
                .map(|(number, _)| number);
            self.scratch.threats[side].clear();
            self.scratch.threats[side].extend(threats);
        }
        loop {
            let (side, outcome) = (self.at.now.turn, self.declared());
            if outcome.is_over() || self.at.now.occurrences > 2 {
                return if outcome.is_over() { outcome } else { self.outcome() };
            }
            let Some((slot, choices)) = self.play_any(rng, merits, wisely) else { return self.stuck() };
            if !each(Played { side, slot, choices }) {
                return self.outcome();
            }
        }
    }
}

fn copy(from: &Snapshot, into: &mut Snapshot) {
    into.cells.clone_from(&from.cells);
    into.state.clone_from(&from.state);
    into.signals.clone_from(&from.signals);
    into.now = from.now;
}

/// Without `merits`, the first.
#[inline(always)]
fn best_of_draws<T: Copy>(
    mut draw: impl FnMut() -> T,
    merits: Option<&Merits>,
    side: Side,
    slot: impl Fn(T) -> usize,
) -> T {
    let first = draw();
    let Some(merits) = merits else { return first };
    (1..DRAWS).map(|_| draw()).fold(first, |best, other| {
        if merits.of(side, slot(other)) > merits.of(side, slot(best)) { other } else { best }
    })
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
    fn effect(&self, action: Action) -> &Effect {
        self.game
            .circuit
            .effects
            .get(action as usize)
            .map_or_else(|| &self.effects[action as usize].0, |(effect, _)| effect)
    }

    #[inline(always)]
    fn judge(&mut self, most: usize, actions: &mut Vec<Action>) -> Outcome {
        actions.clear();
        let mut outcome = self.declared();
        if !outcome.is_over() {
            self.list(most, actions);
            outcome = if actions.is_empty() {
                self.stuck()
            } else if self.at.now.occurrences > 2 {
                Outcome::Draw
            } else {
                outcome
            };
        }
        actions.truncate(if outcome.is_over() { 0 } else { most });
        outcome
    }

    /// Plays a legal move, each as likely as any other unless there are `merits`. Gives its slot and the number of choices.
    #[inline(always)]
    fn play_any(&mut self, rng: &mut Rng, merits: Option<&Merits>, wisely: bool) -> Option<(usize, usize)> {
        let Some(first) = self.look_up_legal() else {
            return self.play_any_by_machine(rng, merits);
        };
        let words = &self.scratch.legal;
        let count = Some(words.iter().map(|word| word.count_ones()).sum::<u32>()).filter(|&count| count > 0)?;
        let draw = || (first + nth_bit(words, rng.u32(..count))) as Action;
        let random = best_of_draws(draw, merits, self.at.now.turn, |action| self.slot(action));
        let urgent = if wisely { self.decisive(first) } else { None };
        // Games that snatch every smaller win misjudge the position.
        let action = urgent.filter(|&action| !self.game.circuit.lines_are_parts || self.wins(action)).unwrap_or(random);
        self.take(action);
        if wisely {
            self.note_threats(action);
        }
        Some((self.slot(action), count as usize))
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
        let (game, at, own) = (&*self.game, &self.at, self.at.now.turn.index());
        let legal = &self.scratch.legal;
        let is_legal = |action: &&Action| legal[(**action as usize - first) / 64] >> (**action % 64) & 1 == 1;
        let changes = |action: Action| &game.circuit.effects[action as usize].0.changes;
        let winning = |side: usize| {
            let mut words = game.circuit.words.iter().flat_map(|words| words[side].clone());
            words.find_map(|word| {
                Some(if side == own { legal[word - first / 64] } else { at.signals.bits[word] } & game.winning[word])
                    .filter(|&bits| bits != 0)
                    .map(|bits| 64 * word as Action + bits.trailing_zeros())
            })
        };
        let mut block = None;
        for side in [own, own ^ 1] {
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
        let (game, side) = (&*self.game, self.at.now.mover.index());
        for &(cell, _) in &game.circuit.effects[action as usize].0.changes {
            let is_one_short = |&&line: &&u32| {
                self.at.signals.missing[game.circuit.lines[side][line as usize].probe.gate as usize] == 1
            };
            self.scratch.threats[side].extend(game.lines_through[side][usize::from(cell)].iter().filter(is_one_short));
        }
    }

    /// The first legal one of the candidates in a random order. Whether that was the first of all
    /// tells, on average, how many are legal. Once asking has cost as much as a list would, it makes one.
    fn play_any_by_machine(&mut self, rng: &mut Rng, merits: Option<&Merits>) -> Option<(usize, usize)> {
        let (count, mut asked, mut steps) = (self.scratch.order.len(), 0, 0);
        while asked < count && steps < self.listing_steps {
            let order = &mut self.scratch.order;
            let drawn = best_of_draws(|| rng.usize(asked..count), merits, self.at.now.turn, |drawn| order[drawn].1);
            order.swap(asked, drawn);
            let (wanted, slot) = order[asked];
            if self.is_legal(wanted) {
                let machine = Some(&mut self.machine);
                self.at.change(&self.game, machine, &self.scratch.changes, &self.scratch.state, 0);
                self.end_move();
                return Some((slot, if asked == 0 { count } else { 0 }));
            }
            (asked, steps) = (asked + 1, steps + STEPS - self.machine.steps_left);
        }
        if asked == count && count > 0 {
            return None;
        }
        let (mut actions, known) = (std::mem::take(&mut self.scratch.actions), self.effects.len());
        actions.clear();
        self.list(usize::MAX, &mut actions);
        let chosen = rng.choice(&actions).map(|&action| {
            self.take(action);
            (self.slot(action), if asked == 0 { actions.len() } else { 0 })
        });
        // No search holds the moves that were first met here.
        self.effects.drain(known..).for_each(|(effect, _)| _ = self.effect_numbers.remove(&effect));
        self.scratch.actions = actions;
        chosen
    }

    /// Asks the rules about one of the candidates. Its effect is left in the scratch.
    #[inline(always)]
    fn is_legal(&mut self, wanted: Term) -> bool {
        let Some(AskingOne { procedure, cells_are_empty, .. }) = self.game.rules.one_move else { return false };
        if cells_are_empty && wanted.as_integer().is_some_and(|cell| self.at.cells[cell as usize - 1] != 0) {
            self.machine.steps_left = STEPS;
            return false;
        }
        let (position, rules, mut is_legal) = (self.terms(), &self.game.rules, false);
        let (asked, scratch) = (rules.ask_moves(&mut self.machine, position, self.at.now.turn), &mut self.scratch);
        self.machine.arguments.push(wanted);
        self.machine.solve(&rules.program, procedure, |machine| {
            scratch.changes.clear();
            scratch.state.clear();
            is_legal = read_changes(rules, machine, &asked, &mut scratch.changes, &mut scratch.state).is_some();
            !is_legal && machine.heap.stop()
        });
        self.note_failure();
        is_legal
    }
}
