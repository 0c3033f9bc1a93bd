//! A board under search, with every cell's threats kept up to date as marks come and go.

use super::bitboard::{Bitboard, Square};
use super::compile::{CROWDED, PatternTables};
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
    fn with_codes(self, codes: u32, game: &PatternTables) -> Self {
        let ranks = game.ranks[codes as usize & 0xffff] as u16 | (game.ranks[codes as usize >> 16] as u16) << 8;
        Self { codes, ranks: ranks & self.mask, ..self }
    }
}

/// By side and rank, the free cells and how many they are. Those for `Quiet` mean nothing.
#[derive(Clone, Default)]
struct Ranking {
    cells: [[Bitboard; RANKS]; 2],
    counts: [[u16; RANKS]; 2],
}

impl Ranking {
    #[inline(always)]
    fn replace(&mut self, square: Square, cell: &mut CellState, new: CellState) {
        let old = std::mem::replace(cell, new);
        if old.ranks != new.ranks {
            self.move_between(square, old.ranks.to_le_bytes(), new.ranks.to_le_bytes());
        }
    }

    #[inline(never)]
    fn move_between(&mut self, square: Square, old: [u8; 2], new: [u8; 2]) {
        for side in Side::BOTH {
            for (rank, change) in [(usize::from(old[side]), -1), (usize::from(new[side]), 1)] {
                self.counts[side][rank] = self.counts[side][rank].wrapping_add_signed(change);
                self.cells[side][rank].toggle(square);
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

#[derive(Clone)]
pub struct PatternPosition<'a> {
    pub game: &'a PatternTables,
    pub mover: Side,
    pub key: u64,
    pub empties: usize,
    pub free: Bitboard,
    /// Every mark with its side, in the order of their coming.
    pub marks: Vec<(Square, Side)>,
    /// Each lane's place in the tables.
    lanes: Vec<u32>,
    cells: Vec<CellState>,
    /// What each link of each mark found in its cell.
    journal: Vec<CellState>,
    ranking: Ranking,
}

impl<'a> PatternPosition<'a> {
    pub fn new(game: &'a PatternTables, board: &Board, turn: Side) -> Self {
        let area = game.size.area();
        let mut position = Self {
            game,
            mover: Side::Cross,
            key: 0,
            empties: area,
            free: (0..area as Square).collect(),
            marks: vec![],
            lanes: game.lanes.iter().map(|lane| lane.table).collect(),
            cells: vec![CellState { codes: 0, ranks: 0, mask: u16::MAX }; area],
            journal: vec![],
            ranking: Ranking::default(),
        };
        for square in 0..area {
            let new = position.cells[square].with_codes(gather(&game.tables.threats, position.lanes_of(square)), game);
            position.ranking.replace(square as Square, &mut position.cells[square], new);
        }
        for (square, mark) in (0..).zip(board.marks()) {
            if let Some(player) = mark.player() {
                position.turn_to(player);
                position.play(square);
            }
        }
        position.turn_to(turn);
        position
    }

    fn turn_to(&mut self, side: Side) {
        if self.mover != side {
            self.pass();
        }
    }

    pub fn pass(&mut self) {
        self.mover = self.mover.other();
        self.key ^= TURN_KEY;
    }

    pub fn play(&mut self, square: Square) {
        let (game, mover) = (self.game, self.mover);
        let links = &game.links[usize::from(square)];
        self.marks.push((square, mover));
        self.empties -= 1;
        self.toggle(square, mover);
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
        let Some((square, side)) = self.marks.pop() else { return };
        let links = &self.game.links[usize::from(square)];
        let (lanes, cells, first) = (&mut self.lanes[..], &mut self.cells[..], self.journal.len() - links.len());
        for (link, &saved) in links.iter().zip(&self.journal[first..]).rev() {
            lanes[link.lane as usize] -= u32::from(link.steps[side]);
            self.ranking.replace(link.centre, &mut cells[usize::from(link.centre)], saved);
        }
        self.journal.truncate(first);
        self.empties += 1;
        self.toggle(square, side);
    }

    /// For a position that began empty, and in which the sides take turns.
    pub fn go_to(&mut self, moves: &[Square]) {
        let common = self.marks.iter().zip(moves).take_while(|((played, _), wanted)| played == *wanted).count();
        (common..self.marks.len()).for_each(|_| self.undo());
        moves[common..].iter().for_each(|&square| self.play(square));
    }

    fn toggle(&mut self, square: Square, side: Side) {
        self.key ^= self.game.keys[usize::from(square)][side];
        self.free.toggle(square);
        let cell = &mut self.cells[usize::from(square)];
        let new = CellState { mask: !cell.mask, ..*cell }.with_codes(cell.codes, self.game);
        self.ranking.replace(square, cell, new);
        self.pass();
    }

    /// The places in the tables of a cell's lanes.
    #[inline(always)]
    pub fn lanes_of(&self, square: usize) -> &[u32] {
        &self.lanes[self.game.lanes_of[square].clone()]
    }

    fn code(&self, square: Square, side: Side) -> Code {
        (self.cells[usize::from(square)].codes >> [0, 16][side]) as Code
    }

    /// Of a free cell.
    pub fn rank(&self, square: Square, side: Side) -> Rank {
        self.game.ranks[usize::from(self.code(square, side))]
    }

    /// Whether a mark there would make two threats at once, or one that cannot be stopped.
    pub fn is_sharp(&self, square: Square, side: Side) -> bool {
        let (first, second) = two_strongest(self.code(square, side));
        first >= Threat::Unstoppable || second >= Threat::OpenAway2
    }

    /// Whether a free cell is in a pattern that is still open to `side`.
    pub fn is_alive(&self, square: Square, side: Side) -> bool {
        self.code(square, side) != 0
    }

    pub fn has(&self, side: Side, rank: Rank) -> bool {
        self.ranking.counts[side][rank as usize] > 0
    }

    pub fn ranked(&self, side: Side, rank: Rank) -> Bitboard {
        self.ranking.cells[side][rank as usize]
    }

    pub fn can_still_win(&self, side: Side) -> bool {
        self.free.iter().any(|square| self.is_alive(square, side))
    }

    /// Whether it is a draw however the game goes on.
    pub fn is_dead(&self) -> bool {
        !Side::BOTH.into_iter().any(|side| self.can_still_win(side))
    }

    /// A cell on which `side` could win at once.
    pub fn winning_square(&self, side: Side) -> Option<Square> {
        self.has(side, Rank::Win).then(|| self.ranked(side, Rank::Win).iter().next())?
    }

    /// The mover's marks that take `square`, or that lower a threat there of `least` or more.
    fn spoilers(&self, square: Square, least: Threat) -> Bitboard {
        let (game, shift) = (self.game, [4, 0][self.mover]);
        let threat_at = |place: u32| game.tables.threats[place as usize] >> shift & 15;
        let mut found = Bitboard::only(square);
        for lane in game.lanes_of[usize::from(square)].clone() {
            let (place, threat) = (self.lanes[lane], threat_at(self.lanes[lane]));
            if threat >= least as u8 {
                let free = game.lanes[lane].cells.iter().filter(|(cell, _)| self.free.contains(*cell));
                free.filter(|(_, steps)| threat_at(place + u32::from(steps[self.mover])) < threat)
                    .for_each(|&(cell, _)| found.insert(cell));
            }
        }
        found
    }

    /// Every move that may stop the opponent's win on `square`. Any other loses at once.
    pub fn stops(&self, square: Square) -> Bitboard {
        if self.game.has_bans { self.spoilers(square, Threat::Wins) } else { Bitboard::only(square) }
    }

    /// Every move that may answer the opponent's unstoppable `threats`. Any other loses in four plies.
    pub fn defences(&self, threats: Bitboard) -> Bitboard {
        let common =
            threats.iter().fold(self.free, |all, square| all.intersection(&self.spoilers(square, Threat::Away1)));
        let forcing = &self.ranking.cells[self.mover][Rank::Forcing as usize..=Rank::Unstoppable as usize];
        forcing.iter().fold(common, Bitboard::union)
    }
}
