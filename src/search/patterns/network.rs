//! The network as the search uses it: in whole numbers, and worked out again only for the cells that moves have reached.

use wide::i16x32;

use super::compile::Compiled;
use super::field::Field;
use super::spots::{Spot, Spots};
use super::weights::{self, CEILING, ORDER, ORDER_BIAS, POOLING, Row, VALUE, WIDTH, Weights};

/// A lead of this much multiplies the odds of winning by e.
pub const LEAD: f32 = 200.0;
/// A lead of `1 << ORDER_BITS` in order makes a move e times as likely to be the best.
const ORDER_BITS: u32 = 6;
/// The order of a cell that no mark reaches.
pub const IDLE: i32 = -(1 << 20);
/// Units are held in 128ths, so that the changes of 64 cells add up within 16 bits.
const UNIT_BITS: u32 = 7;
const UNIT: f32 = (1 << UNIT_BITS) as f32;
const FACTOR_BITS: u32 = 8;

type Units = i16x32;

/// Weights, made ready for one game.
pub struct Network {
    pub weights: Weights,
    /// By mover, and kind of lane.
    lanes: [Vec<Units>; 2],
}

impl Network {
    pub fn new(game: &Compiled, weights: Weights) -> Self {
        let lanes = [0, 1].map(|mover| {
            let rows = weights::embed(weights.of(mover), &game.tables.outlooks, mover);
            rows.iter().map(|row| Units::from_array(row.map(|weight| (weight * UNIT).round() as i16))).collect()
        });
        Self { weights, lanes }
    }
}

/// What the network makes of a field when one side is to move.
pub struct Reading<'a> {
    rows: &'a [Row],
    lanes: &'a [Units],
    /// The marks that it has seen, each with the cells that it or an earlier one reaches.
    marks: Vec<((Spot, u8), Spots)>,
    /// The free cells that some mark reaches. No other counts, so the board's size does not matter.
    lively: Spots,
    cells: Vec<Units>,
    pool: [i32; WIDTH],
    hidden: Row,
}

impl<'a> Reading<'a> {
    pub fn new(network: &'a Network, game: &Compiled, mover: usize) -> Self {
        let rows = network.weights.of(mover);
        Self {
            rows,
            lanes: &network.lanes[mover],
            marks: vec![],
            lively: Spots::default(),
            cells: vec![Units::ZERO; game.size.area()],
            pool: [0; WIDTH],
            hidden: weights::hidden(rows, &[0.0; WIDTH]),
        }
    }

    /// How far the mover is ahead.
    pub fn value(&mut self, field: &Field) -> i32 {
        self.catch_up(field);
        (weights::dot(&self.hidden, &self.rows[VALUE]) * LEAD) as i32
    }

    /// Adds `moves` to `list`, each with how early it should be tried.
    pub fn order(&mut self, field: &Field, moves: Spots, list: &mut Vec<(i32, Spot)>) {
        self.catch_up(field);
        let factors = weights::layer(&self.rows[ORDER..=ORDER_BIAS], &self.hidden);
        let factors = Units::from_array(factors.map(|factor| (factor * (1 << FACTOR_BITS) as f32) as i16));
        let order = |spot: Spot| self.cells[usize::from(spot)].dot(factors).reduce_add();
        list.extend(moves.without(&self.lively).iter().map(|spot| (IDLE, spot)));
        for spot in moves.intersection(&self.lively).iter() {
            list.push((order(spot) >> (UNIT_BITS + FACTOR_BITS - ORDER_BITS), spot));
        }
    }

    pub fn lively(&mut self, field: &Field) -> Spots {
        self.catch_up(field);
        self.lively
    }

    fn catch_up(&mut self, field: &Field) {
        let common = self.marks.iter().zip(&field.marks).take_while(|((seen, _), mark)| seen == *mark).count();
        if common == self.marks.len() && common == field.marks.len() {
            return;
        }
        let reach = |(spot, _): (Spot, u8)| &field.game.reach[usize::from(spot)];
        let mut changed = self.marks.drain(common..).fold(Spots::default(), |all, (mark, _)| all.union(reach(mark)));
        let mut reached = self.marks.last().map_or_else(Spots::default, |(_, reached)| *reached);
        for &mark in &field.marks[common..] {
            (changed, reached) = (changed.union(reach(mark)), reached.union(reach(mark)));
            self.marks.push((mark, reached));
        }
        let lively = reached.intersection(&field.free);
        let gone = std::mem::replace(&mut self.lively, lively).without(&lively);
        let (kinds, lanes) = (&field.game.tables.kinds[..], self.lanes);
        self.replace(gone, |_| Units::ZERO);
        self.replace(changed.intersection(&lively), |spot| {
            let lane = |place: u32| lanes[usize::from(kinds[place as usize])];
            let sum = match *field.lanes_of(spot) {
                [a, b, c, d] => lane(a).saturating_add(lane(b)).saturating_add(lane(c).saturating_add(lane(d))),
                ref places => places.iter().fold(Units::ZERO, |sum, &place| sum.saturating_add(lane(place))),
            };
            sum.max(Units::ZERO).min(Units::splat((CEILING * UNIT) as i16))
        });
        self.hidden = weights::hidden(self.rows, &self.pool.map(|sum| sum as f32 * (POOLING / UNIT)));
    }

    #[inline(always)]
    fn replace(&mut self, spots: Spots, units_of: impl Fn(usize) -> Units) {
        let cells = &mut self.cells[..];
        for (first, mut bits) in spots.words() {
            let mut change = Units::ZERO;
            while bits != 0 {
                let spot = first + bits.trailing_zeros() as usize;
                let new = units_of(spot);
                change += new - std::mem::replace(&mut cells[spot], new);
                bits &= bits - 1;
            }
            self.pool.iter_mut().zip(change.to_array()).for_each(|(sum, change)| *sum += i32::from(change));
        }
    }
}
