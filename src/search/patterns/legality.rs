//! Which moves are allowed, in a game whose rules forbid a few. Only the rules know, and asking
//! them costs as much as many positions do, so the search asks where it matters and remembers.

use crate::game::{Placing, Side};
use crate::threats::bitboard::Square;
use crate::threats::position::PatternPosition;

const REMEMBERED: usize = 1 << 16;

/// Where an answer is taken to hold again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reuse {
    SamePosition,
    /// Wherever the cell's lanes look the same.
    SameLanes,
}

pub struct LegalityCache {
    rules: Box<dyn Placing>,
    reuse: Reuse,
    /// Keys, with the answer in the lowest bit.
    answers: Vec<u64>,
}

impl LegalityCache {
    pub fn new(rules: Box<dyn Placing>, reuse: Reuse) -> Self {
        Self { rules, reuse, answers: vec![0; REMEMBERED] }
    }

    pub fn allows(&mut self, position: &PatternPosition, square: Square, side: Side) -> bool {
        let mix = |key: u64, &lane: &u32| (key ^ u64::from(lane)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let board = if self.reuse == Reuse::SamePosition { position.key.rotate_left(7) } else { 0 };
        let start = position.game.keys[usize::from(square)][side] ^ board;
        let key = position.lanes_of(square.into()).iter().fold(start, mix);
        let answer = &mut self.answers[(key >> 32) as usize % REMEMBERED];
        if *answer >> 1 != key >> 1 {
            *answer = key & !1 | u64::from(self.rules.allows(&position.marks, side, square));
        }
        *answer & 1 == 1
    }
}
