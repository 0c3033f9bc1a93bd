//! The groups of cells that a network looks at, and the ways to turn a board.

use std::collections::BTreeSet;

use crate::game::{Layout, Tiling};

/// A column and a row, from the top left.
pub type Point = [i32; 2];

/// The most entries of one table: 3x3 cells of X, O or nothing, and fewer where more kinds of piece make each rarer.
const LARGEST_TABLES: [usize; 2] = [19_683, 4096];
/// In cells. On a larger board, a line is shorter and there is only one form of block.
const LARGE_BOARD: usize = 81;
const LONGEST_LINES: [usize; 2] = [8, 7];
/// Each is tried in turn, until one is small enough.
const BLOCKS: [&[Point]; 4] = [&[[3, 3], [2, 4], [4, 2]], &[[3, 3]], &[[2, 3], [3, 2]], &[[2, 2]]];
/// Lines of four cells, or else three, feed the hidden layer too, if they need no more rows than this.
const MOST_LINE_ROWS: [(usize, usize); 2] = [(4, 6000), (3, 2700)];
/// Where no block is small enough, pairs of cells take their place: those up to so far apart, or twice that along a line.
const PAIR_REACH: i32 = 2;

/// A way to map the board onto itself, which may also exchange the sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    pub mirrors: [bool; 2],
    pub transposes: bool,
    pub swaps_sides: bool,
}

impl Symmetry {
    /// Those that a board of this form has, the identity first.
    pub fn all([columns, rows]: Point) -> impl Iterator<Item = Self> {
        let bit = |bits: u8, place: u8| bits >> place & 1 == 1;
        let numbered = move |bits| Self {
            mirrors: [bit(bits, 0), bit(bits, 1)],
            transposes: bit(bits, 2),
            swaps_sides: bit(bits, 3),
        };
        (0..16).map(numbered).filter(move |own| columns == rows || !own.transposes)
    }

    pub fn image(self, [columns, rows]: Point, cell: u16) -> u16 {
        let (x, y) = (i32::from(cell) % columns, i32::from(cell) / columns);
        let (x, y) =
            (if self.mirrors[0] { columns - 1 - x } else { x }, if self.mirrors[1] { rows - 1 - y } else { y });
        (if self.transposes { x * columns + y } else { y * columns + x }) as u16
    }
}

pub struct Geometry<'a> {
    pub layout: &'a Layout,
    /// By cell: whether it ever holds a piece.
    pub is_live: &'a [bool],
    /// How many things a cell can hold.
    pub pieces: usize,
}

