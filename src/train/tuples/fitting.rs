//! Stochastic gradient descent on an n-tuple network.
//!
//! The tuples learn to judge a position on their own, so that they can rank moves. The hidden layer learns what they miss.

use std::collections::HashMap;

use fastrand::Rng;

use super::geometry::Geometry;
use super::self_play::Lesson;
use super::shape::{Shape, digits};
use super::survey::Survey;
use crate::eval::network::weights::{Row, add, dot};
use crate::eval::tuples::weights::{MOST_ACTIVE, PARTS, UnitRow};
use crate::eval::tuples::{Membership, Tuple, TupleSearch, TupleWeights, memberships};
use crate::game::{Mark, STATE_FEATURES};
use crate::platform::vectorised;

/// How far one lesson moves the tuples' sum for an error of 1, and the most that it moves a weight that is seen
/// often, as in Adagrad.
const TUPLE_RATE: f32 = 2.0;
const ADAGRAD_RATE: f32 = 0.15;
/// On a large board, no more tuples than this share the blame. The rest are common ones, which Adagrad holds back.
const MOST_TELLING: usize = 128;
/// With many kinds of piece, the noise of a piece's dozens of pairs would drown its worth. So its own cell
/// learns at the first rate, and no other tuple at more than the second, over the square of their number.
const PIECE_RATE: f32 = 0.02;
const PAIR_RATE: f32 = 65.0;
/// The same as `TUPLE_RATE` for the hidden units, and for each of their outputs.
const UNIT_RATE: f32 = 3.0;
const OUTPUT_RATE: f32 = 0.006;

#[derive(Clone, Copy, Default)]
struct Parameter {
    weight: f32,
    squared_errors: f32,
}

pub struct Fitter {
    /// With no numbers.
    form: TupleWeights,
    tuples_of: Vec<Vec<Membership>>,
    inputs_of: Vec<Vec<Membership>>,
    parameters_of: Vec<[[u32; 2]; 2]>,
    parameters: Vec<Parameter>,
    /// With many kinds of piece: the entries before this are those of single cells.
    single_entries: Option<u32>,
    rows: Vec<Row>,
    biases: [Row; 2],
    outputs: [Row; 2],
}

/// The entry of each tuple that is not empty.
#[inline(always)]
fn look_up(tuples: &[Tuple], memberships: &[Vec<Membership>], cells: &[u8], entries: &mut Vec<u32>) {
    entries.clear();
    entries.resize(tuples.len(), 0);
    for (&piece, memberships) in cells.iter().zip(memberships).filter(|(piece, _)| **piece != 0) {
        memberships.iter().for_each(|own| entries[own.tuple as usize] += u32::from(piece) * own.step);
    }
    let mut count = 0;
    for (place, tuple) in tuples.iter().enumerate() {
        let entry = entries[place];
        entries[count] = tuple.table + entry;
        count += usize::from(entry != 0);
    }
    entries.truncate(count);
}

fn chance(logit: f32) -> f32 {
    (1.0 / (1.0 + (-logit).exp())).clamp(1e-6, 1.0 - 1e-6)
}

fn whole(weight: f32) -> i16 {
    (weight * PARTS).round() as i16
}

fn real(weight: i16) -> f32 {
    f32::from(weight) / PARTS
}

impl Fitter {
    pub fn new(geometry: &Geometry, survey: &Survey, marks: &[Mark], rng: &mut Rng) -> Self {
        let (Shape { tuples, parameters_of, parameters }, area, pieces) =
            (Shape::new(geometry, survey), survey.is_live.len(), marks.len());
        let (mut random, mut rows, mut inputs) =
            (|spread: f32| [(); _].map(|()| (rng.f32() - 0.5) * spread), vec![Row::default(); STATE_FEATURES], vec![]);
        for cells in geometry.inputs() {
            let (spread, input) = (if cells.len() == 1 { 0.2 } else { 0.0 }, Tuple { table: rows.len() as u32, cells });
            rows.extend((0..input.entries(pieces).len()).map(|entry| random(if entry == 0 { 0.0 } else { spread })));
            inputs.push(input);
        }
        let first_group = tuples.iter().find(|tuple| tuple.cells.len() > 1).map(|tuple| tuple.table);
        Self {
            single_entries: first_group.filter(|_| geometry.has_many_kinds()),
            tuples_of: memberships(&tuples, area, pieces),
            inputs_of: memberships(&inputs, area, pieces),
            form: TupleWeights {
                search: TupleSearch::AlphaBeta,
                size: geometry.extent().map(|length| length as u8),
                pieces: marks.iter().map(Mark::to_string).collect(),
                tuples,
                entries: vec![],
                inputs,
                rows: vec![],
                biases: Default::default(),
                outputs: Default::default(),
            },
            parameters_of,
            parameters: vec![Parameter::default(); parameters],
            rows,
            biases: [[0.2; _]; 2],
            outputs: [random(0.6), random(0.6)],
        }
    }

    /// Takes over the weights of each tuple that `old` has too, for the pieces that it knows. False if the board is another.
    pub fn adopt(&mut self, old: &TupleWeights) -> bool {
        if old.size != self.form.size {
            return false;
        }
        for (entry, known) in self.common_entries(&self.form.tuples, &old.tuples, old) {
            for (&[own, _], weight) in self.parameters_of[entry].iter().zip(old.entries[known]) {
                self.parameters[own as usize].weight = real(weight);
            }
        }
        let features = (0..STATE_FEATURES).map(|row| (row, row));
        for (row, known) in features.chain(self.common_entries(&self.form.inputs, &old.inputs, old)) {
            self.rows[row] = old.rows[known].map(real);
        }
        [self.biases, self.outputs] = [old.biases, old.outputs].map(|sides| sides.map(|row| row.map(real)));
        true
    }

