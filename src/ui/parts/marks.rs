//! Marks and small boards, drawn as vectors.

use std::f32::consts::TAU;

use eframe::egui::{
    Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::theme::Palette;
use crate::game::{Board, Cell, Side, Size};

pub fn round_line(painter: &Painter, points: Vec<Pos2>, stroke: Stroke) {
    // Caps would show through a translucent line as darker dots.
    for end in [points.first(), points.last()].into_iter().flatten().filter(|_| stroke.color.is_opaque()) {
        painter.circle_filled(*end, stroke.width / 2.0, stroke.color);
    }
    painter.add(Shape::line(points, stroke));
}

/// `drawn` runs from 0 to 1 as the pen moves.
pub fn mark(painter: &Painter, cell: Rect, player: Side, colour: Color32, drawn: f32) {
    let (centre, side) = (cell.center(), cell.width());
    let stroke = Stroke::new((side * 0.1).max(1.3), colour);
    match player {
        Side::Cross => {
            for (arm, part) in [(vec2(1.0, 1.0), drawn * 2.0), (vec2(-1.0, 1.0), drawn * 2.0 - 1.0)] {
                let (from, to) = (centre - arm * side * 0.23, centre + arm * side * 0.23);
                if part > 0.0 {
                    round_line(painter, vec![from, from.lerp(to, part.min(1.0))], stroke);
                }
            }
        }
        Side::Nought if drawn >= 1.0 => _ = painter.circle_stroke(centre, side * 0.26 - stroke.width / 2.0, stroke),
        Side::Nought => {
            let point = |step| centre + Vec2::angled(TAU * (drawn * step as f32 / 48.0 - 0.25)) * side * 0.26;
            round_line(painter, (0..=48).map(point).collect(), stroke);
        }
    }
}

/// Where the cells of a board lie on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    pub rect: Rect,
    pub size: Size,
    pub side: f32,
}

impl Grid {
    /// The largest that fits in the middle of `space`, with cells a whole number of pixels wide.
    pub fn fit(space: Rect, size: Size, pixels_per_point: f32) -> Self {
        let cells = vec2(size.columns().into(), size.rows().into());
        let side = (((space.size() / cells).min_elem() * pixels_per_point).floor() / pixels_per_point).max(1.0);
        let corner = ((space.center() - cells * side / 2.0) * pixels_per_point).round() / pixels_per_point;
        Self { rect: Rect::from_min_size(corner, cells * side), size, side }
    }

    pub fn cell(&self, cell: Cell) -> Rect {
        let down = f32::from(self.size.rows()) - 1.0 - f32::from(cell.row);
        Rect::from_min_size(self.rect.min + vec2(cell.column.into(), down) * self.side, Vec2::splat(self.side))
    }

    pub fn cell_at(&self, position: Pos2) -> Option<Cell> {
        let offset = ((position - self.rect.min) / self.side).floor();
        self.size.cell_from_top(offset.x as i64, offset.y as i64)
    }

    pub fn paint_lines(&self, painter: &Painter, palette: &Palette, sub_boards: Option<Size>) {
        let thin = Stroke::new((self.side / 50.0).round().max(1.0), palette.line);
        let stroke = |place: u8, every: Option<u8>| match every {
            Some(every) if place.is_multiple_of(every) => Stroke::new(thin.width * 2.0, palette.muted),
            _ => thin,
        };
        for column in 1..self.size.columns() {
            painter.vline(
                self.rect.left() + f32::from(column) * self.side,
                self.rect.y_range(),
                stroke(column, sub_boards.map(Size::columns)),
            );
        }
        for row in 1..self.size.rows() {
            painter.hline(
                self.rect.x_range(),
                self.rect.top() + f32::from(row) * self.side,
                stroke(row, sub_boards.map(Size::rows)),
            );
        }
    }
}

/// A board to look at. `bans` are marks that must not stand there, drawn struck out.
pub fn picture(
    ui: &mut Ui,
    side: f32,
    board: &Board,
    bans: &[(Cell, Side)],
    sub_boards: Option<Size>,
    name: &str,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    let (painter, palette) = (ui.painter(), Palette::of(ui));
    let grid = Grid::fit(rect.shrink(4.0), board.size(), ui.pixels_per_point());
    painter.rect_filled(grid.rect.expand(4.0), 8, palette.page);
    grid.paint_lines(painter, palette, sub_boards);
    for (cell, player) in board.taken() {
        let cell = grid.cell(cell);
        mark(painter, cell.expand((10.0 - grid.side).max(0.0) / 2.0), player, palette.mark(player), 1.0);
    }
    for &(cell, player) in bans {
        let cell = grid.cell(cell);
        mark(painter, cell, player, palette.mark(player).gamma_multiply(0.45), 1.0);
        painter.line_segment(
            [pos2(cell.left() + 2.0, cell.center().y), pos2(cell.right() - 2.0, cell.center().y)],
            (1.5, palette.bad),
        );
    }
    response
}
