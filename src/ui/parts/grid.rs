//! Where the cells of a board lie on the screen, and the empty board.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::marks::round_line;
use super::theme::Palette;
use crate::game::{Cell, Edge, Size, Style, Tiling};

/// Lengths in cell widths.
const HEXAGON_ROW: f32 = 0.866_025_4;
const HEXAGON_HEIGHT: f32 = 1.0 / HEXAGON_ROW;
const SUB_BOARD_GAP: f32 = 0.4;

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
}

impl<'a> Grid<'a> {
    /// It has no place until it is fitted.
    pub fn new(size: Size, style: &'a Style, sub_boards: Option<Size>) -> Self {
        let block = sub_boards.unwrap_or(size);
        Self { rect: Rect::ZERO, size, side: 1.0, style, block, across: size.columns().div_ceil(block.columns()) }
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
        self.size.cells().map(|cell| self.offset(cell)).fold(Vec2::ZERO, Vec2::max) + self.cell_extent()
    }

    pub fn is_hexagonal(&self) -> bool {
        self.style.tiling == Tiling::Hexagons
    }

    fn cell_extent(&self) -> Vec2 {
        vec2(1.0, if self.is_hexagonal() { HEXAGON_HEIGHT } else { 1.0 })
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
        if self.is_hexagonal() { vec2(square.x + f32::from(cell.row) / 2.0, square.y * HEXAGON_ROW) } else { square }
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.rect.min + (self.offset(cell) + self.cell_extent() / 2.0) * self.side
    }

    /// The square that a piece is drawn in.
    pub fn cell(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre(cell), Vec2::splat(self.side))
    }

    /// The rectangle around the whole of a cell.
    pub fn bounds(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre(cell), self.cell_extent() * self.side)
    }

    pub fn cell_at(&self, position: Pos2) -> Option<Cell> {
        let distance = |cell: &Cell| self.centre(*cell).distance_sq(position);
        let near = self.size.cells().filter(|&cell| self.bounds(cell).contains(position));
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

    /// False for a point that no line reaches.
    pub fn is_drawn(&self, cell: Cell) -> bool {
        let Style { tiling, lines, .. } = self.style;
        *tiling != Tiling::Points || lines.is_empty() || lines.iter().any(|&(from, to)| from == cell || to == cell)
    }

    /// A hexagon's corners are numbered clockwise from the top.
    fn corner(&self, cell: Cell, number: u8, inset: f32) -> Pos2 {
        self.centre(cell)
            + Vec2::angled(TAU * (f32::from(number) / 6.0 - 0.25)) * (self.side / 2.0 - inset) * HEXAGON_HEIGHT
    }

    /// The cell's own shape, a little smaller than the cell.
    pub fn patch(&self, cell: Cell, fill: Color32, stroke: Stroke) -> Shape {
        let inset = (self.side * 0.05).max(1.0);
        let (rect, radius) = match self.style.tiling {
            Tiling::Hexagons => return self.hexagon(cell, inset, fill, stroke),
            Tiling::Points if self.side < 60.0 => (self.cell(cell), self.side),
            Tiling::Points => (self.cell(cell).shrink(inset), self.side),
            Tiling::Squares => (self.cell(cell).shrink(inset), (self.side * 0.1).min(14.0)),
        };
        eframe::egui::epaint::RectShape::new(rect, radius, fill, stroke, StrokeKind::Inside).into()
    }

    fn hexagon(&self, cell: Cell, inset: f32, fill: Color32, stroke: Stroke) -> Shape {
        Shape::convex_polygon((0..6).map(|number| self.corner(cell, number, inset)).collect(), fill, stroke)
    }

    pub fn paint(&self, painter: &Painter, palette: &Palette, fill: Color32) {
        let thin = Stroke::new((self.side / 50.0).round().max(1.0), palette.line);
        let path = Stroke::new((self.side / 36.0).round().max(1.0), palette.line.lerp_to_gamma(palette.muted, 0.4));
        let Style { tiling, lines, edges, .. } = self.style;
        let blocks = self.blocks();
        if self.is_hexagonal() {
            painter.extend(self.size.cells().map(|cell| self.hexagon(cell, 0.0, fill, thin)));
        }
        for &block in blocks.iter().filter(|_| !self.is_hexagonal()) {
            let (margin, radius) = if blocks.len() > 1 { (self.side * 0.05, self.side * 0.14) } else { (5.0, 10.0) };
            let border = if blocks.len() > 1 { path.color } else { palette.control };
            painter.rect(block.expand(margin), radius.min(12.0), fill, (1.0, border), StrokeKind::Inside);
            // Points without lines of their own stand on a plain net, as in Go.
            let (net, skipped, stroke) = match tiling {
                Tiling::Points if !lines.is_empty() => continue,
                Tiling::Points => (block.shrink(self.side / 2.0), 0, path),
                _ => (block, 1, thin),
            };
            let steps = |length: f32| (skipped..=(length / self.side).round() as i32 - skipped).map(|n| n as f32);
            for step in steps(net.width()) {
                painter.vline(net.left() + step * self.side, net.y_range(), stroke);
            }
            for step in steps(net.height()) {
                painter.hline(net.x_range(), net.top() + step * self.side, stroke);
            }
        }
        for &(from, to) in lines.iter().filter(|(from, to)| self.size.index(*from).and(self.size.index(*to)).is_some())
        {
            let ends = [self.centre(from), self.centre(to)];
            painter.line_segment(ends, path);
            if *tiling == Tiling::Points {
                painter.extend(ends.map(|end| Shape::circle_filled(end, self.side * 0.07, path.color)));
            }
        }
        let width = (self.side * 0.14).clamp(2.0, 6.0);
        for &(edge, side) in edges {
            let colour = Palette::colour_of(self.style, side);
            let points = self.along(edge, width / 2.0);
            if let Some(rim) = palette.rim(colour) {
                round_line(painter, points.clone(), Stroke::new(width + 2.0, rim));
            }
            round_line(painter, points, Stroke::new(width, palette.paint(colour)));
        }
    }

    /// A path that runs `away` outside an edge of the board.
    fn along(&self, edge: Edge, away: f32) -> Vec<Pos2> {
        let (right, top, rect) = (self.size.columns() - 1, self.size.rows() - 1, self.rect);
        let row = |row| (0..=right).map(|column| Cell { column, row }).collect::<Vec<_>>();
        let column = |column| (0..=top).map(|row| Cell { column, row }).collect::<Vec<_>>();
        let (cells, corners, ends, outwards): (_, &[u8], _, _) = match edge {
            Edge::Top => (row(top), &[5, 0, 1], [rect.left_top(), rect.right_top()], Vec2::UP),
            Edge::Bottom => (row(0), &[4, 3, 2], [rect.left_bottom(), rect.right_bottom()], Vec2::DOWN),
            Edge::Left => (column(0), &[4, 5], [rect.left_bottom(), rect.left_top()], Vec2::LEFT),
            Edge::Right => (column(right), &[2, 1], [rect.right_bottom(), rect.right_top()], Vec2::RIGHT),
        };
        if !self.is_hexagonal() {
            return ends.map(|end| end + outwards * away).into();
        }
        // The sides of the rhombus lean by a twelfth of a turn.
        let outwards = if outwards.x == 0.0 { outwards } else { vec2(HEXAGON_ROW, 0.5) * outwards.x };
        let outline = cells.into_iter().flat_map(|cell| corners.iter().map(move |&n| self.corner(cell, n, 0.0)));
        let mut points: Vec<_> = outline.map(|point| point + outwards * away).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.1);
        points
    }
}
