//! A board under search, with every cell's threats kept up to date as marks come and go.

use super::compile::{CROWDED, Compiled};
use super::spots::{Spot, Spots};
use super::threat::{Code, RANKS, Rank, Threat, two_strongest};
use crate::game::{Board, Side};

const TURN_KEY: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(8))]
struct CellState {
    /// X's code in the low half and O's in the high half.
    codes: u32,
    /// X's in the low byte and O's in the high byte. A taken cell is `Quiet`.
    ranks: u16,
    /// All ones for a free cell, and zero for a taken one.
    mask: u16,
}

impl CellState {
    #[inline(always)]
    fn with_codes(self, codes: u32, game: &Compiled) -> Self {
        let ranks = game.ranks[codes as usize & 0xffff] as u16 | (game.ranks[codes as usize >> 16] as u16) << 8;
        Self { codes, ranks: ranks & self.mask, ..self }
    }
}

/// By side and rank, the free cells and how many they are. Those for `Quiet` mean nothing.
#[derive(Clone, Default)]
struct Ranking {
    cells: [[Spots; RANKS]; 2],
    counts: [[u16; RANKS]; 2],
}

impl Ranking {
    #[inline(always)]
    fn replace(&mut self, spot: Spot, cell: &mut CellState, new: CellState) {
        let old = std::mem::replace(cell, new);
        if old.ranks != new.ranks {
            self.move_between(spot, old.ranks.to_le_bytes(), new.ranks.to_le_bytes());
        }
    }

    #[inline(never)]
    fn move_between(&mut self, spot: Spot, old: [u8; 2], new: [u8; 2]) {
        for side in 0..2 {
            for (rank, change) in [(usize::from(old[side]), -1), (usize::from(new[side]), 1)] {
                self.counts[side][rank] = self.counts[side][rank].wrapping_add_signed(change);
                self.cells[side][rank].toggle(spot);
            }
        }
    }
}

/// A cell's codes from its lanes: in their order if they fit, else the four strongest.
#[inline(never)]
fn gather(table: &[u8], lanes: &[u32]) -> u32 {
    let [x, o] = [0, 4].map(|shift| {
        let mut kept = [0; 4];
        for (slot, &lane) in lanes.iter().enumerate() {
            let mut threat = table[lane as usize] >> shift & 15;
            if lanes.len() <= 4 {
                kept[slot] = threat;
            } else {
                kept.iter_mut().for_each(|strong| (*strong, threat) = (threat.max(*strong), threat.min(*strong)));
            }
        }
        kept.iter().rev().fold(0, |code, &threat| code << 4 | u32::from(threat))
    });
    x | o << 16
}

/// Sides are 0 for X and 1 for O.
#[derive(Clone)]
pub struct Field<'a> {
    pub game: &'a Compiled,
    pub mover: usize,
    pub key: u64,
    pub empties: usize,
    pub free: Spots,
    /// Every mark with its side, in the order of their coming.
    pub marks: Vec<(Spot, u8)>,
    /// Each lane's place in the tables.
    lanes: Vec<u32>,
    cells: Vec<CellState>,
    /// What each link of each mark found in its cell.
    journal: Vec<CellState>,
    ranking: Ranking,
}

impl<'a> Field<'a> {
    pub fn new(game: &'a Compiled, board: &Board, turn: Side) -> Self {
        let area = game.size.area();
        let mut field = Self {
            game,
            mover: 0,
            key: 0,
            empties: area,
            free: (0..area as Spot).collect(),
            marks: vec![],
            lanes: game.lanes.iter().map(|lane| lane.table).collect(),
            cells: vec![CellState { codes: 0, ranks: 0, mask: u16::MAX }; area],
            journal: vec![],
            ranking: Ranking::default(),
        };
        for spot in 0..area {
            let new = field.cells[spot].with_codes(gather(&game.tables.threats, field.lanes_of(spot)), game);
            field.ranking.replace(spot as Spot, &mut field.cells[spot], new);
        }
        for (spot, mark) in (0..).zip(board.marks()) {
            if let Some(player) = mark.player() {
                field.turn_to(player.index());
                field.play(spot);
            }
        }
        field.turn_to(turn.index());
        field
    }

    fn turn_to(&mut self, side: usize) {
        if self.mover != side {
            self.pass();
        }
    }

    pub fn pass(&mut self) {
        self.mover ^= 1;
        self.key ^= TURN_KEY;
    }

