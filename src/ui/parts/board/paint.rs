//! Drawing the board, from the back to the front.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::state::{BoardState, View, mark_put};
use crate::game::{Cell, Mark, Move, Outcome, Side, Value};
use crate::ui::parts::marks::{Grid, mark, round_line};
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::text;

const MARK_SECONDS: f64 = 0.18;
const STRIKE_SECONDS: f64 = 0.3;
const SHAKE_SECONDS: f64 = 0.35;

struct Canvas<'a> {
    painter: &'a Painter,
    palette: &'static Palette,
    grid: &'a Grid,
    view: &'a View<'a>,
    board: &'a BoardState,
}

pub fn paint(ui: &Ui, grid: &Grid, view: &View, board: &BoardState, focused: Option<Cell>, now: f64) {
    let progress = |start: f64, seconds: f64| {
        let part = if view.animate { ((now - start) / seconds).clamp(0.0, 1.0) as f32 } else { 1.0 };
        if part < 1.0 {
            ui.ctx().request_repaint();
        }
        part
    };
    let changed_at = board.change.as_ref().map_or(0.0, |(.., at)| *at);
    let canvas = Canvas { painter: ui.painter(), palette: Palette::of(ui), grid, view, board };
    canvas.ground();
    canvas.marks(progress(changed_at, MARK_SECONDS), board.refused.map_or(1.0, |(_, at)| progress(at, SHAKE_SECONDS)));
    canvas.sub_board_owners();
    if !view.ply.winning_lines.is_empty() {
        canvas.strikes(progress(changed_at + MARK_SECONDS, STRIKE_SECONDS));
    }
    canvas.advice();
    focused.into_iter().for_each(|cell| canvas.outline(cell, canvas.palette.text));
}

