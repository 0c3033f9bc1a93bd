//! Small boards to look at.

use eframe::egui::{Response, Role, Sense, Ui, Vec2, WidgetInfo};

use super::grid::Grid;
use super::marks::Pen;
use super::theme::Palette;
use crate::game::{Board, Cell, Mark, Side};

/// `bans` are marks that must not stand there, drawn struck out.
pub fn picture(ui: &mut Ui, space: Vec2, grid: Grid, board: &Board, bans: &[(Cell, Side)], name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(space, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, palette) = (ui.painter(), &Palette::of(ui).for_board(grid.style));
    let grid = grid.fit(rect.shrink(5.0), ui.pixels_per_point());
    grid.paint(painter, palette, palette.page);
    let pen = Pen { ground: palette.page, ..Pen::new(painter, palette, grid.style) };
    for (cell, mark) in board.pieces() {
        pen.on_cell(&grid, cell, mark);
    }
    for &(cell, player) in bans {
        let cell = grid.cell(cell);
        Pen { strength: 0.45, ..pen }.on_board(cell, Mark::Of(player));
        painter.hline(cell.x_range().shrink(2.0), cell.center().y, (1.5, palette.bad));
    }
    response
}
