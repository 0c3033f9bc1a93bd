//! Where the cells of a board lie on the screen.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::game::{Cell, CellLook, Size, Style, Tiling};

/// Lengths in cell widths.
pub const HEXAGON_ROW: f32 = 0.866_025_4;
const HEXAGON_HEIGHT: f32 = 1.0 / HEXAGON_ROW;
const SUB_BOARD_GAP: f32 = 0.4;
const NARROW: f32 = 0.3;

#[derive(Debug, Clone, Copy)]
pub struct Grid<'a> {
    pub rect: Rect,
    pub size: Size,
    /// The width of a cell.
    pub side: f32,
    pub style: &'a Style,
    /// The size of a sub-board, or of the whole board if it has none.
    block: Size,
    /// The number of sub-boards that are drawn side by side.
    across: u8,
    /// A bit for each column, and for each row from the top, that has only gaps.
    narrow: [u32; 2],
    /// It is seen from the other side.
    pub is_flipped: bool,
}

impl<'a> Grid<'a> {
    /// It has no place until it is fitted.
    pub fn new(size: Size, style: &'a Style, sub_boards: Option<Size>) -> Self {
        let block = sub_boards.unwrap_or(size);
        let mut narrow = [u32::from(style.tiling != Tiling::Hexagons) * u32::MAX; 2];
        for cell in size.cells().filter(|&cell| !style.is(cell, CellLook::Gap)) {
            narrow = [narrow[0] & !(1 << cell.column), narrow[1] & !(1 << (size.rows() - 1 - cell.row))];
        }
        let across = size.columns().div_ceil(block.columns());
        Self { rect: Rect::ZERO, size, side: 1.0, style, block, across, narrow, is_flipped: false }
    }

    /// Breaks a single row of sub-boards into a square, for a picture that would be too flat.
    pub fn folded(self) -> Self {
        let is_one_row = self.block.rows() >= self.size.rows() && !self.is_hexagonal();
        Self { across: if is_one_row { f32::from(self.across).sqrt().ceil() as u8 } else { self.across }, ..self }
    }

    /// The largest that fits in the middle of `space`, with cells a whole number of pixels wide.
    pub fn fit(self, space: Rect, pixels_per_point: f32) -> Self {
        let cells = self.extent();
        let side = (((space.size() / cells).min_elem() * pixels_per_point).floor() / pixels_per_point).max(1.0);
        let corner = ((space.center() - cells * side / 2.0) * pixels_per_point).round() / pixels_per_point;
        Self { rect: Rect::from_min_size(corner, cells * side), side, ..self }
    }

    /// In cell widths.
    pub fn extent(&self) -> Vec2 {
        self.size.cells().map(|cell| self.offset(cell) + self.cell_extent(cell)).fold(Vec2::ZERO, Vec2::max)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.style.tiling == Tiling::Hexagons
    }

    /// Whether its column, and its row, are narrow.
    pub fn narrowness(&self, cell: Cell) -> [bool; 2] {
        [self.narrow[0] >> cell.column & 1 == 1, self.narrow[1] >> self.down(cell) & 1 == 1]
    }

    /// Where two gaps meet.
    pub fn is_crossing(&self, cell: Cell) -> bool {
        self.narrowness(cell) == [true; 2]
    }

    fn cell_extent(&self, cell: Cell) -> Vec2 {
        let [across, down] = self.narrowness(cell).map(|is_narrow| if is_narrow { NARROW } else { 1.0 });
        vec2(across, if self.is_hexagonal() { HEXAGON_HEIGHT } else { down })
    }

    /// The sub-board that holds `cell`, numbered from 1 at the top left.
    pub fn sub_board(&self, cell: Cell) -> u32 {
        let across = self.size.columns().div_ceil(self.block.columns());
        u32::from(self.down(cell) / self.block.rows()) * u32::from(across)
            + u32::from(cell.column / self.block.columns())
            + 1
    }

    fn down(&self, cell: Cell) -> u8 {
        (self.size.rows() - 1).saturating_sub(cell.row)
    }

    fn offset(&self, cell: Cell) -> Vec2 {
        let (place, across) = (self.sub_board(cell) - 1, u32::from(self.across));
        let block = vec2(self.block.columns().into(), self.block.rows().into()) + Vec2::splat(SUB_BOARD_GAP);
        let within = vec2((cell.column % self.block.columns()).into(), (self.down(cell) % self.block.rows()).into());
        let square = vec2((place % across) as f32, (place / across) as f32) * block + within;
        let saved =
            |axis: usize, place: u8| (self.narrow[axis] & ((1 << place) - 1)).count_ones() as f32 * (1.0 - NARROW);
        let square = square - vec2(saved(0, cell.column), saved(1, self.down(cell)));
        if self.is_hexagonal() { vec2(square.x + f32::from(cell.row) / 2.0, square.y * HEXAGON_ROW) } else { square }
    }

