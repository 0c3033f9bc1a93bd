//! What a lane comes to at each of its indexes, for a mark on the lane's own cell.

use rustc_hash::FxHashMap;

use super::threat::Threat;
use crate::game::Side;

/// A table has three to the power of this many entries.
pub const WIDEST_LANE: usize = 10;
const MOST_ENTRIES: usize = 16 << 20;
/// Open patterns are counted by the marks that they lack, from one to this many or more, and up to this many each.
pub const COUNTED: usize = 5;

/// What a mark of each player adds to a lane's index.
pub type Steps = [u16; 2];

/// A pattern within a lane, by places in the lane's list of cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local {
    pub winner: Side,
    pub needs: Vec<usize>,
    pub bans: Vec<(usize, Side)>,
}

/// A lane as one player sees it, in terms that any game has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outlook {
    pub threat: Threat,
    pub open: [u8; COUNTED],
}

impl Outlook {
    const DEAD: Self = Self { threat: Threat::Dead, open: [0; COUNTED] };

    fn count(&mut self, missing: usize) {
        if let Some(place) = missing.min(COUNTED).checked_sub(1) {
            self.open[place] = (self.open[place] + 1).min(COUNTED as u8);
        }
    }
}

/// The tables of all lanes, end to end.
#[derive(Default)]
pub struct Tables {
    /// X's threat in the low four bits and O's in the high four.
    pub threats: Vec<u8>,
    /// Places in `outlooks`.
    pub kinds: Vec<u16>,
    /// X's and O's.
    pub outlooks: Vec<[Outlook; 2]>,
    known_kinds: FxHashMap<[Outlook; 2], u16>,
    known_tables: FxHashMap<Vec<Local>, u32>,
}

impl Tables {
    /// Where the table for these patterns starts. `None` if there is no more room.
    pub fn find(&mut self, locals: Vec<Local>, width: usize) -> Option<u32> {
        if let Some(&start) = self.known_tables.get(&locals) {
            return Some(start);
        }
        let start = self.threats.len() as u32;
        for outlooks in if width > WIDEST_LANE { counting_table(&locals[0]) } else { full_table(&locals, width) } {
            let next = u16::try_from(self.outlooks.len()).ok()?;
            let kind = *self.known_kinds.entry(outlooks).or_insert(next);
            self.outlooks.extend((kind == next).then_some(outlooks));
            self.kinds.push(kind);
            self.threats.push(outlooks[0].threat as u8 | (outlooks[1].threat as u8) << 4);
        }
        self.known_tables.insert(locals, start);
        (self.threats.len() <= MOST_ENTRIES).then_some(start)
    }
}

/// Digits in base 3. A lane too wide for that has one pattern, and counts the marks that help it
/// and, in higher units, those that spoil it.
pub fn steps(locals: &[Local], width: usize) -> Option<Vec<Steps>> {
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

fn counting_table(local: &Local) -> Vec<[Outlook; 2]> {
    let entry = |index: usize| {
        let mut outlooks = [Outlook::DEAD; 2];
        if let Some(missing) = local.needs.len().checked_sub(index) {
            outlooks[local.winner].threat = Threat::with_missing(missing);
            outlooks[local.winner].count(missing);
        }
        outlooks
    };
    (0..counting_entries(local)).map(entry).collect()
}

/// Filled from the fullest lane down, since a threat is defined by what further marks would make.
fn full_table(locals: &[Local], width: usize) -> Vec<[Outlook; 2]> {
    let bits = |places: &mut dyn Iterator<Item = usize>| places.fold(0_u16, |bits, place| bits | 1 << place);
    let masks: Vec<(Side, u16, [u16; 2])> = locals
        .iter()
        .map(|local| {
            let banned = |mark| bits(&mut local.bans.iter().filter(|ban| ban.1 == mark).map(|ban| ban.0));
            (local.winner, bits(&mut local.needs.iter().copied()), Side::BOTH.map(banned))
        })
        .collect();
    let mut table = vec![[Outlook::DEAD; 2]; 3_usize.pow(width as u32)];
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
        for &(side, needs, bans) in &masks {
            if marks[side.other()] & needs == 0 && marks[0] & bans[0] == 0 && marks[1] & bans[1] == 0 {
                let (outlook, missing) = (&mut table[index][side], (needs & !marks[side]).count_ones() as usize);
                outlook.threat = outlook.threat.max(Threat::with_missing(missing));
                outlook.count(missing);
            }
        }
        for side in Side::BOTH {
            if matches!(table[index][side].threat, Threat::Dead | Threat::Wins) {
                continue;
            }
            for (list, digit) in [(&mut own, [1, 2][side]), (&mut replies, [2, 1][side])] {
                list.clear();
                list.extend(empty.iter().map(|unit| table[index + digit * unit][side].threat));
            }
            table[index][side].threat = Threat::before(&own, &replies);
        }
    }
    table
}
