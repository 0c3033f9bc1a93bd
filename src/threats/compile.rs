//! Winning patterns as lookup tables.
//!
//! The patterns that need a given cell are grouped into lanes: shifted copies of one shape, which
//! for lines means one direction. The marks on a lane's other cells add up to an index, and a table
//! says at that index what a mark on the cell would threaten. Like lanes share a table.

use std::collections::{BTreeMap, BTreeSet};

use super::bitboard::{Bitboard, Square};
use super::tables::{Local, Steps, Tables, WIDEST_LANE, steps};
use super::threat::{Rank, ranks};
use crate::game::{Cell, Pattern, Side, Size};

/// Where one shape needs several lanes there are many tables, so each is kept smaller.
const WIDEST_PART: usize = 8;

/// A pattern's needed cells, as steps from the first.
type Offsets = Vec<(i16, i16)>;

pub struct Lane {
    pub table: u32,
    pub cells: Vec<(Square, Steps)>,
}

/// A lane that a mark on some cell changes.
#[derive(Clone, Copy)]
pub struct Link {
    pub lane: u32,
    pub centre: Square,
    pub steps: Steps,
    /// Where the lane's four bits lie in its cell's code, or `CROWDED`.
    pub shift: u8,
}

/// The cell has more lanes than a code holds.
pub const CROWDED: u8 = u8::MAX;

pub struct PatternTables {
    pub size: Size,
    /// Whether a mark can spoil a pattern from outside its needed cells.
    pub has_bans: bool,
    pub lanes: Vec<Lane>,
    /// By cell, its range of `lanes`.
    pub lanes_of: Vec<std::ops::Range<usize>>,
    pub links: Vec<Vec<Link>>,
    /// By cell: itself, and the cells whose lanes it lies in.
    pub reach: Vec<Bitboard>,
    pub tables: Tables,
    pub ranks: Box<[Rank; 1 << 16]>,
    /// Whether both players have the same ways to win.
    pub is_symmetric: bool,
    pub keys: Vec<[u64; 2]>,
}

/// `None` if a way to win rests on more than the winner's own marks, or the tables would be too large.
pub fn compile(patterns: &[Pattern], size: Size) -> Option<PatternTables> {
    if patterns
        .iter()
        .any(|pattern| pattern.needs.is_empty() || pattern.needs.iter().any(|&(_, mark)| mark != pattern.winner))
    {
        return None;
    }
    let square = |cell: Cell| size.index(cell).unwrap_or(0) as Square;
    let (mut lanes, mut lanes_of, mut tables) = (vec![], vec![], Tables::default());
    let mut links = vec![vec![]; size.area()];
    let mut separate_lanes = true;
    for (centre, shapes) in size.cells().zip(shapes_by_cell(patterns, size)) {
        let groups: Vec<Vec<&Pattern>> = shapes.into_values().flat_map(|shape| split(shape, centre)).collect();
        let mut seen = BTreeSet::new();
        let first = lanes.len();
        for (slot, group) in groups.iter().enumerate() {
            let cells = neighbours(group, centre);
            cells.iter().for_each(|&cell| separate_lanes &= seen.insert(cell));
            let locals = localise(group, &cells);
            let steps = steps(&locals, cells.len())?;
            let table = tables.find(locals, cells.len())?;
            let shift = if groups.len() > 4 { CROWDED } else { 4 * slot as u8 };
            let cells: Vec<(Square, Steps)> = cells.into_iter().map(square).zip(steps).collect();
            for &(cell, steps) in &cells {
                links[usize::from(cell)].push(Link { lane: lanes.len() as u32, centre: square(centre), steps, shift });
            }
            lanes.push(Lane { table, cells });
        }
        lanes_of.push(first..lanes.len());
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let keys = (0..size.area()).map(|_| [rng.u64(..), rng.u64(..)]).collect();
    let has_bans = patterns.iter().any(|pattern| !pattern.bans.is_empty());
    let reach = links.iter().zip(0..).map(|(links, own)| links.iter().map(|link| link.centre).chain([own]).collect());
    let [x, o] = Side::BOTH.map(|side| {
        patterns.iter().filter(|pattern| pattern.winner == side).map(Pattern::as_cross).collect::<BTreeSet<_>>()
    });
    let (reach, ranks) = (reach.collect(), ranks(separate_lanes));
    Some(PatternTables { size, has_bans, lanes, lanes_of, links, reach, tables, ranks, is_symmetric: x == o, keys })
}

/// For each cell, the patterns that need it, by their shape.
fn shapes_by_cell(patterns: &[Pattern], size: Size) -> Vec<BTreeMap<Offsets, Vec<&Pattern>>> {
    let mut by_cell = vec![BTreeMap::<_, Vec<_>>::new(); size.area()];
    for pattern in patterns {
        let origin = pattern.needs[0].0;
        let offset = |&(cell, _): &(Cell, Side)| {
            (i16::from(cell.column) - i16::from(origin.column), i16::from(cell.row) - i16::from(origin.row))
        };
        let shape: Offsets = pattern.needs.iter().map(offset).collect();
        for place in pattern.needs.iter().filter_map(|&(cell, _)| size.index(cell)) {
            by_cell[place].entry(shape.clone()).or_default().push(pattern);
        }
    }
    by_cell
}

fn neighbours(group: &[&Pattern], centre: Cell) -> Vec<Cell> {
    let cells = group.iter().flat_map(|pattern| pattern.needs.iter().chain(&pattern.bans)).map(|&(cell, _)| cell);
    cells.filter(|&cell| cell != centre).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The copies of one shape as one lane, or as several where one would be too wide.
fn split(mut copies: Vec<&Pattern>, centre: Cell) -> Vec<Vec<&Pattern>> {
    if neighbours(&copies, centre).len() <= WIDEST_LANE {
        return vec![copies];
    }
    copies.sort_by_key(|pattern| pattern.needs[0].0);
    let mut parts: Vec<Vec<&Pattern>> = vec![];
    for pattern in copies {
        match parts
            .iter_mut()
            .find(|part| neighbours(&[part.as_slice(), &[pattern]].concat(), centre).len() <= WIDEST_PART)
        {
            Some(part) => part.push(pattern),
            None => parts.push(vec![pattern]),
        }
    }
    parts
}

fn localise(group: &[&Pattern], cells: &[Cell]) -> Vec<Local> {
    let place = |cell: &Cell| cells.binary_search(cell).ok();
    let local = |pattern: &&Pattern| Local {
        winner: pattern.winner,
        needs: pattern.needs.iter().filter_map(|(cell, _)| place(cell)).collect(),
        bans: pattern.bans.iter().filter_map(|(cell, mark)| Some((place(cell)?, *mark))).collect(),
    };
    group.iter().map(local).collect::<BTreeSet<_>>().into_iter().collect()
}
