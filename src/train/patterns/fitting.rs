//! Gradient descent on the network: its value by logistic regression, and its order by softmax regression.

use super::self_play::{Lesson, Trainee};
use crate::eval::network::weights::*;
use crate::game::Side;
use crate::platform::vectorised;
use crate::search::patterns::Situation;
use crate::threats::bitboard::{Bitboard, Square};
use crate::threats::tables::Outlook;

/// What the order's error counts for beside the value's.
const ORDER_SHARE: f32 = 0.25;
/// Adam's rates of forgetting, and how fast the weights that are played with follow the fitted ones.
const MOMENTUM: f32 = 0.9;
const SCALE_MEMORY: f32 = 0.995;
const FOLLOWING: f32 = 0.005;
const DECAY: f32 = 0.01;

pub struct Fitter {
    fitted: Weights,
    /// A running mean of `fitted`, which is less noisy.
    pub mean: Weights,
    /// For each weight, the running means of its gradient and of the square of that.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

/// The network for one mover, and the gradient of a batch.
struct Pass<'a> {
    rows: &'a [Row],
    lanes: Vec<Row>,
    row_slopes: Vec<Row>,
    lane_slopes: Vec<Row>,
    /// Each lively cell with its units, and its share of the softmax.
    cells: Vec<(Square, Row, f32)>,
}

impl Fitter {
    pub fn new(weights: Weights) -> Self {
        Self { moments: vec![[0.0; 2]; weights.0.len() * WIDTH], mean: weights.clone(), fitted: weights, steps: 0 }
    }

    /// Each lesson of the batch comes with the moves of its game. Gives the mean cross-entropy of their values.
    pub fn step(&mut self, searcher: &mut Trainee, batch: &[(&[Square], Lesson)], rate: f32) -> f32 {
        let kinds = &searcher.position.game.tables.outlooks;
        let (mut slopes, mut error) = (vec![[0.0; WIDTH]; self.fitted.0.len()], 0.0);
        for mover in Side::BOTH {
            let mut pass = Pass::new(self.fitted.of(mover), kinds, mover);
            for (moves, lesson) in batch.iter().filter(|(_, lesson)| lesson.ply % 2 == mover.index()) {
                searcher.position.go_to(&moves[..lesson.ply]);
                error += vectorised(
                    #[inline(always)]
                    || pass.learn(searcher, lesson),
                ) / batch.len() as f32;
            }
            let slopes = &mut slopes[self.fitted.first_row(mover)..];
            slopes.iter_mut().zip(&pass.row_slopes).for_each(|(sum, row)| add(sum, row, 1.0));
            for (&outlooks, lane) in kinds.iter().zip(&pass.lane_slopes) {
                features(outlooks, mover).for_each(|row| add(&mut slopes[row], lane, 1.0));
            }
        }
        self.descend(slopes.as_flattened(), rate);
        error
    }

    fn descend(&mut self, slopes: &[f32], rate: f32) {
        self.steps += 1;
        let warmth = (self.steps as f32 / 200.0).min(1.0);
        let weights = self.fitted.0.as_flattened_mut().iter_mut().zip(self.mean.0.as_flattened_mut());
        for ((weight, mean), ([momentum, scale], slope)) in weights.zip(self.moments.iter_mut().zip(slopes)) {
            // What this game never shows keeps its weight, for the games that do.
            if *slope == 0.0 && *scale == 0.0 {
                continue;
            }
            *momentum = MOMENTUM * *momentum + (1.0 - MOMENTUM) * slope + 1e-20;
            *scale = SCALE_MEMORY * *scale + (1.0 - SCALE_MEMORY) * slope * slope + 1e-20;
            *weight -= rate * warmth * (*momentum / (scale.sqrt() + 1e-4) + DECAY * *weight);
            *mean += (*weight - *mean) * FOLLOWING.max(4.0 / (self.steps + 3) as f32);
        }
    }
}

impl<'a> Pass<'a> {
    fn new(rows: &'a [Row], kinds: &[[Outlook; 2]], mover: Side) -> Self {
        let zeros = |count| vec![[0.0; WIDTH]; count];
        let lanes = embed(rows, kinds, mover);
        Self { rows, lanes, row_slopes: zeros(ROWS), lane_slopes: zeros(kinds.len()), cells: vec![] }
    }