impl Geometry<'_> {
    pub fn extent(&self) -> Point {
        [self.layout.size.columns().into(), self.layout.size.rows().into()]
    }

    pub fn point(&self, cell: u16) -> Point {
        [i32::from(cell) % self.extent()[0], i32::from(cell) / self.extent()[0]]
    }

    fn cell(&self, [x, y]: Point) -> Option<u16> {
        let [columns, rows] = self.extent();
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then_some((y * columns + x) as u16)
    }

    fn cells(&self) -> std::ops::Range<u16> {
        0..self.is_live.len() as u16
    }

    fn live(&self, cells: impl IntoIterator<Item = u16>) -> Vec<u16> {
        cells.into_iter().filter(|&cell| self.is_live[usize::from(cell)]).collect()
    }

    /// Whether the cells lie on one small board, in a game that has those.
    fn are_together(&self, cells: &[u16]) -> bool {
        let Some(small) = self.layout.sub_boards else { return true };
        let part = |&cell: &u16| {
            [self.point(cell)[0] / i32::from(small.columns()), self.point(cell)[1] / i32::from(small.rows())]
        };
        cells.iter().all(|cell| part(cell) == part(&cells[0]))
    }

    fn distinct(&self, groups: impl IntoIterator<Item = Vec<u16>>) -> Vec<Vec<u16>> {
        let sorted = |cells: Vec<u16>| Vec::from_iter(BTreeSet::from_iter(cells));
        let kept = groups.into_iter().filter(|cells| cells.len() > 1 && self.are_together(cells));
        BTreeSet::from_iter(kept.map(sorted)).into_iter().collect()
    }

    /// Each stretch of `length` live cells along a straight line, or the whole of a shorter one.
    fn lines(&self, length: usize) -> Vec<Vec<u16>> {
        let ways = [[1, 0], [0, 1], [1, 1], [-1, 1]];
        let ways = &ways[..if self.layout.style.tiling == Tiling::Hexagons { 3 } else { 4 }];
        let mut lines = vec![];
        for (first, [right, down]) in self.cells().flat_map(|cell| ways.iter().map(move |&way| (cell, way))) {
            let along =
                |steps: i32| self.cell([self.point(first)[0] + right * steps, self.point(first)[1] + down * steps]);
            let whole = self.live((0..).map_while(along));
            if along(-1).is_none() && whole.len() >= length.min(3) {
                lines.extend(whole.windows(length.min(whole.len())).map(Vec::from));
            }
        }
        self.distinct(lines)
    }

    fn blocks(&self, form: Point) -> Vec<Vec<u16>> {
        let [width, height] = [0, 1].map(|axis| form[axis].min(self.extent()[axis]));
        let block = |corner: u16| {
            let [x, y] = self.point(corner);
            (0..width * height)
                .map(|place| self.cell([x + place % width, y + place / width]))
                .collect::<Option<Vec<_>>>()
        };
        self.distinct(self.cells().filter_map(block).map(|cells| self.live(cells)))
    }

    fn pairs(&self) -> Vec<Vec<u16>> {
        let is_near = |pair: &Vec<u16>| {
            let [across, down] = [0, 1].map(|axis| (self.point(pair[0])[axis] - self.point(pair[1])[axis]).abs());
            let is_in_line = across == 0 || down == 0 || across == down;
            across.max(down) <= PAIR_REACH * if is_in_line { 2 } else { 1 }
        };
        let cells =
            if self.pieces.pow(2) <= LARGEST_TABLES[1] && !self.is_large() { self.live(self.cells()) } else { vec![] };
        self.distinct(cells.iter().flat_map(|&one| cells.iter().map(move |&other| vec![one, other])).filter(is_near))
    }

    fn singles(&self) -> Vec<Vec<u16>> {
        self.live(self.cells()).into_iter().map(|cell| vec![cell]).collect()
    }

    fn longest_tuple(&self) -> usize {
        LARGEST_TABLES[usize::from(self.pieces > 3)].ilog(self.pieces) as usize
    }

    fn is_large(&self) -> bool {
        self.is_live.len() > LARGE_BOARD
    }

    /// The largest forms that make small enough tables.
    fn block_forms(&self) -> Option<&'static [Point]> {
        let fits = |&form: &Point| self.blocks(form).iter().all(|cells| cells.len() <= self.longest_tuple());
        BLOCKS[usize::from(self.is_large())..].iter().copied().find(|forms| forms.iter().all(fits))
    }

    /// Too many for blocks, as in chess.
    pub fn has_many_kinds(&self) -> bool {
        self.block_forms().is_none()
    }

    /// The tuples whose entries are summed, in families that are alike. Single cells come first.
    pub fn families(&self) -> Vec<Vec<Vec<u16>>> {
        let length = self.longest_tuple().min(LONGEST_LINES[usize::from(self.is_large())]);
        let mut families = vec![self.singles(), self.lines(length)];
        let Some(forms) = self.block_forms() else { return [families, vec![self.pairs()]].concat() };
        // A form and its transpose are one family, since a symmetry may turn one into the other.
        for alike in forms.chunk_by(|a, b| *a == [b[1], b[0]]) {
            families.push(self.distinct(alike.iter().flat_map(|&form| self.blocks(form))));
        }
        families
    }

    /// The tuples that feed the hidden layer.
    pub fn inputs(&self) -> Vec<Vec<u16>> {
        let lines = MOST_LINE_ROWS.into_iter().find_map(|(length, most)| {
            Some(self.lines(length))
                .filter(|lines| (1..=most).contains(&(lines.len() * self.pieces.pow(length as u32))))
        });
        [self.singles(), lines.unwrap_or_default()].concat()
    }
}
