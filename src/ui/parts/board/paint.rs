//! Drawing the board, from the back to the front.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::offer::Offer;
use super::state::{BoardState, View};
use crate::game::{Cell, Colour, Mark, Move, Outcome, Side, State, Tiling};
use crate::ui::parts::grid::Grid;
use crate::ui::parts::marks::{Pen, ink_on, is_restyled, round_line};
use crate::ui::parts::theme::{Palette, bold};

const MARK_SECONDS: f64 = 0.18;
/// For each leg of a piece's way.
const GLIDE_SECONDS: f64 = 0.2;
const STRIKE_SECONDS: f64 = 0.3;
const SHAKE_SECONDS: f64 = 0.35;
/// A smaller cell has no room for a mark and a number.
const SMALLEST_WITH_BOTH: f32 = 32.0;

pub struct Canvas<'a> {
    pub painter: &'a Painter,
    pub palette: &'a Palette,
    pub grid: &'a Grid<'a>,
    pub view: &'a View<'a>,
    pub board: &'a BoardState,
    /// With the steps that have been entered.
    pub state: &'a State,
}

pub fn paint(ui: &Ui, grid: &Grid, view: &View, board: &BoardState, offer: &Offer, focused: Option<Cell>, now: f64) {
    let progress = |start: f64, seconds: f64| {
        let part = if view.animate { ((now - start) / seconds).clamp(0.0, 1.0) as f32 } else { 1.0 };
        if part < 1.0 {
            ui.ctx().request_repaint();
        }
        part
    };
    let (changed_at, legs) =
        board.change.as_ref().map_or((0.0, 0), |change| (change.at, change.route.len().saturating_sub(1)));
    let (palette, state) = (&Palette::of(ui).for_board(grid.style), board.shown(&view.ply.state));
    let canvas = Canvas { painter: ui.painter(), palette, grid, view, board, state };
    canvas.grid.paint(canvas.painter, canvas.palette, canvas.palette.surface);
    canvas.coordinates();
    canvas.highlights(offer);
    let glided = if legs == 0 { 1.0 } else { progress(changed_at, GLIDE_SECONDS * legs as f64) };
    let glider = board.change.as_ref().and_then(|change| change.glider(grid, glided));
    let pointer =
        ui.input(|input| input.pointer.interact_pos()).filter(|_| board.is_dragging && ui.ctx().dragged_id().is_some());
    let dragged =
        board.lifted.zip(pointer).map(|(cell, at)| (cell, Rect::from_center_size(at, Vec2::splat(grid.side))));
    canvas.captures(progress(changed_at + GLIDE_SECONDS * legs as f64 / 2.0, MARK_SECONDS));
    let shaken = board.refused.map_or(1.0, |(_, at)| progress(at, SHAKE_SECONDS));
    canvas.marks(progress(changed_at, MARK_SECONDS), shaken, dragged.or(glider));
    canvas.territory();
    canvas.sub_board_owners();
    if !view.ply.winning_lines.is_empty() {
        canvas.strikes(progress(changed_at + MARK_SECONDS, STRIKE_SECONDS));
    }
    canvas.advice();
    focused.into_iter().for_each(|cell| canvas.outline(cell, canvas.palette.text));
}

