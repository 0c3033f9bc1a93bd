//! The network as the search uses it: in whole numbers, and worked out again only for the cells that moves have reached.

use wide::i16x32;

use super::weights;
use super::weights::{CEILING, ORDER, ORDER_BIAS, POOLING, Row, VALUE, WIDTH, Weights};
use crate::eval::evaluator::{Evaluable, Evaluator, LEAD, PRIOR_UNIT, Prior};
use crate::game::Side;
use crate::threats::bitboard::{Bitboard, Square};
use crate::threats::compile::PatternTables;
use crate::threats::position::PatternPosition;

/// Units are held in 128ths, so that the changes of 64 cells add up within 16 bits.
const UNIT_BITS: u32 = 7;
const UNIT: f32 = (1 << UNIT_BITS) as f32;
const FACTOR_BITS: u32 = 8;
const PRIOR_BITS: u32 = (PRIOR_UNIT as u32).ilog2();

type Units = i16x32;

/// Weights, made ready for one game.
pub struct Network {
    pub weights: Weights,
    /// By mover, and kind of lane.
    lanes: [Vec<Units>; 2],
}

impl Network {
    pub fn new(game: &PatternTables, weights: Weights) -> Self {
        let lanes = Side::BOTH.map(|mover| {
            let rows = weights::embed(weights.of(mover), &game.tables.outlooks, mover);
            rows.iter().map(|row| Units::from_array(row.map(|weight| (weight * UNIT).round() as i16))).collect()
        });
        Self { weights, lanes }
    }
}

impl Evaluable for PatternPosition<'_> {
    type Move = Square;
    type Moves = Bitboard;
}

/// The network as an evaluator, with an accumulator for each side to move.
pub struct Accumulators<'a>([Accumulator<'a>; 2]);

impl<'a> Accumulators<'a> {
    pub fn new(network: &'a Network, game: &PatternTables) -> Self {
        Self(Side::BOTH.map(|mover| Accumulator::new(network, game, mover)))
    }
}

impl Evaluator<PatternPosition<'_>> for Accumulators<'_> {
    fn value(&mut self, position: &mut PatternPosition) -> f32 {
        let own = &mut self.0[position.mover];
        own.catch_up(position);
        weights::dot(&own.hidden, &own.rows[VALUE]) * LEAD
    }

    /// It has no opinion of a cell that no mark reaches.
    fn priors(&mut self, position: &mut PatternPosition, moves: &Bitboard, priors: &mut Vec<(Prior, Square)>) {
        let own = &mut self.0[position.mover];
        own.catch_up(position);
        let factors = weights::layer(&own.rows[ORDER..=ORDER_BIAS], &own.hidden);
        let factors = Units::from_array(factors.map(|factor| (factor * (1 << FACTOR_BITS) as f32) as i16));
        for square in moves.intersection(&own.lively).iter() {
            let sum = own.cells[usize::from(square)].dot(factors).reduce_add();
            priors.push((sum >> (UNIT_BITS + FACTOR_BITS - PRIOR_BITS), square));
        }
    }
}

/// The network's first layers for one side to move, kept from position to position.
struct Accumulator<'a> {
    rows: &'a [Row],
    lanes: &'a [Units],
    /// The marks that it has seen, each with the cells that it or an earlier one reaches.
    marks: Vec<((Square, Side), Bitboard)>,
    /// The free cells that some mark reaches. No other counts, so the board's size does not matter.
    lively: Bitboard,
    cells: Vec<Units>,
    pool: [i32; WIDTH],
    hidden: Row,
}

impl<'a> Accumulator<'a> {
    fn new(network: &'a Network, game: &PatternTables, mover: Side) -> Self {
        let rows = network.weights.of(mover);
        Self {
            rows,
            lanes: &network.lanes[mover],
            marks: vec![],
            lively: Bitboard::default(),
            cells: vec![Units::ZERO; game.size.area()],
            pool: [0; WIDTH],
            hidden: weights::hidden(rows, &[0.0; WIDTH]),
        }
    }

    fn catch_up(&mut self, position: &PatternPosition) {
        let common = self.marks.iter().zip(&position.marks).take_while(|((seen, _), mark)| seen == *mark).count();
        if common == self.marks.len() && common == position.marks.len() {
            return;
        }
        let reach = |(square, _): (Square, Side)| &position.game.reach[usize::from(square)];
        let mut changed = self.marks.drain(common..).fold(Bitboard::default(), |all, (mark, _)| all.union(reach(mark)));
        let mut reached = self.marks.last().map_or_else(Bitboard::default, |(_, reached)| *reached);
        for &mark in &position.marks[common..] {
            (changed, reached) = (changed.union(reach(mark)), reached.union(reach(mark)));
            self.marks.push((mark, reached));
        }
        let lively = reached.intersection(&position.free);
        let gone = std::mem::replace(&mut self.lively, lively).without(&lively);
        let (kinds, lanes) = (&position.game.tables.kinds[..], self.lanes);
        self.replace(gone, |_| Units::ZERO);
        self.replace(changed.intersection(&lively), |square| {
            let lane = |place: u32| lanes[usize::from(kinds[place as usize])];
            let sum = match *position.lanes_of(square) {
                [a, b, c, d] => lane(a).saturating_add(lane(b)).saturating_add(lane(c).saturating_add(lane(d))),
                ref places => places.iter().fold(Units::ZERO, |sum, &place| sum.saturating_add(lane(place))),
            };
            sum.max(Units::ZERO).min(Units::splat((CEILING * UNIT) as i16))
        });
        self.hidden = weights::hidden(self.rows, &self.pool.map(|sum| sum as f32 * (POOLING / UNIT)));
    }

    #[inline(always)]
    fn replace(&mut self, squares: Bitboard, units_of: impl Fn(usize) -> Units) {
        let cells = &mut self.cells[..];
        for (first, mut bits) in squares.words() {
            let mut change = Units::ZERO;
            while bits != 0 {
                let square = first + bits.trailing_zeros() as usize;
                let new = units_of(square);
                change += new - std::mem::replace(&mut cells[square], new);
                bits &= bits - 1;
            }
            self.pool.iter_mut().zip(change.to_array()).for_each(|(sum, change)| *sum += i32::from(change));
        }
    }
}
