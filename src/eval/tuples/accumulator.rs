//! The network as a search uses it: worked out again only for the cells that differ from the last board it saw.

use wide::i16x32;

use super::network::{Membership, TupleNetwork};
use super::weights::{MOST_ACTIVE, PARTS};
use crate::eval::evaluator::{Evaluator, LEAD, PRIOR_UNIT, Prior};
use crate::game::{Action, Side, Simulation};

/// A move that is worth this many logits more is taken to be e times as likely to be the best.
const TEMPERATURE: f32 = 0.25;

pub struct TupleAccumulator<'a> {
    network: &'a TupleNetwork,
    cells: Vec<u8>,
    /// The entry of each tuple, and the row of each input.
    entries: Vec<u32>,
    rows: Vec<u32>,
    /// By the side to move.
    sums: [i32; 2],
    hidden: i16x32,
    features: Vec<u16>,
    /// By the side that moves next and by cell: the last piece that was tried there, and its gain.
    gains: [Vec<(u8, i32)>; 2],
    /// A bit for each of those whose tuples have changed since.
    stale: [Vec<u64>; 2],
}

#[inline(always)]
fn shifted(entry: u32, membership: Membership, [old, new]: [u8; 2]) -> u32 {
    entry.wrapping_add(membership.step.wrapping_mul(u32::from(new).wrapping_sub(old.into())))
}

impl<'a> TupleAccumulator<'a> {
    pub fn new(network: &'a TupleNetwork) -> Self {
        let [entries, rows] =
            [&network.weights.tuples, &network.weights.inputs].map(|all| all.iter().map(|own| own.table).collect());
        let cells = vec![0; network.tuples_of.len()];
        let (gains, stale) =
            ([(); 2].map(|()| vec![(0, 0); cells.len()]), [(); 2].map(|()| vec![!0; cells.len().div_ceil(64)]));
        Self { network, cells, entries, rows, sums: [0; 2], hidden: i16x32::ZERO, features: vec![], gains, stale }
    }

    #[inline(always)]
    fn shift_tuples(&mut self, cell: usize, change: [u8; 2]) {
        let (weights, mut sums) = (&self.network.weights.entries[..], self.sums);
        for &membership in &self.network.tuples_of[cell] {
            let entry = &mut self.entries[membership.tuple as usize];
            let old = weights[*entry as usize];
            *entry = shifted(*entry, membership, change);
            let new = weights[*entry as usize];
            sums = [0, 1].map(|side| sums[side] + i32::from(new[side]) - i32::from(old[side]));
        }
        self.sums = sums;
    }

    #[inline(always)]
    fn change(&mut self, cell: usize, new: u8) {
        let change = [std::mem::replace(&mut self.cells[cell], new), new];
        self.shift_tuples(cell, change);
        for stale in &mut self.stale {
            stale.iter_mut().zip(&self.network.neighbours[cell]).for_each(|(word, neighbours)| *word |= neighbours);
        }
        for &membership in &self.network.inputs_of[cell] {
            let row = &mut self.rows[membership.tuple as usize];
            self.hidden -= self.network.rows[*row as usize];
            *row = shifted(*row, membership, change);
            self.hidden += self.network.rows[*row as usize];
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, cells: &[u8]) {
        let (words, rest) = cells.as_chunks::<8>();
        for (place, word) in words.iter().enumerate() {
            let mut differing = u64::from_le_bytes(*word) ^ u64::from_le_bytes(self.cells.as_chunks().0[place]);
            while differing != 0 {
                let byte = differing.trailing_zeros() as usize / 8;
                self.change(8 * place + byte, word[byte]);
                differing &= !(0xff << (8 * byte));
            }
        }
        for (cell, &piece) in (8 * words.len()..).zip(rest) {
            if self.cells[cell] != piece {
                self.change(cell, piece);
            }
        }
    }

    /// What the tuples alone gain for `next`, in parts, if it is to move after these changes.
    #[inline(always)]
    fn gain(&mut self, changes: &[(u16, u8)], next: Side) -> i32 {
        let weights = &self.network.weights.entries[..];
        let weight = |entry: u32| i32::from(weights[entry as usize][next]);
        let (entries, mut gain) = (&mut self.entries[..], 0);
        let Some((&(last, new), earlier)) = changes.split_last() else { return 0 };
        for &(cell, new) in earlier {
            let change = [self.cells[usize::from(cell)], new];
            for &membership in &self.network.tuples_of[usize::from(cell)] {
                let entry = &mut entries[membership.tuple as usize];
                let before = std::mem::replace(entry, shifted(*entry, membership, change));
                gain += weight(*entry) - weight(before);
            }
        }
        let change = [self.cells[usize::from(last)], new];
        for &membership in &self.network.tuples_of[usize::from(last)] {
            let entry = entries[membership.tuple as usize];
            gain += weight(shifted(entry, membership, change)) - weight(entry);
        }
        for &(cell, new) in earlier {
            let change = [new, self.cells[usize::from(cell)]];
            for &membership in &self.network.tuples_of[usize::from(cell)] {
                let entry = &mut entries[membership.tuple as usize];
                *entry = shifted(*entry, membership, change);
            }
        }
        gain
    }

    /// The same, remembered if one cell changes. On a large board, most cells are far from the last few moves.
    #[inline(always)]
    fn remembered_gain(&mut self, changes: &[(u16, u8)], next: Side) -> i32 {
        let &[(cell, piece)] = changes else { return self.gain(changes, next) };
        let (cell, bit) = (usize::from(cell), 1 << (cell % 64));
        if self.stale[next][cell / 64] & bit != 0 || self.gains[next][cell].0 != piece {
            self.gains[next][cell] = (piece, self.gain(changes, next));
            self.stale[next][cell / 64] &= !bit;
        }
        self.gains[next][cell].1
    }
}

impl<S: Simulation> Evaluator<S> for TupleAccumulator<'_> {
    const IS_LEARNT: bool = true;

    fn value(&mut self, position: &mut S) -> f32 {
        self.catch_up(position.cells());
        position.state_features(&mut self.features);
        let (side, weights) = (position.turn(), &self.network.weights);
        let hidden = self.hidden + i16x32::from_array(weights.biases[side]);
        let hidden = self.features.iter().fold(hidden, |sum, &row| sum + self.network.rows[usize::from(row)]);
        let active = hidden.max(i16x32::ZERO).min(i16x32::splat((MOST_ACTIVE * PARTS) as i16));
        let output = active.dot(i16x32::from_array(weights.outputs[side])).reduce_add();
        (self.sums[side] as f32 + output as f32 / PARTS) * (LEAD / PARTS)
    }

    fn priors(&mut self, position: &mut S, moves: &[Action], priors: &mut Vec<(Prior, Action)>) {
        self.catch_up(position.cells());
        let next = position.turn().other();
        for &action in moves {
            let loss = self.remembered_gain(position.changes(action), next);
            priors.push((-loss * (PRIOR_UNIT / (TEMPERATURE * PARTS)) as Prior, action));
        }
    }
}
