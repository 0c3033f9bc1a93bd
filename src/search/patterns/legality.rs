//! Which moves are allowed, in a game whose rules forbid a few. Only the rules know, and asking
//! them costs as much as many positions do, so the search asks where it matters and remembers.

use super::field::Field;
use super::spots::Spot;
use crate::game::{Placing, Side};

const REMEMBERED: usize = 1 << 16;

pub struct Legality {
    rules: Box<dyn Placing>,
    /// Otherwise an answer is taken to hold wherever the cell's lanes look the same.
    is_exact: bool,
    /// Keys, with the answer in the lowest bit.
    answers: Vec<u64>,
}

impl Legality {
    pub fn new(rules: Box<dyn Placing>, is_exact: bool) -> Self {
        Self { rules, is_exact, answers: vec![0; REMEMBERED] }
    }

    pub fn allows(&mut self, field: &Field, spot: Spot, side: usize) -> bool {
        let mix = |key: u64, &lane: &u32| (key ^ u64::from(lane)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let start = field.game.keys[usize::from(spot)][side] ^ if self.is_exact { field.key.rotate_left(7) } else { 0 };
        let key = field.lanes_of(spot.into()).iter().fold(start, mix);
        let answer = &mut self.answers[(key >> 32) as usize % REMEMBERED];
        if *answer >> 1 != key >> 1 {
            *answer = key & !1 | u64::from(self.rules.allows(&field.marks, Side::BOTH[side], spot));
        }
        *answer & 1 == 1
    }
}
