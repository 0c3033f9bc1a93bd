//! Groups of cells, and `connected/4` between two edges.

use super::bytecode::{Bytecode, CellSet};
use super::term::Tagged;

/// Gives, in order, the cells that `neighbours` with the same piece join to `start`. Cells count from 0.
#[inline(always)]
pub fn each_of_group(cells: &[Tagged], start: usize, neighbours: &[CellSet], take: impl FnMut(usize)) {
    match cells.len().div_ceil(64) {
        1 => each_cell(group::<1>(cells, start, neighbours), take),
        2 => each_cell(group::<2>(cells, start, neighbours), take),
        _ => each_cell(group::<11>(cells, start, neighbours), take),
    }
}

#[inline(always)]
fn group<const WORDS: usize>(cells: &[Tagged], start: usize, neighbours: &[CellSet]) -> [u64; WORDS] {
    let [mut unreached, mut reached, mut pending] = [[0; WORDS]; 3];
    for (word, chunk) in unreached.iter_mut().zip(cells.chunks(64)) {
        *word = chunk.iter().rfold(0, |bits, &piece| bits << 1 | u64::from(piece == cells[start]));
    }
    pending[start / 64] = 1 << (start % 64);
    while pending != [0; WORDS] {
        (0..WORDS).for_each(|word| {
            (reached[word], unreached[word]) = (reached[word] | pending[word], unreached[word] & !pending[word])
        });
        each_cell(std::mem::replace(&mut pending, [0; WORDS]), |cell| {
            (0..WORDS).for_each(|word| pending[word] |= neighbours[cell][word] & unreached[word]);
        });
    }
    reached
}

#[inline(always)]
fn each_cell<const WORDS: usize>(cells: [u64; WORDS], mut take: impl FnMut(usize)) {
    for (word, mut bits) in cells.into_iter().enumerate() {
        while bits != 0 {
            take(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// A flood goes on from the last one while no piece has been taken away.
#[derive(Debug, Clone, Default)]
pub struct Floods(Vec<Flood>);

/// A row of the board is a word, with a blank one above and below.
#[derive(Debug, Clone)]
struct Flood {
    piece: Tagged,
    from: usize,
    /// The rows of `own` that may not be those of the board, as bits.
    unread: u32,
    own: [u32; 28],
    reached: [u32; 28],
}

impl Floods {
    #[inline(always)]
    pub fn forget(&mut self, rows: u32) {
        self.0.iter_mut().for_each(|flood| flood.unread |= rows);
    }

    /// The edges are numbered top, bottom, left, right. Only the position's own board is followed from move to move.
    pub fn connects(
        &mut self,
        program: &Bytecode,
        board: &[Tagged],
        is_position: bool,
        piece: Tagged,
        [from, to]: [usize; 2],
    ) -> bool {
        let (columns, rows) = (program.columns as usize, program.rows as usize);
        let place = self.0.iter().position(|flood| (flood.piece, flood.from) == (piece, from)).unwrap_or_else(|| {
            self.0.push(Flood { piece, from, unread: u32::MAX, own: [0; 28], reached: [0; 28] });
            self.0.len() - 1
        });
        let all_rows = (1 << (rows + 1)) - 2;
        let Flood { own, reached, unread, .. } = &mut self.0[place];
        let (mut stale, mut has_lost) = (0_u32, false);
        *unread = if is_position { *unread & all_rows } else { all_rows };
        while *unread != 0 {
            let row = unread.trailing_zeros() as usize;
            *unread &= *unread - 1;
            let bits = board[(row - 1) * columns..][..columns]
                .iter()
                .rfold(0, |bits, &cell| bits << 1 | u32::from(cell == piece));
            has_lost |= own[row] & !bits != 0;
            stale |= u32::from(own[row] != bits) << row;
            own[row] = bits;
        }
        *unread = if is_position { 0 } else { all_rows };
        if has_lost {
            (*reached, stale) = ([0; 28], all_rows);
        }
        let edge = |edge: usize, row: usize| match edge {
            0 | 1 => u32::from(row == [1, rows][edge]).wrapping_neg(),
            _ => 1 << [0, columns - 1][edge - 2],
        };
        let slant = u32::from(program.is_hexagonal);
        while stale != 0 {
            let row = stale.trailing_zeros() as usize;
            stale &= stale - 1;
            let (above, below) = (reached[row - 1], reached[row + 1]);
            let mut bits =
                (reached[row] | edge(from, row) | above | above << slant | below | below >> slant) & own[row];
            while let wider = (bits | bits << 1 | bits >> 1) & own[row]
                && wider != bits
            {
                bits = wider;
            }
            if std::mem::replace(&mut reached[row], bits) != bits {
                stale |= 0b101 << (row - 1) & all_rows;
            }
        }
        match to {
            0 | 1 => reached[[1, rows][to]] != 0,
            _ => reached.iter().fold(0, |all, bits| all | bits) & edge(to, 0) != 0,
        }
    }
}
