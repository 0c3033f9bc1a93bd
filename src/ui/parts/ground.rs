//! The empty board.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::grid::{Grid, HEXAGON_ROW};
use super::marks::round_line;
use super::theme::Palette;
use crate::game::{Cell, CellLook, Edge, Style, Tiling};

impl Grid<'_> {
    pub fn paint(&self, painter: &Painter, palette: &Palette, fill: Color32) {
        let thin = Stroke::new((self.side / 50.0).round().max(1.0), palette.line);
        let path = Stroke::new((self.side / 36.0).round().max(1.0), palette.line.lerp_to_gamma(palette.muted, 0.4));
        let Style { tiling, cells, lines, edges, .. } = self.style;
        let has = |looks: &[CellLook]| cells.values().any(|look| looks.contains(look));
        let has_gaps = has(&[CellLook::Gap]);
        let is_carved = has_gaps || has(&[CellLook::Pit, CellLook::Store]);
        // A board with missing cells has the outline of those that are there.
        let is_tiled = self.is_hexagonal() || (has(&[CellLook::Missing]) && !is_carved && *tiling != Tiling::Points);
        if !is_tiled {
            self.paint_blocks(painter, palette, fill, [thin, path], !is_carved);
        }
        for cell in self.size.cells().filter(|&cell| self.is_drawn(cell)) {
            let (look, bounds) = (cells.get(&cell), self.bounds(cell));
            let is_dark =
                look == Some(&CellLook::Dark) || (*tiling == Tiling::Chequered && (cell.column + cell.row) % 2 == 0);
            let own_fill = if is_dark { palette.dark_cell } else { fill };
            match look {
                Some(CellLook::Gap) => {}
                Some(CellLook::Pit | CellLook::Store) => _ = painter.add(self.patch(cell, palette.line, path)),
                _ if self.is_hexagonal() => _ = painter.add(self.hexagon(cell, 0.0, own_fill, thin)),
                _ if is_tiled => {
                    _ = painter.rect(bounds.expand(thin.width / 2.0), 0, own_fill, thin, StrokeKind::Inside)
                }
                _ if is_carved => {
                    let tile = if is_dark { own_fill } else { fill.lerp_to_gamma(palette.line, 0.55) };
                    painter.rect_filled(bounds.shrink(if has_gaps { 0.0 } else { thin.width }), self.side * 0.08, tile);
                }
                _ if is_dark => _ = painter.rect_filled(bounds, 0, own_fill),
                _ => {}
            }
            if look == Some(&CellLook::Dot) || self.is_crossing(cell) {
                painter.circle_filled(self.centre(cell), self.side * 0.07 + 0.5, path.color);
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

    fn paint_blocks(
        &self,
        painter: &Painter,
        palette: &Palette,
        fill: Color32,
        [thin, path]: [Stroke; 2],
        has_net: bool,
    ) {
        let blocks = self.blocks();
        for &block in &blocks {
            let (margin, radius) = if blocks.len() > 1 { (self.side * 0.05, self.side * 0.14) } else { (5.0, 10.0) };
            let border = if blocks.len() > 1 { path.color } else { palette.control };
            painter.rect(block.expand(margin), radius.min(12.0), fill, (1.0, border), StrokeKind::Inside);
            // Points without lines of their own stand on a plain net, as in Go.
            let (net, skipped, stroke) = match self.style.tiling {
                Tiling::Points if self.style.lines.is_empty() && has_net => (block.shrink(self.side / 2.0), 0, path),
                Tiling::Squares if has_net => (block, 1, thin),
                _ => continue,
            };
            let steps = |length: f32| (skipped..=(length / self.side).round() as i32 - skipped).map(|n| n as f32);
            for step in steps(net.width()) {
                painter.vline(net.left() + step * self.side, net.y_range(), stroke);
            }
            for step in steps(net.height()) {
                painter.hline(net.x_range(), net.top() + step * self.side, stroke);
            }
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
            return ends.map(|end| self.turned(end + outwards * away)).into();
        }
        // The sides of the rhombus lean by a twelfth of a turn.
        let outwards = if outwards.x == 0.0 { outwards } else { vec2(HEXAGON_ROW, 0.5) * outwards.x };
        let outwards = outwards * self.signs();
        let outline =
            cells.into_iter().flat_map(|cell| corners.iter().map(move |&n| self.corner(cell, n, 0.0, self.signs())));
        let mut points: Vec<_> = outline.map(|point| point + outwards * away).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.1);
        points
    }
}
