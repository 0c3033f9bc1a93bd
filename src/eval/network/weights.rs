//! The numbers of the small network behind the pattern search's evaluation. No proof depends on them.
//!
//! The features of a free cell's lanes add up to the cell's units. Those of all cells are pooled,
//! and feed a hidden layer. That gives the value, and says what each unit counts for in a move's order.

use serde::{Deserialize, Serialize};

use crate::game::Side;
use crate::threats::tables::{COUNTED, Outlook};
use crate::threats::threat::THREATS;

pub const WIDTH: usize = 32;
pub type Row = [f32; WIDTH];

/// A cell's units lie between zero and this, and count for `POOLING` of themselves in the pool.
pub const CEILING: f32 = 3.99;
pub const POOLING: f32 = 1.0 / 16.0;

const ONE_SIDE: usize = THREATS.len() + COUNTED * COUNTED;
/// The rows of the features come first, and then these.
pub const HIDDEN: usize = 2 * ONE_SIDE + THREATS.len() * THREATS.len();
pub const HIDDEN_BIAS: usize = HIDDEN + WIDTH;
pub const ORDER: usize = HIDDEN_BIAS + 1;
pub const ORDER_BIAS: usize = ORDER + WIDTH;
pub const VALUE: usize = ORDER_BIAS + 1;
pub const ROWS: usize = VALUE + 1;

const HEADER: &[u8] = b"tictaclog weights 1\n";
/// A weight is stored as a 16-bit number of these parts.
const PARTS: f32 = 4096.0;

/// `ROWS` rows for X to move, and as many for O unless the same serve both.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<[i16; WIDTH]>", into = "Vec<[i16; WIDTH]>")]
pub struct Weights(pub Vec<Row>);

impl From<Vec<[i16; WIDTH]>> for Weights {
    fn from(rows: Vec<[i16; WIDTH]>) -> Self {
        Self(rows.into_iter().map(|row| row.map(|weight| f32::from(weight) / PARTS)).collect())
    }
}

impl From<Weights> for Vec<[i16; WIDTH]> {
    fn from(weights: Weights) -> Self {
        weights.0.into_iter().map(|row| row.map(|weight| (weight * PARTS).round() as i16)).collect()
    }
}

impl Weights {
    /// For any game without weights of its own. docs/training.md says how they are made.
    pub fn general() -> Self {
        Self::from_numbers(&include_bytes!("../../../assets/weights/general")[HEADER.len() + 8..])
    }

    pub fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let spread = |row| if row < HIDDEN { 0.1 } else { 0.3 };
        Self((0..ROWS).map(|row| std::array::from_fn(|_| (rng.f32() - 0.5) * spread(row))).collect())
    }

    /// Where the rows for `mover` start.
    pub fn first_row(&self, mover: Side) -> usize {
        mover.index() * ROWS % self.0.len()
    }

    pub fn of(&self, mover: Side) -> &[Row] {
        &self.0[self.first_row(mover)..][..ROWS]
    }

    pub fn is_whole(&self) -> bool {
        [ROWS, 2 * ROWS].contains(&self.0.len())
    }

    /// The error says what is wrong with them.
    pub fn from_format_1(bytes: &[u8]) -> Result<Self, &'static str> {
        let rest = bytes.strip_prefix(HEADER).ok_or("it is not a file of weights that this version reads")?;
        let is_whole = |numbers: &[u8]| [1, 2].map(|sides| sides * ROWS * WIDTH * 2).contains(&numbers.len());
        let sound = rest.split_first_chunk().filter(|(sum, numbers)| is_whole(numbers) && **sum == checksum(numbers));
        Ok(Self::from_numbers(sound.ok_or("it is damaged")?.1))
    }

    fn from_numbers(bytes: &[u8]) -> Self {
        let rows = bytes.as_chunks().0.as_chunks::<WIDTH>().0;
        Vec::from_iter(rows.iter().map(|row| row.map(i16::from_le_bytes))).into()
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    bytes.iter().fold(0_u64, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)).to_le_bytes()
}

/// The rows that add up for a lane.
pub fn features(outlooks: [Outlook; 2], mover: Side) -> impl Iterator<Item = usize> {
    let [own, other] = [outlooks[mover], outlooks[mover.other()]];
    let of_side = |outlook: Outlook, first: usize| {
        let counts = (THREATS.len()..).step_by(COUNTED).zip(outlook.open);
        let reached = counts.flat_map(|(start, count)| start..start + usize::from(count));
        reached.chain([outlook.threat as usize]).map(move |row| first + row)
    };
    let both = 2 * ONE_SIDE + own.threat as usize * THREATS.len() + other.threat as usize;
    of_side(own, 0).chain(of_side(other, ONE_SIDE)).chain([both])
}

/// What each kind of lane adds to its cell's units.
pub fn embed(rows: &[Row], kinds: &[[Outlook; 2]], mover: Side) -> Vec<Row> {
    let sum = |&outlooks: &[Outlook; 2]| {
        let mut sum = [0.0; WIDTH];
        features(outlooks, mover).for_each(|row| add(&mut sum, &rows[row], 1.0));
        sum
    };
    kinds.iter().map(sum).collect()
}

#[inline(always)]
pub fn hidden(rows: &[Row], pool: &Row) -> Row {
    layer(&rows[HIDDEN..=HIDDEN_BIAS], pool).map(|unit| if unit > 0.0 { unit } else { 0.0 })
}

/// The last of `rows` is the bias.
#[inline(always)]
pub fn layer(rows: &[Row], inputs: &Row) -> Row {
    let mut sum = rows[WIDTH];
    for input in 0..WIDTH {
        add(&mut sum, &rows[input], inputs[input]);
    }
    sum
}

#[inline(always)]
pub fn add(sum: &mut Row, row: &Row, times: f32) {
    for unit in 0..WIDTH {
        sum[unit] += row[unit] * times;
    }
}

/// Summed in eight columns, so that it can be done with vector instructions.
#[inline(always)]
pub fn dot(one: &Row, other: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|column| sums[column] += one[column] * other[column]);
    }
    sums.iter().sum()
}
