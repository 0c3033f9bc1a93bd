//! Winning patterns as lookup tables.
//!
//! The patterns that need a given cell are grouped into lanes: shifted copies of one shape, which
//! for lines means one direction. The marks on a lane's other cells add up to an index, and a table
//! says at that index what a mark on the cell would threaten. Like lanes share a table.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::threat::{THREATS, Threat};
use super::worth::{Worth, worths};
use crate::game::{Cell, Pattern, Side, Size};

/// A table has three to the power of this many entries.
const WIDEST_LANE: usize = 10;
/// Where one shape needs several lanes there are many tables, so each is kept smaller.
const WIDEST_PART: usize = 8;
const MOST_TABLE_BYTES: usize = 24 << 20;

/// A cell's place in the board's list.
pub type Spot = u16;

/// A pattern's needed cells, as steps from the first.
type Shape = Vec<(i16, i16)>;

/// What a mark of each player adds to a lane's index.
pub type Steps = [u16; 2];

pub struct Lane {
    pub table: u32,
    pub cells: Vec<(Spot, Steps)>,
}

/// A lane that a mark on some cell changes.
#[derive(Clone, Copy)]
pub struct Link {
    pub lane: u32,
    pub table: u32,
    pub centre: Spot,
    pub steps: Steps,
    /// Where the lane's four bits lie in its cell's code, or `CROWDED`.
    pub shift: u8,
}

/// The cell has more lanes than a code holds.
pub const CROWDED: u8 = u8::MAX;

pub struct Compiled {
    pub size: Size,
    pub gravity: bool,
    /// Whether a mark can spoil a pattern from outside its needed cells.
    pub has_bans: bool,
    pub lanes: Vec<Lane>,
    /// By cell, its range of `lanes`.
    pub lanes_of: Vec<std::ops::Range<usize>>,
    pub links: Vec<Vec<Link>>,
    /// X's threat in the low four bits and O's in the high four.
    pub tables: Vec<u8>,
    pub worths: Box<[Worth; 1 << 16]>,
    pub keys: Vec<[u64; 2]>,
}

/// A pattern within a lane, by places in the lane's list of cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Local {
    winner: Side,
    needs: Vec<usize>,
    bans: Vec<(usize, Side)>,
}