    pub fn play(&mut self, spot: Spot) {
        let (game, mover) = (self.game, self.mover & 1);
        let links = &game.links[usize::from(spot)];
        self.marks.push((spot, mover as u8));
        self.empties -= 1;
        self.toggle(spot, mover);
        let first = self.journal.len();
        self.journal.resize(first + links.len(), CellState::default());
        let (lanes, cells, table) = (&mut self.lanes[..], &mut self.cells[..], &game.tables.threats[..]);
        for (link, saved) in links.iter().zip(&mut self.journal[first..]) {
            let (lane, centre) = (&mut lanes[link.lane as usize], usize::from(link.centre));
            let before = std::mem::replace(lane, *lane + u32::from(link.steps[mover]));
            let (threats, old) = (table[*lane as usize], cells[centre]);
            *saved = old;
            let codes = if link.shift != CROWDED {
                let spread = (u32::from(threats) * 0x1001) & 0xf_000f;
                old.codes & !(0xf_000f << link.shift) | spread << link.shift
            } else if old.mask != 0 && threats != table[before as usize] {
                gather(table, &lanes[game.lanes_of[centre].clone()])
            } else {
                continue;
            };
            self.ranking.replace(link.centre, &mut cells[centre], old.with_codes(codes, game));
        }
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        let Some((spot, side)) = self.marks.pop() else { return };
        let (links, side) = (&self.game.links[usize::from(spot)], usize::from(side & 1));
        let (lanes, cells, first) = (&mut self.lanes[..], &mut self.cells[..], self.journal.len() - links.len());
        for (link, &saved) in links.iter().zip(&self.journal[first..]).rev() {
            lanes[link.lane as usize] -= u32::from(link.steps[side]);
            self.ranking.replace(link.centre, &mut cells[usize::from(link.centre)], saved);
        }
        self.journal.truncate(first);
        self.empties += 1;
        self.toggle(spot, side);
    }

    /// For a field that began empty, and in which the sides take turns.
    pub fn go_to(&mut self, moves: &[Spot]) {
        let common = self.marks.iter().zip(moves).take_while(|((played, _), wanted)| played == *wanted).count();
        (common..self.marks.len()).for_each(|_| self.undo());
        moves[common..].iter().for_each(|&spot| self.play(spot));
    }

    fn toggle(&mut self, spot: Spot, side: usize) {
        self.key ^= self.game.keys[usize::from(spot)][side];
        self.free.toggle(spot);
        let cell = &mut self.cells[usize::from(spot)];
        let new = CellState { mask: !cell.mask, ..*cell }.with_codes(cell.codes, self.game);
        self.ranking.replace(spot, cell, new);
        self.pass();
    }

    /// The places in the tables of a cell's lanes.
    #[inline(always)]
    pub fn lanes_of(&self, spot: usize) -> &[u32] {
        &self.lanes[self.game.lanes_of[spot].clone()]
    }

    fn code(&self, spot: Spot, side: usize) -> Code {
        (self.cells[usize::from(spot)].codes >> (16 * (side & 1))) as Code
    }

    /// Of a free cell.
    pub fn rank(&self, spot: Spot, side: usize) -> Rank {
        self.game.ranks[usize::from(self.code(spot, side))]
    }

    /// Whether a mark there would make two threats at once, or one that cannot be stopped.
    pub fn is_sharp(&self, spot: Spot, side: usize) -> bool {
        let (first, second) = two_strongest(self.code(spot, side));
        first >= Threat::Unstoppable || second >= Threat::OpenAway2
    }

    /// Whether a free cell is in a pattern that is still open to `side`.
    pub fn is_alive(&self, spot: Spot, side: usize) -> bool {
        self.code(spot, side) != 0
    }

    pub fn has(&self, side: usize, rank: Rank) -> bool {
        self.ranking.counts[side & 1][rank as usize] > 0
    }

    pub fn ranked(&self, side: usize, rank: Rank) -> Spots {
        self.ranking.cells[side & 1][rank as usize]
    }

    pub fn can_still_win(&self, side: usize) -> bool {
        self.free.iter().any(|spot| self.is_alive(spot, side))
    }

    /// A cell on which `side` could win at once.
    pub fn winning_spot(&self, side: usize) -> Option<Spot> {
        self.has(side, Rank::Win).then(|| self.ranked(side, Rank::Win).iter().next())?
    }

    /// The mover's marks that take `spot`, or that lower a threat there of `least` or more.
    fn spoilers(&self, spot: Spot, least: Threat) -> Spots {
        let (game, shift) = (self.game, 4 * (self.mover ^ 1));
        let threat_at = |place: u32| game.tables.threats[place as usize] >> shift & 15;
        let mut found = Spots::only(spot);
        for lane in game.lanes_of[usize::from(spot)].clone() {
            let (place, threat) = (self.lanes[lane], threat_at(self.lanes[lane]));
            if threat >= least as u8 {
                let free = game.lanes[lane].cells.iter().filter(|(cell, _)| self.free.contains(*cell));
                free.filter(|(_, steps)| threat_at(place + u32::from(steps[self.mover])) < threat)
                    .for_each(|&(cell, _)| found.insert(cell));
            }
        }
        found
    }

    /// Every move that may stop the opponent's win on `spot`. Any other loses at once.
    pub fn stops(&self, spot: Spot) -> Spots {
        if self.game.has_bans { self.spoilers(spot, Threat::Wins) } else { Spots::only(spot) }
    }

    /// Every move that may answer the opponent's unstoppable `threats`. Any other loses in four plies.
    pub fn defences(&self, threats: Spots) -> Spots {
        let common = threats.iter().fold(self.free, |all, spot| all.intersection(&self.spoilers(spot, Threat::Away1)));
        let forcing = &self.ranking.cells[self.mover & 1][Rank::Forcing as usize..=Rank::Unstoppable as usize];
        forcing.iter().fold(common, Spots::union)
    }
}
