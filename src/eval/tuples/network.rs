//! Weights, made ready for play.

use wide::i16x32;

use super::weights::{Tuple, TupleWeights};

/// A tuple that a cell belongs to, and what one more in the cell's digit adds to its entry.
#[derive(Debug, Clone, Copy)]
pub struct Membership {
    pub tuple: u32,
    pub step: u32,
}

/// By cell.
pub fn memberships(tuples: &[Tuple], area: usize, pieces: usize) -> Vec<Vec<Membership>> {
    let mut all = vec![vec![]; area];
    for (tuple, Tuple { cells, .. }) in (0..).zip(tuples) {
        for (place, &cell) in (0..).zip(cells) {
            all[usize::from(cell)].push(Membership { tuple, step: (pieces as u32).pow(place) });
        }
    }
    all
}

#[derive(Debug)]
pub struct TupleNetwork {
    pub weights: TupleWeights,
    pub tuples_of: Vec<Vec<Membership>>,
    pub inputs_of: Vec<Vec<Membership>>,
    pub(super) rows: Vec<i16x32>,
    /// By cell, a bit for each cell that shares a tuple with it.
    pub(super) neighbours: Vec<Vec<u64>>,
}

impl TupleNetwork {
    /// The weights must be whole.
    pub fn new(weights: TupleWeights) -> Self {
        let (area, pieces) = (usize::from(weights.size[0]) * usize::from(weights.size[1]), weights.pieces.len());
        let mut neighbours = vec![vec![0; area.div_ceil(64)]; area];
        for Tuple { cells, .. } in &weights.tuples {
            for &cell in cells {
                cells
                    .iter()
                    .for_each(|&other| neighbours[usize::from(cell)][usize::from(other / 64)] |= 1 << (other % 64));
            }
        }
        Self {
            neighbours,
            tuples_of: memberships(&weights.tuples, area, pieces),
            inputs_of: memberships(&weights.inputs, area, pieces),
            rows: weights.rows.iter().copied().map(i16x32::from_array).collect(),
            weights,
        }
    }
}