/// The error says why these patterns are beyond the compiled search.
pub fn compile(patterns: &[Pattern], size: Size, gravity: bool) -> Result<Compiled, String> {
    if patterns
        .iter()
        .any(|pattern| pattern.needs.is_empty() || pattern.needs.iter().any(|&(_, mark)| mark != pattern.winner))
    {
        return Err("a way to win rests on something other than the winner's own marks".into());
    }
    let spot = |cell: Cell| size.index(cell).unwrap_or(0) as Spot;
    let mut by_cell: Vec<BTreeMap<Shape, Vec<&Pattern>>> = vec![BTreeMap::new(); size.area()];
    for pattern in patterns {
        let origin = pattern.needs[0].0;
        let offset = |&(cell, _): &(Cell, Side)| {
            (i16::from(cell.column) - i16::from(origin.column), i16::from(cell.row) - i16::from(origin.row))
        };
        let shape: Vec<_> = pattern.needs.iter().map(offset).collect();
        pattern
            .needs
            .iter()
            .for_each(|&(cell, _)| by_cell[usize::from(spot(cell))].entry(shape.clone()).or_default().push(pattern));
    }

    let (mut lanes, mut lanes_of, mut tables) = (vec![], vec![], vec![]);
    let mut known_tables: HashMap<Vec<Local>, u32> = HashMap::new();
    let mut links = vec![vec![]; size.area()];
    let mut separate_lanes = true;
    for (centre, shapes) in size.cells().zip(by_cell) {
        let groups: Vec<Vec<&Pattern>> = shapes.into_values().flat_map(|shape| split(shape, centre)).collect();
        let mut seen = BTreeSet::new();
        let first = lanes.len();
        for (slot, group) in groups.iter().enumerate() {
            let cells = neighbours(group, centre);
            cells.iter().for_each(|&cell| separate_lanes &= seen.insert(cell));
            let locals = localise(group, &cells);
            let steps = steps(&locals, cells.len()).ok_or("a way to win has too many cells")?;
            let table = *known_tables.entry(locals).or_insert_with_key(|locals| {
                let start = tables.len() as u32;
                tables.extend(if cells.len() > WIDEST_LANE {
                    counting_table(&locals[0])
                } else {
                    full_table(locals, cells.len())
                });
                start
            });
            if tables.len() > MOST_TABLE_BYTES {
                return Err("the ways to win are too many and too varied".into());
            }
            let shift = if groups.len() > 4 { CROWDED } else { 4 * slot as u8 };
            let cells: Vec<(Spot, Steps)> = cells.into_iter().map(spot).zip(steps).collect();
            for &(cell, steps) in &cells {
                links[usize::from(cell)].push(Link {
                    lane: lanes.len() as u32,
                    table,
                    centre: spot(centre),
                    steps,
                    shift,
                });
            }
            lanes.push(Lane { table, cells });
        }
        lanes_of.push(first..lanes.len());
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let keys = (0..size.area()).map(|_| [rng.u64(..), rng.u64(..)]).collect();
    let has_bans = patterns.iter().any(|pattern| !pattern.bans.is_empty());
    Ok(Compiled { size, gravity, has_bans, lanes, lanes_of, links, tables, worths: worths(separate_lanes), keys })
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

/// Digits in base 3. A lane too wide for that has one pattern, and counts the marks that help it
/// and, in higher units, those that spoil it.
fn steps(locals: &[Local], width: usize) -> Option<Vec<Steps>> {
    if width <= WIDEST_LANE {
        return Some((0..width as u32).map(|place| [1, 2].map(|digit| digit * 3_u16.pow(place))).collect());
    }
    let Local { winner, needs, bans } = &locals[0];
    u16::try_from(counting_entries(&locals[0])).ok()?;
    let spoiling = needs.len() as u16 + 1;
    let step = |place, mark| match needs.contains(&place) {
        true if mark == *winner => 1,
        true => spoiling,
        false => spoiling * u16::from(bans.contains(&(place, mark))),
    };
    Some((0..width).map(|place| Side::BOTH.map(|mark| step(place, mark))).collect())
}

fn counting_entries(local: &Local) -> usize {
    (local.needs.len() + 1) * (local.needs.len() + local.bans.len() + 1)
}

fn counting_table(local: &Local) -> Vec<u8> {
    let threat = |index: usize| local.needs.len().checked_sub(index).map_or(Threat::Dead, Threat::with_missing);
    (0..counting_entries(local)).map(|index| (threat(index) as u8) << (4 * local.winner.index())).collect()
}

/// Filled from the fullest lane down, since a threat is defined by what further marks would make.
fn full_table(locals: &[Local], width: usize) -> Vec<u8> {
    let bits = |places: &mut dyn Iterator<Item = usize>| places.fold(0_u16, |bits, place| bits | 1 << place);
    let masks: Vec<(usize, u16, [u16; 2])> = locals
        .iter()
        .map(|local| {
            let banned = |mark| bits(&mut local.bans.iter().filter(|ban| ban.1 == mark).map(|ban| ban.0));
            (local.winner.index(), bits(&mut local.needs.iter().copied()), Side::BOTH.map(banned))
        })
        .collect();
    let mut table = vec![0_u8; 3_usize.pow(width as u32)];
    let (mut empty, mut own, mut replies) = (vec![], vec![], vec![]);
    for index in (0..table.len()).rev() {
        let (mut marks, mut rest, mut unit) = ([0_u16; 2], index, 1);
        empty.clear();
        for place in 0..width {
            match rest % 3 {
                0 => empty.push(unit),
                digit => marks[digit - 1] |= 1 << place,
            }
            (rest, unit) = (rest / 3, unit * 3);
        }
        for side in 0..2 {
            let is_complete = |&(winner, needs, bans): &(usize, u16, [u16; 2])| {
                winner == side && marks[side] & needs == needs && marks[0] & bans[0] == 0 && marks[1] & bans[1] == 0
            };
            for (list, digit) in [(&mut own, side + 1), (&mut replies, 2 - side)] {
                list.clear();
                list.extend(
                    empty.iter().map(|unit| THREATS[usize::from(table[index + digit * unit] >> (4 * side) & 15)]),
                );
            }
            let threat = if masks.iter().any(is_complete) { Threat::Wins } else { Threat::before(&own, &replies) };
            table[index] |= (threat as u8) << (4 * side);
        }
    }
    table
}