impl Canvas<'_> {
    pub fn inset(&self, cell: Cell) -> Rect {
        self.grid.cell(cell).shrink((self.grid.side * if self.grid.is_hexagonal() { 0.1 } else { 0.05 }).max(1.0))
    }

    pub fn colour(&self, side: Side) -> Color32 {
        self.palette.side(self.grid.style, side)
    }

    pub fn pen(&self) -> Pen<'_> {
        Pen::new(self.painter, self.palette, self.grid.style)
    }

    fn tint(&self, cell: Cell, colour: Color32, strength: f32) {
        self.painter.add(self.grid.patch(cell, colour.gamma_multiply(strength), Stroke::NONE));
    }

    pub fn outline(&self, cell: Cell, colour: Color32) {
        let stroke = Stroke::new((self.grid.side * 0.025).max(2.0), colour);
        self.painter.add(self.grid.patch(cell, Color32::TRANSPARENT, stroke));
    }

    fn coordinates(&self) {
        let Self { painter, palette, grid, .. } = *self;
        let font = FontId::proportional((grid.side * 0.6).clamp(9.0, 12.0));
        // Small cells leave room for only some of them.
        let every = (10.0 / grid.side).ceil() as u8;
        let notation = &grid.style.notation;
        let (first, left) = if grid.is_flipped { (grid.size.rows() - 1, grid.size.columns() - 1) } else { (0, 0) };
        for cell in grid.size.cells() {
            let (bounds, [is_thin, is_flat]) = (grid.bounds(cell), grid.narrowness(cell));
            if !notation.numbers.is_empty() {
                let (corner, ink) = (bounds.left_top() + vec2(2.0, 1.0), palette.text.gamma_multiply(0.8));
                let number = notation.numbers.get(&cell).filter(|_| grid.side >= SMALLEST_WITH_BOTH);
                number.into_iter().for_each(|number| {
                    _ = painter.text(corner, Align2::LEFT_TOP, number, FontId::proportional(10.0), ink)
                });
                continue;
            }
            if cell.row == first && cell.column.is_multiple_of(every) && !is_thin {
                let (place, anchor) = match notation.is_top_down {
                    true => (bounds.center_top() - vec2(0.0, 9.0), Align2::CENTER_BOTTOM),
                    false => (bounds.center_bottom() + vec2(0.0, 9.0), Align2::CENTER_TOP),
                };
                painter.text(place, anchor, notation.column(cell.column), font.clone(), palette.muted);
            }
            if cell.column == left && cell.row.is_multiple_of(every) && !is_flat && grid.size.rows() > 1 {
                let beside = grid.own_bounds(cell).left_center() - vec2(11.0, 0.0);
                painter.text(beside, Align2::RIGHT_CENTER, cell.row + 1, font.clone(), palette.muted);
            }
        }
    }

    fn highlights(&self, offer: &Offer) {
        let Self { painter, palette, grid, view, board, state } = *self;
        for &(cell, colour) in
            view.ply.commentary.highlights.iter().filter(|(_, colour)| palette.rim(*colour).is_none())
        {
            self.tint(cell, palette.paint(colour), 0.4);
        }
        // A faint tint is lost on dark and light squares, and under a piece.
        let is_chequered = grid.style.tiling == Tiling::Chequered;
        for &cell in &offer.open {
            let is_covered = state.board.get(cell) != Mark::Empty;
            self.tint(cell, self.colour(state.turn), if is_chequered || is_covered { 0.36 } else { 0.16 });
        }
        for &cell in &offer.closed {
            let (centre, radius) = (grid.centre(cell), (grid.side * 0.24).min(22.0));
            let stroke = Stroke::new((radius * 0.22).max(1.3), palette.bad);
            painter.circle(centre, radius, palette.surface, stroke);
            painter.line_segment([-0.71, 0.71].map(|way| centre + vec2(way, -way) * radius), stroke);
        }
        // The last move's tint would pass for an offer, or be hidden by a disc.
        let is_ringed = !offer.open.is_empty() || is_restyled(grid.style, state.mover);
        let (steps, mover) = match board.entered() {
            [] => (state.previous.map(Move::steps).unwrap_or_default(), state.mover),
            entered => (entered.into(), state.turn),
        };
        for step in steps {
            let colour = self.colour(mover);
            step.origin().into_iter().for_each(|cell| self.outline(cell, colour.gamma_multiply(0.3)));
            step.target().into_iter().for_each(|cell| self.tint(cell, colour, 0.16));
            step.target()
                .filter(|_| is_ringed)
                .into_iter()
                .for_each(|cell| self.outline(cell, colour.gamma_multiply(0.7)));
        }
        if let Outcome::Won(winner) = state.outcome {
            view.ply.winning_lines.iter().flatten().for_each(|&cell| self.tint(cell, self.colour(winner), 0.24));
        }
        board.lifted.into_iter().for_each(|cell| self.outline(cell, self.colour(state.turn)));
        if let Some(cell) = self.refused() {
            self.tint(cell, palette.bad, 0.18);
            self.outline(cell, palette.bad);
        }
    }

    fn refused(&self) -> Option<Cell> {
        self.board.refused?.0.target()
    }

    fn captures(&self, faded: f32) {
        for (cell, mark) in self.board.change.iter().filter(|_| faded < 1.0).flat_map(|change| change.captured()) {
            let square = self.grid.cell(cell);
            self.pen().piece(square.shrink(square.width() * faded * 0.45), mark);
        }
    }

    /// A highlight in black or white would not show as a tint.
    fn territory(&self) {
        for &(cell, colour) in &self.view.ply.commentary.highlights {
            if let Some(rim) = self.palette.rim(colour) {
                let square = Rect::from_center_size(self.grid.centre(cell), Vec2::splat(self.grid.side * 0.32));
                self.painter.rect(square, 1, self.palette.paint(colour), (1.0, rim), StrokeKind::Inside);
            }
        }
    }

    /// The piece of one cell may be `elsewhere`, on its way.
    fn marks(&self, drawn: f32, shaken: f32, elsewhere: Option<(Cell, Rect)>) {
        let Self { grid, view, board, state, .. } = *self;
        let before = board.change.as_ref().and_then(|change| change.before.as_ref());
        let landing = board.change.as_ref().and_then(|change| change.route.last().copied());
        for (cell, mark) in state.board.pieces().filter(|&(cell, _)| elsewhere.is_none_or(|(own, _)| own != cell)) {
            let is_new = before.is_some_and(|before| before.get(cell) != mark) && landing != Some(cell);
            let is_refused = self.refused() == Some(cell);
            let shake = if is_refused { (shaken * 22.0).sin() * (1.0 - shaken) * grid.side * 0.07 } else { 0.0 };
            let pen = Pen { drawn: if is_new { drawn } else { 1.0 }, ..self.pen() };
            let number = view
                .numbered
                .iter()
                .rposition(|played| played.target() == Some(cell))
                .map(|place| (place + 1).to_string());
            match number {
                Some(number) if grid.side < SMALLEST_WITH_BOTH && mark.player().is_some() => {
                    self.numbered_tile(cell, mark, &number)
                }
                _ => {
                    let mut shaken = *grid;
                    shaken.rect = grid.rect.translate(vec2(shake, 0.0));
                    pen.on_cell(&shaken, cell, mark);
                    number.into_iter().for_each(|number| self.number(cell, &number));
                }
            }
        }
        elsewhere.into_iter().for_each(|(cell, square)| self.pen().piece(square, state.board.get(cell)));
    }

    /// In place of the mark, whose colour it has. X's is square and O's round, for those who see no colour.
    fn numbered_tile(&self, cell: Cell, mark: Mark, number: &str) {
        let (side, rect) = (self.grid.side, self.grid.cell(cell).shrink(0.5));
        let fill = self.palette.paint(self.grid.style.look(mark).map_or(Colour::Grey, |look| look.colour));
        self.painter.rect_filled(rect, side * if mark == Mark::Of(Side::Cross) { 0.08 } else { 0.36 }, fill);
        let ink = ink_on(fill);
        let height = side * (1.5 / number.len() as f32).min(0.7);
        self.painter.text(rect.center(), Align2::CENTER_CENTER, number, bold(height.round()), ink);
    }

    pub fn number(&self, cell: Cell, number: &str) {
        let rect = self.inset(cell);
        let label = self.painter.layout_no_wrap(
            number.into(),
            bold((self.grid.side * 0.3).clamp(7.0, 16.0)),
            self.palette.text,
        );
        let corner = rect.left_top() + vec2(1.0, 0.6) * (self.grid.side * 0.06 - 2.0).max(0.0);
        self.painter.rect_filled(
            Rect::from_min_size(corner, label.size()).expand2(vec2(1.5, 0.0)),
            3,
            self.palette.surface.gamma_multiply(0.8),
        );
        self.painter.galley(corner, label, self.palette.text);
    }

    fn sub_board_owners(&self) {
        for &(number, owner) in &self.view.ply.state.sub_board_owners {
            if let Some(&rect) = self.grid.blocks().get(number.saturating_sub(1) as usize) {
                self.painter.rect_filled(rect, 4, self.palette.surface.gamma_multiply(0.72));
                let square = Rect::from_center_size(rect.center(), Vec2::splat(rect.size().min_elem()));
                self.pen().piece(square, Mark::Of(owner));
            }
        }
    }

    /// An unbroken straight line is struck through. Other shapes have only their tint and an outline.
    fn strikes(&self, drawn: f32) {
        let Self { painter, palette, grid, view, .. } = *self;
        let has_own_looks = Side::BOTH.into_iter().any(|side| is_restyled(grid.style, side));
        let colour = if has_own_looks { palette.good } else { palette.text };
        for line in &view.ply.winning_lines {
            let (Some(&first), Some(&last)) = (line.first(), line.last()) else { continue };
            let along = (grid.centre(last) - grid.centre(first)).normalized();
            let follows = |pair: &[Cell]| {
                let step = grid.centre(pair[1]) - grid.centre(pair[0]);
                grid.sub_board(pair[0]) == grid.sub_board(pair[1])
                    && step.length() < grid.side * 1.5
                    && step.dot(along.rot90()).abs() < 1.0
            };
            if line.len() > 1 && line.windows(2).all(follows) {
                let (from, to) =
                    (grid.centre(first) - along * grid.side * 0.36, grid.centre(last) + along * grid.side * 0.36);
                if drawn > 0.0 {
                    round_line(
                        painter,
                        vec![from, from.lerp(to, drawn)],
                        Stroke::new((grid.side * 0.045).max(2.5), colour),
                    );
                }
            } else {
                line.iter().for_each(|&cell| self.outline(cell, colour.gamma_multiply(drawn)));
            }
        }
    }
}
