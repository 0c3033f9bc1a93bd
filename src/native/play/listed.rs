//! The moves that have been listed in a game whose circuit does not hold them all. An action is a place here.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::game::{Action, Move, MoveId, Placement};
use crate::native::graph::Found;
use crate::native::vm::term::Tagged;

/// Up to this id, a move's name is found without hashing it.
const QUICK_IDS: usize = 1 << 14;

#[derive(Debug, Clone)]
struct Entry {
    name: u32,
    id: u32,
    /// Of the position that it was listed in.
    ply: u32,
    changes: Range<u32>,
    state: Range<u32>,
}

/// A stack: taking a position back drops its moves.
#[derive(Debug, Clone, Default)]
pub struct ListedMoves {
    entries: Vec<Entry>,
    changes: Vec<Placement>,
    states: Vec<Tagged>,
    names: Vec<Move>,
    name_numbers: FxHashMap<Move, u32>,
    /// For the moves that have an id to themselves.
    numbers_by_id: Vec<Option<u32>>,
    /// So many stay whatever is taken back.
    kept: usize,
}

#[inline(always)]
fn appended<T: Copy>(all: &mut Vec<T>, items: &[T]) -> Range<u32> {
    items.iter().for_each(|&item| all.push(item));
    (all.len() - items.len()) as u32..all.len() as u32
}

impl ListedMoves {
    #[inline]
    pub fn add(&mut self, played: Move, id: MoveId, Found { changes, state }: &Found, ply: usize) -> Action {
        let known = self
            .numbers_by_id
            .get(id)
            .copied()
            .flatten()
            .filter(|_| !matches!(played, Move::Named(_) | Move::Steps(_)));
        let name = known.unwrap_or_else(|| self.number_of(played, id));
        let (changes, state) = (appended(&mut self.changes, changes), appended(&mut self.states, state));
        self.entries.push(Entry { name, id: id as u32, ply: ply as u32, changes, state });
        self.entries.len() as Action - 1
    }

    fn number_of(&mut self, played: Move, id: MoveId) -> u32 {
        let number = *self.name_numbers.entry(played).or_insert_with(|| {
            self.names.push(played);
            self.names.len() as u32 - 1
        });
        if id < QUICK_IDS {
            self.numbers_by_id.resize(self.numbers_by_id.len().max(id + 1), None);
            self.numbers_by_id[id] = Some(number);
        }
        number
    }

    #[inline(always)]
    pub fn name(&self, action: Action) -> Move {
        self.names[self.entries[action as usize].name as usize]
    }

    #[inline(always)]
    pub fn id(&self, action: Action) -> MoveId {
        self.entries[action as usize].id as MoveId
    }

    /// The cells that it changes, and the next state.
    #[inline(always)]
    pub fn effect(&self, action: Action) -> (&[Placement], &[Tagged]) {
        let Entry { changes, state, .. } = &self.entries[action as usize];
        (
            &self.changes[changes.start as usize..changes.end as usize],
            &self.states[state.start as usize..state.end as usize],
        )
    }

    #[inline(always)]
    pub fn order(&self, a: Action, b: Action) -> Ordering {
        let [a, b] = [a, b].map(|action| &self.entries[action as usize]);
        (a.id, a.name).cmp(&(b.id, b.name))
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.changes[..]) + size_of_val(&self.states[..])
    }

    pub fn keep(&mut self) {
        self.kept = self.entries.len();
    }

    #[inline(always)]
    pub fn truncate(&mut self, count: usize) {
        if let Some(first) = self.entries.get(count) {
            self.changes.truncate(first.changes.start as usize);
            self.states.truncate(first.state.start as usize);
            self.entries.truncate(count);
        }
    }

    #[inline(always)]
    pub fn forget_after(&mut self, ply: usize) {
        let later = self.entries[self.kept..].iter().rev().take_while(|entry| entry.ply as usize > ply).count();
        self.truncate(self.entries.len() - later);
    }
}
