//! A compiled game as the searches see it, and its random games.

use fastrand::Rng;

use super::circuit::{Effect, read_changes};
use super::game::{Candidates, slot_of};
use super::position::{Position, Snapshot};
use super::term::Term;
use crate::game::{Action, Merits, Move, Outcome, Played, Side, Simulation};

/// More moves than this that are not cells are not tried one by one.
const MOST_NAMED: usize = 32;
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
        // One legal candidate shows that the game goes on, and costs less than the first move of a list.
        if self.candidates.is_some() && self.at.now.occurrences <= 2 {
            let (declared, mut places) = (self.declared(), 0..self.scratch.order.len());
            if declared.is_over() || places.any(|place| self.try_candidate(self.scratch.order[place].into()).is_some())
            {
                return declared;
            }
        }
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
    /// tells, on average, how many are legal.
    fn play_any_by_machine(&mut self, rng: &mut Rng, merits: Option<&Merits>) -> Option<(usize, usize)> {
        let count = self.scratch.order.len();
        for place in 0..count {
            let order = &mut self.scratch.order;
            let drawn =
                best_of_draws(|| rng.usize(place..count), merits, self.at.now.turn, |drawn| order[drawn].into());
            order.swap(place, drawn);
            if let Some(slot) = self.try_candidate(self.scratch.order[place].into()) {
                let machine = Some(&mut self.machine);
                self.at.change(&self.game, machine, &self.scratch.changes, &self.scratch.state, 0);
                self.end_move();
                return Some((slot, if place == 0 { count } else { 0 }));
            }
        }
        let (mut actions, known) = (std::mem::take(&mut self.scratch.actions), self.effects.len());
        actions.clear();
        self.list(usize::MAX, &mut actions);
        let chosen = rng.choice(&actions).map(|&action| {
            self.take(action);
            (self.slot(action), actions.len())
        });
        // No search holds the moves that were first met here.
        self.effects.drain(known..).for_each(|(effect, _)| _ = self.effect_numbers.remove(&effect));
        self.scratch.actions = actions;
        chosen
    }

    /// Asks the rules about one move, a cell or one of the named ones after them. Its effect is left in the scratch.
    #[inline(always)]
    fn try_candidate(&mut self, candidate: usize) -> Option<usize> {
        let (candidates, area) = (self.candidates.as_ref()?, self.at.cells.len());
        if candidates.cells_are_empty && self.at.cells.get(candidate).is_some_and(|&piece| piece != 0) {
            return None;
        }
        let (position, rules, mut is_legal) = (self.terms(), &self.game.rules, false);
        let (played, slot) = match candidate.checked_sub(area) {
            None => (Term::integer(candidate as i64 + 1), candidate),
            Some(place) => {
                let played = self.machine.heap.unpack(&mut self.candidates.as_ref()?.named[place].iter(), &mut vec![]);
                (played, slot_of(rules.move_of(&mut self.machine.heap, played)?, rules, &mut self.named_slots) as usize)
            }
        };
        let (asked, scratch) =
            (rules.ask_moves(&mut self.machine, position, self.at.now.turn, Some(played)), &mut self.scratch);
        self.machine.solve(&rules.program, asked.procedure, |machine| {
            scratch.changes.clear();
            scratch.state.clear();
            is_legal = read_changes(rules, machine, &asked, &mut scratch.changes, &mut scratch.state).is_some();
            false
        });
        // The rules promise nothing about a move that is given, so an error here is no fault of theirs.
        (self.machine.heap.halt.take().is_none() && is_legal).then_some(slot)
    }

    /// Finds out whether asking about a given move agrees with listing them all. If so, random games do that.
    pub fn learn_candidates(&mut self) {
        if self.game.circuit.words.is_some() {
            return;
        }
        let (start, mut rng, mut actions) = (self.snapshot(), Rng::with_seed(1), vec![]);
        self.candidates = Some(Candidates { named: vec![], cells_are_empty: true });
        let mut agrees = true;
        for ply in 0..400 {
            if !agrees || self.outcome().is_over() {
                break;
            }
            if ply < 3 || ply % 24 < 2 {
                self.actions(&mut actions);
                agrees = self.candidates_agree(&actions);
            }
            self.play_any_by_machine(&mut rng, None);
        }
        if !agrees {
            (self.candidates, self.scratch.order) = (None, vec![]);
        }
        self.restore(&start);
    }

    fn candidates_agree(&mut self, actions: &[Action]) -> bool {
        let (game, area, Some(mut candidates)) = (self.game.clone(), self.at.cells.len(), self.candidates.take())
        else {
            return false;
        };
        let position = self.terms();
        let asked = game.rules.ask_moves(&mut self.machine, position, self.at.now.turn, None);
        self.machine.solve(&game.rules.program, asked.procedure, |machine| {
            let mut packed = vec![];
            machine.heap.pack(asked.played, 0, &mut vec![], &mut packed);
            match packed[0].as_integer() {
                Some(cell) => candidates.cells_are_empty &= self.at.cells.get((cell - 1) as usize) == Some(&0),
                None if !candidates.named.contains(&packed) => candidates.named.push(packed),
                None => {}
            }
            candidates.named.len() <= MOST_NAMED
        });
        self.note_failure();
        let count = area + candidates.named.len();
        (self.candidates, self.scratch.order) = (Some(candidates), (0..count as u16).collect());
        let mut found = 0;
        count <= area + MOST_NAMED
            && (0..count).all(|candidate| {
                self.try_candidate(candidate).is_none_or(|slot| {
                    found += 1;
                    let mut listed = actions.iter().map(|&action| &self.effects[action as usize]);
                    listed.any(|(effect, own)| {
                        *own as usize == slot
                            && effect.changes == self.scratch.changes
                            && effect.state == self.scratch.state
                    })
                })
            })
            && found == actions.len()
    }
}