    /// For each axis: 1, or -1 where the board is shown the other way round.
    pub fn signs(&self) -> Vec2 {
        let sign = |is_mirrored: bool| if is_mirrored { -1.0 } else { 1.0 };
        vec2(sign(self.is_flipped), sign(self.is_flipped != self.style.notation.is_top_down))
    }

    /// Where a point of the board is, seen from the side that is shown.
    pub fn turned(&self, point: Pos2) -> Pos2 {
        self.rect.center() + (point - self.rect.center()) * self.signs()
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.bounds(cell).center()
    }

    /// The square that a piece is drawn in.
    pub fn cell(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre(cell), Vec2::splat(self.side))
    }

    /// Without the room that a store takes from other cells.
    pub fn own_bounds(&self, cell: Cell) -> Rect {
        let centre = self.rect.min + (self.offset(cell) + self.cell_extent(cell) / 2.0) * self.side;
        Rect::from_center_size(self.turned(centre), self.cell_extent(cell) * self.side)
    }

    /// The rectangle around the whole of a cell.
    pub fn bounds(&self, cell: Cell) -> Rect {
        let own = |cell| self.own_bounds(cell);
        let spare = |way: i8| {
            let beyond =
                (1..).map_while(move |steps| Some(Cell { row: cell.row.checked_add_signed(way * steps)?, ..cell }));
            beyond.take_while(|&other| self.style.is(cell, CellLook::Store) && self.style.is(other, CellLook::Missing))
        };
        spare(1).chain(spare(-1)).map(own).fold(own(cell), Rect::union)
    }

    pub fn cell_at(&self, position: Pos2) -> Option<Cell> {
        let distance = |cell: &Cell| self.centre(*cell).distance_sq(position);
        let near = self
            .size
            .cells()
            .filter(|&cell| self.bounds(cell).contains(position) && !self.style.is(cell, CellLook::Missing));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The rectangle around each sub-board, in the order of their numbers.
    pub fn blocks(&self) -> Vec<Rect> {
        let mut blocks = Vec::new();
        for cell in self.size.cells() {
            let place = self.sub_board(cell) as usize - 1;
            blocks.resize(blocks.len().max(place + 1), Rect::NOTHING);
            blocks[place] |= self.bounds(cell);
        }
        blocks
    }

    /// False for a missing cell, and for a point that no line reaches.
    pub fn is_drawn(&self, cell: Cell) -> bool {
        let Style { tiling, lines, .. } = self.style;
        let is_reached = || lines.is_empty() || lines.iter().any(|&(from, to)| from == cell || to == cell);
        !self.style.is(cell, CellLook::Missing) && (*tiling != Tiling::Points || is_reached())
    }

    /// A hexagon's corners are numbered clockwise from the top, before they are mirrored by `signs`.
    pub(super) fn corner(&self, cell: Cell, number: u8, inset: f32, signs: Vec2) -> Pos2 {
        self.centre(cell)
            + Vec2::angled(TAU * (f32::from(number) / 6.0 - 0.25)) * signs * (self.side / 2.0 - inset) * HEXAGON_HEIGHT
    }

    /// The cell's own shape, a little smaller than the cell.
    pub fn patch(&self, cell: Cell, fill: Color32, stroke: Stroke) -> Shape {
        let inset = (self.side * 0.05).max(1.0);
        let (rect, radius) = match self.style.tiling {
            _ if self.style.is(cell, CellLook::Gap) => (self.bounds(cell).shrink(1.0), 3.0),
            _ if self.style.is(cell, CellLook::Pit) || self.style.is(cell, CellLook::Store) => {
                (self.bounds(cell).shrink(inset), self.side)
            }
            Tiling::Hexagons => return self.hexagon(cell, inset, fill, stroke),
            Tiling::Points if self.side < 60.0 => (self.cell(cell), self.side),
            Tiling::Points => (self.cell(cell).shrink(inset), self.side),
            Tiling::Chequered => (self.cell(cell), 0.0),
            Tiling::Squares => (self.cell(cell).shrink(inset), (self.side * 0.1).min(14.0)),
        };
        eframe::egui::epaint::RectShape::new(rect, radius, fill, stroke, StrokeKind::Inside).into()
    }

    pub(super) fn hexagon(&self, cell: Cell, inset: f32, fill: Color32, stroke: Stroke) -> Shape {
        Shape::convex_polygon((0..6).map(|number| self.corner(cell, number, inset, Vec2::ONE)).collect(), fill, stroke)
    }
}
