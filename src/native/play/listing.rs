//! The legal moves of a position: from the circuit, from the graphs, or from the machine.

use super::position::{Position, Snapshot};
use crate::game::{Action, MoveId};
use crate::native::circuit::grounding::effect_of;
use crate::native::graph::{Found, Wanted};

const MOST_MOVES: usize = 20_000;

impl Position {
    /// Leaves the bits of the legal moves in the scratch and gives the action of the first, if the circuit has them.
    #[inline(always)]
    pub(super) fn look_up_legal(&mut self) -> Option<usize> {
        let (circuit, Snapshot { signals, now, .. }) = (&self.game.circuit, &self.at);
        let words = circuit.words.as_ref()?[now.turn].clone();
        let (legal, bits) = (&mut self.scratch.legal[..words.len()], &signals.bits[words.clone()]);
        let mut kept = 0;
        for (_, mask) in circuit.masks[now.state_number][now.turn].iter().filter(|(rest, _)| signals.holds(*rest)) {
            legal
                .iter_mut()
                .zip(bits.iter().zip(mask))
                .for_each(|(legal, (bits, mask))| *legal = *legal & kept | bits & mask);
            kept = u64::MAX;
        }
        if kept == 0 {
            legal.fill(0);
        }
        self.scratch.legal[words.len()..].iter_mut().for_each(|word| *word = 0);
        Some(64 * words.start)
    }

    /// Adds up to `most` of the legal moves, each once. That is one, or all.
    pub(super) fn list(&mut self, most: usize, actions: &mut Vec<Action>) {
        if let Some(first) = self.look_up_legal() {
            for (mut word, first) in self.scratch.legal.iter().copied().zip((first as Action..).step_by(64)) {
                while word != 0 && actions.len() < most {
                    actions.push(first + word.trailing_zeros());
                    word &= word - 1;
                }
            }
            return;
        }
        let is_listed = if most == 1 {
            self.find_by_graph(|_| true).map(|first| actions.extend(first))
        } else {
            self.list_by_graph(actions)
        };
        if is_listed.is_none() {
            actions.clear();
            self.list_by_machine(most, actions);
        }
        let (listed, mut is_ambiguous) = (&self.listed, false);
        actions.sort_unstable_by(|&a, &b| listed.order(a, b));
        actions.dedup_by(|&mut a, &mut b| {
            let is_same = listed.order(a, b).is_eq();
            is_ambiguous |= is_same && listed.effect(a) != listed.effect(b);
            is_same
        });
        _ = is_ambiguous && self.machine.heap.stop();
        self.note_failure();
    }

    /// The number of the graphs' candidates. Here and below, `None` means that the hook must be run.
    fn list_candidates(&mut self) -> Option<usize> {
        (self.game.lists_by_graph && self.machine.costs.is_empty()).then_some(())?;
        self.shown_graphs();
        let rules = &self.game.rules;
        self.graphs.get(rules).list(rules, self.at.now.turn).filter(|&count| count < MOST_MOVES)
    }

    fn list_by_graph(&mut self, actions: &mut Vec<Action>) -> Option<()> {
        self.list_candidates()?;
        let (rules, ply) = (&self.game.rules, self.at.now.length);
        self.graphs.get(rules).try_all(rules, |played, id, found| {
            if !self.game.forbids(&self.at, &self.path, &found.changes) {
                actions.push(self.listed.add(played, id, found, ply));
            }
        })
    }

    /// The first legal move that `is_wanted`.
    pub(super) fn find_by_graph(&mut self, is_wanted: impl Fn(MoveId) -> bool) -> Option<Option<Action>> {
        let (count, rules) = (self.list_candidates()?, &self.game.rules);
        let graphs = self.graphs.get(rules);
        for place in 0..count {
            let (played, id) = graphs.candidate(place);
            if is_wanted(id)
                && graphs.try_candidate(rules, place, Wanted::First)?
                && !self.game.forbids(&self.at, &self.path, &graphs.found.changes)
            {
                return Some(Some(self.listed.add(played, id, &graphs.found, self.at.now.length)));
            }
        }
        Some(None)
    }

    fn list_by_machine(&mut self, most: usize, actions: &mut Vec<Action>) {
        let (position, rules, now) = (self.terms(), &self.game.rules, self.at.now);
        let asked = rules.ask_moves(&mut self.machine, position, now.turn);
        self.machine.solve(&rules.program, asked.procedure, |machine| {
            let Some(effect) = effect_of(rules, machine, &asked).filter(|_| actions.len() < MOST_MOVES) else {
                return machine.heap.stop();
            };
            let found = Found { changes: effect.changes, state: effect.state };
            if !self.game.forbids(&self.at, &self.path, &found.changes) {
                actions.push(self.listed.add(effect.played, rules.move_id(effect.played), &found, now.length));
            }
            actions.len() < most
        });
    }
}