    #[inline(always)]
    fn learn(&mut self, searcher: &mut Trainee, lesson: &Lesson) -> f32 {
        let moves =
            if let Situation::Threatened(defences) = searcher.situation(0) { defences } else { searcher.position.free };
        let (position, rows) = (&searcher.position, self.rows);
        let kinds =
            |square: Square| position.lanes_of(square.into()).iter().map(|&at| position.game.tables.kinds[at as usize]);
        let reached = position
            .marks
            .iter()
            .fold(Bitboard::default(), |all, mark| all.union(&position.game.reach[usize::from(mark.0)]));
        let mut pool = [0.0; WIDTH];
        self.cells.clear();
        for square in reached.intersection(&position.free).iter() {
            let mut units = [0.0; WIDTH];
            for kind in kinds(square) {
                add(&mut units, &self.lanes[usize::from(kind)], 1.0);
            }
            units.iter_mut().for_each(|unit| *unit = unit.clamp(0.0, CEILING));
            add(&mut pool, &units, POOLING);
            self.cells.push((square, units, 0.0));
        }
        let hidden = hidden(rows, &pool);
        let predicted = (1.0 / (1.0 + (-dot(&hidden, &rows[VALUE])).exp())).clamp(1e-6, 1.0 - 1e-6);
        let value = -lesson.points * predicted.ln() - (1.0 - lesson.points) * (1.0 - predicted).ln();
        let factors = layer(&rows[ORDER..=ORDER_BIAS], &hidden);
        lesson.best.into_iter().for_each(|best| self.blame_order(&factors, moves, best));

        let (mut factor_slopes, mut hidden_slopes) = ([0.0; WIDTH], [0.0; WIDTH]);
        for (_, units, blame) in &self.cells {
            add(&mut factor_slopes, units, *blame);
        }
        add(&mut self.row_slopes[VALUE], &hidden, predicted - lesson.points);
        add(&mut hidden_slopes, &rows[VALUE], predicted - lesson.points);
        add(&mut hidden_slopes, &self.back_through(ORDER, &hidden, &factor_slopes), 1.0);
        (0..WIDTH).filter(|&unit| hidden[unit] == 0.0).for_each(|unit| hidden_slopes[unit] = 0.0);
        let pool_slopes = self.back_through(HIDDEN, &pool, &hidden_slopes);
        for (square, units, blame) in &self.cells {
            let mut slopes = [0.0; WIDTH];
            for unit in 0..WIDTH {
                let slope = pool_slopes[unit] * POOLING + factors[unit] * blame;
                slopes[unit] = if (units[unit] > 0.0) & (units[unit] < CEILING) { slope } else { 0.0 };
            }
            for kind in kinds(*square) {
                add(&mut self.lane_slopes[usize::from(kind)], &slopes, 1.0);
            }
        }
        value
    }

    /// Leaves with each of `moves` the slope of the error in its order.
    #[inline(always)]
    fn blame_order(&mut self, factors: &Row, moves: Bitboard, best: Square) {
        let Some(best) = self.cells.iter().position(|cell| cell.0 == best && moves.contains(best)) else { return };
        let (level, mut total) = (dot(&self.cells[best].1, factors), 0.0);
        for (_, units, odds) in self.cells.iter_mut().filter(|cell| moves.contains(cell.0)) {
            *odds = (dot(units, factors) - level).clamp(-30.0, 30.0).exp();
            total += *odds;
        }
        self.cells.iter_mut().for_each(|(.., odds)| *odds *= ORDER_SHARE / total);
        self.cells[best].2 -= ORDER_SHARE;
    }

    /// From the slopes of the outputs of the layer at `first` to those of its weights, and of its inputs.
    #[inline(always)]
    fn back_through(&mut self, first: usize, inputs: &Row, slopes: &Row) -> Row {
        for (row, &input) in self.row_slopes[first..].iter_mut().zip(inputs.iter().chain(&[1.0])) {
            add(row, slopes, input);
        }
        std::array::from_fn(|input| dot(&self.rows[first + input], slopes))
    }
}