impl Canvas<'_> {
    fn inset(&self, cell: Cell) -> (Rect, f32) {
        (self.grid.cell(cell).shrink((self.grid.side * 0.05).max(1.0)), (self.grid.side * 0.1).min(14.0))
    }

    fn tint(&self, cell: Cell, colour: Color32, strength: f32) {
        let (rect, radius) = self.inset(cell);
        self.painter.rect_filled(rect, radius, self.palette.surface.lerp_to_gamma(colour, strength));
    }

    fn outline(&self, cell: Cell, colour: Color32) {
        let (rect, radius) = self.inset(cell);
        self.painter.rect_stroke(rect, radius, ((self.grid.side * 0.025).max(2.0), colour), StrokeKind::Inside);
    }

    fn ground(&self) {
        let Self { painter, palette, grid, view, board } = *self;
        let state = &view.ply.state;
        painter.rect(grid.rect.expand(6.0), 12, palette.surface, (1.0, palette.control), StrokeKind::Inside);
        grid.paint_lines(painter, palette, view.layout.sub_boards);
        let font = FontId::proportional((grid.side * 0.6).clamp(9.0, 12.0));
        // Small cells leave room for only some of the coordinates.
        let every = (10.0 / grid.side).ceil() as u8;
        for cell in grid.size.cells() {
            let centre = grid.cell(cell).center();
            if cell.row == 0 && cell.column.is_multiple_of(every) {
                painter.text(
                    pos2(centre.x, grid.rect.bottom() + 9.0),
                    Align2::CENTER_TOP,
                    cell.column_letter(),
                    font.clone(),
                    palette.muted,
                );
            }
            if cell.column == 0 && cell.row.is_multiple_of(every) {
                painter.text(
                    pos2(grid.rect.left() - 11.0, centre.y),
                    Align2::RIGHT_CENTER,
                    cell.row + 1,
                    font.clone(),
                    palette.muted,
                );
            }
        }
        // Open cells are shown only where the rules leave some empty ones closed.
        let offered = |legal: &Move| {
            legal
                .origin()
                .filter(|&from| Some(from) != board.lifted)
                .map_or(legal.target(), |from| board.lifted.is_none().then_some(from))
        };
        let open: std::collections::BTreeSet<Cell> = state.legal.iter().filter_map(offered).collect();
        if view.accepts_moves
            && !view.layout.gravity
            && grid.size.cells().any(|cell| state.board.get(cell) == Mark::Empty && !open.contains(&cell))
        {
            open.into_iter().for_each(|cell| self.tint(cell, palette.mark(state.turn), 0.13));
        }
        state
            .previous
            .and_then(Move::target)
            .into_iter()
            .for_each(|last| self.tint(last, palette.mark(state.mover), 0.16));
        if let Outcome::Won(winner) = state.outcome {
            view.ply.winning_lines.iter().flatten().for_each(|&cell| self.tint(cell, palette.mark(winner), 0.24));
        }
        board.lifted.into_iter().for_each(|cell| self.outline(cell, palette.mark(state.turn)));
        if let Some((cell, _)) = board.refused {
            self.tint(cell, palette.bad, 0.18);
            self.outline(cell, palette.bad);
        }
    }

    fn marks(&self, drawn: f32, shaken: f32) {
        let Self { painter, palette, grid, view, board } = *self;
        let before = board.change.as_ref().and_then(|(before, ..)| before.as_ref());
        for (cell, player) in view.ply.state.board.taken() {
            let is_new = before.is_some_and(|before| before.get(cell) != Mark::Of(player));
            let is_refused = board.refused.is_some_and(|(refused, _)| refused == cell);
            let shake = if is_refused { (shaken * 22.0).sin() * (1.0 - shaken) * grid.side * 0.07 } else { 0.0 };
            mark(
                painter,
                grid.cell(cell).translate(vec2(shake, 0.0)),
                player,
                palette.mark(player),
                if is_new { drawn } else { 1.0 },
            );
            if let Some(place) = view.numbered.iter().rposition(|played| played.target() == Some(cell)) {
                self.number(cell, &(place + 1).to_string());
            }
        }
    }

    fn number(&self, cell: Cell, number: &str) {
        let rect = self.inset(cell).0;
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
        let Some(small) = self.view.layout.sub_boards else { return };
        let across = u32::from(self.grid.size.columns().div_ceil(small.columns()));
        let extent = vec2(small.columns().into(), small.rows().into()) * self.grid.side;
        for &(number, owner) in &self.view.ply.state.sub_board_owners {
            let place = number.saturating_sub(1);
            let rect = Rect::from_min_size(
                self.grid.rect.min + vec2((place % across) as f32, (place / across) as f32) * extent,
                extent,
            );
            if self.grid.rect.contains(rect.center()) {
                self.painter.rect_filled(rect.shrink(2.0), 4, self.palette.surface.gamma_multiply(0.72));
                mark(self.painter, rect, owner, self.palette.mark(owner), 1.0);
            }
        }
    }

    /// A straight line is struck through. Other shapes have only their tint and an outline.
    fn strikes(&self, drawn: f32) {
        for line in &self.view.ply.winning_lines {
            let centres: Vec<_> = line.iter().map(|&cell| self.grid.cell(cell).center()).collect();
            let (Some(&first), Some(&last)) = (centres.first(), centres.last()) else { continue };
            let along = (last - first).normalized();
            if line.len() > 1 && centres.iter().all(|centre| (*centre - first).dot(along.rot90()).abs() < 1.0) {
                let (from, to) = (first - along * self.grid.side * 0.36, last + along * self.grid.side * 0.36);
                let stroke = Stroke::new((self.grid.side * 0.045).max(2.0), self.palette.text);
                if drawn > 0.0 {
                    round_line(self.painter, vec![from, from.lerp(to, drawn)], stroke);
                }
            } else {
                line.iter().for_each(|&cell| self.outline(cell, self.palette.text.gamma_multiply(drawn)));
            }
        }
    }

    fn ghost(&self, played: Move, mover: Side) {
        if let Some((player, cell)) = mark_put(played, mover).player().zip(played.target()) {
            let colour = self.palette.surface.lerp_to_gamma(self.palette.mark(player), 0.38);
            mark(self.painter, self.grid.cell(cell), player, colour, 1.0);
        }
    }

    fn advice(&self) {
        let Self { palette, view, board, .. } = *self;
        let turn = view.ply.state.turn;
        if let Some(hint) = view.hint {
            hint.origin().into_iter().chain(hint.target()).for_each(|cell| self.outline(cell, palette.good));
        }
        view.mistake.and_then(Move::target).into_iter().for_each(|mistake| self.outline(mistake, palette.bad));
        let pointed = board.pointed.filter(|_| view.accepts_moves && view.line.is_empty());
        for Ghost { played, mover, number } in ghosts(turn, view.line, pointed.into_iter().chain(view.hint)) {
            // A line may come back to a cell whose mark has yet to leave it.
            let Some(cell) = played.target() else { continue };
            if view.ply.state.board.get(cell).player().is_none() {
                self.ghost(played, mover);
            }
            number.into_iter().for_each(|number| self.number(cell, &number.to_string()));
        }
        for cell in
            self.grid.size.cells().filter(|&cell| view.line.iter().skip(1).all(|played| played.target() != Some(cell)))
        {
            board.value_at(view, cell).into_iter().for_each(|value| self.label(cell, value));
        }
    }

    fn label(&self, cell: Cell, value: Value) {
        let (rect, colour) = (self.inset(cell).0, self.palette.value(value));
        let full =
            self.painter.layout_no_wrap(text::value(value), bold((self.grid.side * 0.11).clamp(11.0, 22.0)), colour);
        if full.size().x < rect.width() {
            return self.painter.galley(
                rect.center_bottom() - vec2(full.size().x / 2.0, full.size().y + 2.0),
                full,
                colour,
            );
        }
        let short = match value {
            Value::Win(plies) => format!("+{plies}"),
            Value::Loss(plies) => format!("−{plies}"),
            Value::Draw => "=".into(),
            // Too many numbers to read: the better the guess, the larger its dot.
            Value::Estimate(_) | Value::Unknown => {
                let better = self.view.values.iter().take_while(|(rated, _)| rated.target() != Some(cell)).count();
                let radius = self.grid.side * (0.04 + 0.16 / (1.0 + better as f32 * 0.6));
                self.painter.circle_filled(
                    rect.center(),
                    radius,
                    if better == 0 { self.palette.good } else { colour.gamma_multiply(0.55) },
                );
                return;
            }
        };
        self.painter.text(rect.center(), Align2::CENTER_CENTER, short, bold((self.grid.side * 0.4).min(18.0)), colour);
    }
}

#[derive(Debug, PartialEq)]
struct Ghost {
    played: Move,
    mover: Side,
    /// Its place in the best line.
    number: Option<usize>,
}

/// At most one for a cell: the earliest move of the line, or else the first of the `others`.
fn ghosts(turn: Side, line: &[Move], others: impl Iterator<Item = Move>) -> Vec<Ghost> {
    let movers = [turn, turn.other()].into_iter().cycle();
    let line = line.iter().zip(movers).zip(1..).map(|((&played, mover), number)| Ghost {
        played,
        mover,
        number: Some(number),
    });
    let mut taken = std::collections::HashSet::new();
    line.chain(others.map(|played| Ghost { played, mover: turn, number: None }))
        .filter(|ghost| taken.insert(ghost.played.target()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_has_one_ghost() {
        let moves = Move::parse_list("a1 b2 a1 c3").unwrap();
        let shown = ghosts(Side::Cross, &moves[..3], [moves[1], moves[3]].into_iter());
        let shown: Vec<_> = shown.iter().map(|ghost| (ghost.played, ghost.mover)).collect();
        assert_eq!(shown, [(moves[0], Side::Cross), (moves[1], Side::Nought), (moves[3], Side::Cross)]);
    }
}