    /// Each entry of these tuples' tables, with the one that stands for the same in the `old` ones.
    fn common_entries(&self, tuples: &[Tuple], old_tuples: &[Tuple], old: &TupleWeights) -> Vec<(usize, usize)> {
        let sorted = |tuple: &Tuple| std::collections::BTreeSet::from_iter(tuple.cells.clone());
        let known: HashMap<_, _> = old_tuples.iter().map(|tuple| (sorted(tuple), tuple)).collect();
        let old_digits =
            Vec::from_iter(self.form.pieces.iter().map(|name| old.pieces.iter().position(|own| own == name)));
        let (mut common, mut tables) = (vec![], std::collections::HashSet::new());
        for (tuple, twin) in tuples
            .iter()
            .filter_map(|tuple| Some((tuple, known.get(&sorted(tuple))?)))
            .filter(|(tuple, _)| tables.insert(tuple.table))
        {
            let step = |cell| old.pieces.len().pow(twin.cells.iter().position(|own| own == cell).unwrap_or(0) as u32);
            let steps = Vec::from_iter(tuple.cells.iter().map(step));
            for (number, entry) in tuple.entries(old_digits.len()).enumerate().skip(1) {
                let parts = steps
                    .iter()
                    .zip(digits(number, old_digits.len()))
                    .map(|(step, digit)| Some(step * old_digits[digit]?));
                common.extend(parts.sum::<Option<usize>>().map(|known| (entry, twin.table as usize + known)));
            }
        }
        common
    }

    pub fn weights(&self) -> TupleWeights {
        let entry = |pair: [u32; 2]| whole(pair.iter().map(|&own| self.parameters[own as usize].weight).sum());
        let row = |row: &Row| -> UnitRow { row.map(whole) };
        TupleWeights {
            entries: self.parameters_of.iter().map(|sides| sides.map(entry)).collect(),
            rows: self.rows.iter().map(row).collect(),
            biases: self.biases.each_ref().map(row),
            outputs: self.outputs.each_ref().map(row),
            ..self.form.clone()
        }
    }

    /// Takes a step for each lesson, and gives their mean error. `rate` is at most 1.
    pub fn learn(&mut self, lessons: &[Lesson], rate: f32) -> f32 {
        let (mut entries, mut total) = (vec![], 0.0);
        vectorised(
            #[inline(always)]
            || {
                for lesson in lessons {
                    let sum = self.fit_tuples(lesson, rate, &mut entries);
                    total += self.fit_hidden(lesson, sum, rate, &mut entries);
                }
            },
        );
        total / lessons.len().max(1) as f32
    }

    /// Gives their sum before the step.
    #[inline(always)]
    fn fit_tuples(&mut self, lesson: &Lesson, rate: f32, entries: &mut Vec<u32>) -> f32 {
        look_up(&self.form.tuples, &self.tuples_of, &lesson.cells, entries);
        let active = || entries.iter().flat_map(|&entry| self.parameters_of[entry as usize][lesson.side]);
        let sum = active().map(|own| self.parameters[own as usize].weight).sum();
        let (error, mut most) =
            (lesson.points - chance(sum), TUPLE_RATE / (2 * entries.len().min(MOST_TELLING) + 8) as f32);
        if let Some(singles) = self.single_entries {
            most = most.min(PAIR_RATE / self.form.tuples.len().pow(2) as f32);
            let pieces = entries.iter().take_while(|&&entry| entry < singles);
            for own in pieces.flat_map(|&entry| self.parameters_of[entry as usize][lesson.side]) {
                self.parameters[own as usize].weight += rate * error * PIECE_RATE;
            }
        }
        active().for_each(|own| {
            let Parameter { weight, squared_errors } = &mut self.parameters[own as usize];
            *squared_errors += error * error;
            *weight += rate * error * most.min(ADAGRAD_RATE / squared_errors.sqrt());
        });
        sum
    }

    /// Gives the whole network's cross-entropy.
    #[inline(always)]
    fn fit_hidden(
        &mut self,
        Lesson { cells, features, side, points }: &Lesson,
        sum: f32,
        rate: f32,
        rows: &mut Vec<u32>,
    ) -> f32 {
        look_up(&self.form.inputs, &self.inputs_of, cells, rows);
        rows.extend(features.iter().map(|&feature| u32::from(feature)));
        let mut hidden = self.biases[*side];
        rows.iter().for_each(|&row| add(&mut hidden, &self.rows[row as usize], 1.0));
        let active = hidden.map(|unit| unit.clamp(0.0, MOST_ACTIVE));
        let (predicted, outputs) = (chance(sum + dot(&active, &self.outputs[*side])), self.outputs[*side]);
        let slopes: Row = std::array::from_fn(|unit| if active[unit] == hidden[unit] { outputs[unit] } else { 0.0 });
        let step = rate * (points - predicted);
        let unit_step = step * UNIT_RATE / (rows.len() + 8) as f32;
        rows.iter().for_each(|&row| add(&mut self.rows[row as usize], &slopes, unit_step));
        add(&mut self.biases[*side], &slopes, unit_step);
        add(&mut self.outputs[*side], &active, step * OUTPUT_RATE);
        -points * predicted.ln() - (1.0 - points) * (1.0 - predicted).ln()
    }
}
