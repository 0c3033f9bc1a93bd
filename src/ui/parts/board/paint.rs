//! Drawing the board, from the back to the front.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Stroke, Ui, Vec2, vec2};

use super::offer::Offer;
use super::state::{BoardState, View};
use crate::game::{Cell, Colour, Mark, Move, Outcome, Rating, Side, State, Value};
use crate::players::requests::LineMove;
use crate::ui::parts::grid::Grid;
use crate::ui::parts::marks::{Pen, is_restyled, round_line};
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::text;

const MARK_SECONDS: f64 = 0.18;
const STRIKE_SECONDS: f64 = 0.3;
const SHAKE_SECONDS: f64 = 0.35;
/// A smaller cell has no room for a mark and a number.
const SMALLEST_WITH_BOTH: f32 = 32.0;

struct Canvas<'a> {
    painter: &'a Painter,
    palette: &'a Palette,
    grid: &'a Grid<'a>,
    view: &'a View<'a>,
    board: &'a BoardState,
}

pub fn paint(ui: &Ui, grid: &Grid, view: &View, board: &BoardState, offer: &Offer, focused: Option<Cell>, now: f64) {
    let progress = |start: f64, seconds: f64| {
        let part = if view.animate { ((now - start) / seconds).clamp(0.0, 1.0) as f32 } else { 1.0 };
        if part < 1.0 {
            ui.ctx().request_repaint();
        }
        part
    };
    let changed_at = board.change.as_ref().map_or(0.0, |(.., at)| *at);
    let canvas = Canvas { painter: ui.painter(), palette: &Palette::of(ui).for_board(grid.style), grid, view, board };
    canvas.grid.paint(canvas.painter, canvas.palette, canvas.palette.surface);
    canvas.coordinates();
    canvas.highlights(offer);
    canvas.marks(progress(changed_at, MARK_SECONDS), board.refused.map_or(1.0, |(_, at)| progress(at, SHAKE_SECONDS)));
    canvas.sub_board_owners();
    if !view.ply.winning_lines.is_empty() {
        canvas.strikes(progress(changed_at + MARK_SECONDS, STRIKE_SECONDS));
    }
    canvas.advice();
    focused.into_iter().for_each(|cell| canvas.outline(cell, canvas.palette.text));
}

impl Canvas<'_> {
    fn inset(&self, cell: Cell) -> Rect {
        self.grid.cell(cell).shrink((self.grid.side * if self.grid.is_hexagonal() { 0.1 } else { 0.05 }).max(1.0))
    }

    fn colour(&self, side: Side) -> Color32 {
        self.palette.side(self.grid.style, side)
    }

    fn pen(&self) -> Pen<'_> {
        Pen::new(self.painter, self.palette, self.grid.style)
    }

    fn tint(&self, cell: Cell, colour: Color32, strength: f32) {
        self.painter.add(self.grid.patch(cell, colour.gamma_multiply(strength), Stroke::NONE));
    }

    fn outline(&self, cell: Cell, colour: Color32) {
        let stroke = Stroke::new((self.grid.side * 0.025).max(2.0), colour);
        self.painter.add(self.grid.patch(cell, Color32::TRANSPARENT, stroke));
    }

    fn coordinates(&self) {
        let Self { painter, palette, grid, .. } = *self;
        let font = FontId::proportional((grid.side * 0.6).clamp(9.0, 12.0));
        // Small cells leave room for only some of them.
        let every = (10.0 / grid.side).ceil() as u8;
        for cell in grid.size.cells() {
            let bounds = grid.bounds(cell);
            if cell.row == 0 && cell.column.is_multiple_of(every) {
                let below = bounds.center_bottom() + vec2(0.0, 9.0);
                painter.text(below, Align2::CENTER_TOP, cell.column_letter(), font.clone(), palette.muted);
            }
            if cell.column == 0 && cell.row.is_multiple_of(every) {
                let beside = bounds.left_center() - vec2(11.0, 0.0);
                painter.text(beside, Align2::RIGHT_CENTER, cell.row + 1, font.clone(), palette.muted);
            }
        }
    }

    fn highlights(&self, offer: &Offer) {
        let Self { painter, palette, grid, view, board } = *self;
        let state = &view.ply.state;
        offer.open.iter().for_each(|&cell| self.tint(cell, self.colour(state.turn), 0.16));
        for &cell in &offer.closed {
            let (centre, radius) = (grid.centre(cell), (grid.side * 0.24).min(22.0));
            let stroke = Stroke::new((radius * 0.22).max(1.3), palette.bad);
            painter.circle(centre, radius, palette.surface, stroke);
            painter.line_segment([-0.71, 0.71].map(|way| centre + vec2(way, -way) * radius), stroke);
        }
        // The last move's tint would pass for an offer, or be hidden by a disc.
        let is_ringed = !offer.open.is_empty() || is_restyled(grid.style, state.mover);
        if let Some(last) = state.previous {
            let colour = self.colour(state.mover);
            last.origin().into_iter().for_each(|cell| self.outline(cell, colour.gamma_multiply(0.3)));
            last.target().into_iter().for_each(|cell| self.tint(cell, colour, 0.16));
            last.target()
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

    fn marks(&self, drawn: f32, shaken: f32) {
        let Self { grid, view, board, .. } = *self;
        let before = board.change.as_ref().and_then(|(before, ..)| before.as_ref());
        for (cell, mark) in view.ply.state.board.pieces() {
            let is_new = before.is_some_and(|before| before.get(cell) != mark);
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
                    pen.on_board(grid.cell(cell).translate(vec2(shake, 0.0)), mark);
                    number.into_iter().for_each(|number| self.number(cell, &number));
                }
            }
        }
    }

    /// In place of the mark, whose colour it has. X's is square and O's round, for those who see no colour.
    fn numbered_tile(&self, cell: Cell, mark: Mark, number: &str) {
        let (side, rect) = (self.grid.side, self.grid.cell(cell).shrink(0.5));
        let fill = self.palette.paint(self.grid.style.look(mark).map_or(Colour::Grey, |look| look.colour));
        self.painter.rect_filled(rect, side * if mark == Mark::Of(Side::Cross) { 0.08 } else { 0.36 }, fill);
        let ink = if fill.intensity() > 0.55 { Color32::BLACK } else { Color32::WHITE };
        let height = side * (1.5 / number.len() as f32).min(0.7);
        self.painter.text(rect.center(), Align2::CENTER_CENTER, number, bold(height.round()), ink);
    }

    fn number(&self, cell: Cell, number: &str) {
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

    fn ghost(&self, Ghost { cell, mover, piece, number }: Ghost) {
        // A move may take a piece, and a line may come back to a cell whose piece has yet to leave it.
        if self.view.ply.state.board.get(cell) != Mark::Empty {
            self.outline(cell, self.colour(mover).gamma_multiply(0.6));
        } else if let Some(piece) = piece.filter(|&piece| piece != Mark::Empty) {
            Pen { strength: 0.42, ..self.pen() }.on_board(self.grid.cell(cell), piece);
        } else {
            let colour = self.colour(mover).gamma_multiply(0.55);
            self.painter.circle_filled(self.grid.centre(cell), (self.grid.side * 0.17).min(20.0), colour);
        }
        number.into_iter().for_each(|number| self.number(cell, &number.to_string()));
    }

    fn first_choices(&self) {
        let mut shares = std::collections::BTreeMap::new();
        for (cell, share) in
            self.view.first_choices.iter().filter_map(|(choice, share)| Some((choice.target()?, share)))
        {
            *shares.entry(cell).or_insert(0.0) += share;
        }
        let most = shares.values().copied().fold(f32::MIN_POSITIVE, f32::max);
        for (cell, share) in shares {
            let shade = self.palette.good.gamma_multiply(0.5 * share / most);
            self.painter.add(self.grid.patch(cell, shade, Stroke::NONE));
        }
    }

    fn advice(&self) {
        let Self { palette, view, board, .. } = *self;
        self.first_choices();
        let pointed = board.pointed.filter(|_| view.is_persons_turn && view.line.is_empty());
        let has_own_moves = view.rules.features().has_own_moves();
        for ghost in ghosts(&view.ply.state, has_own_moves, view.line, pointed.into_iter().chain(view.hint)) {
            self.ghost(ghost);
        }
        if let Some(hint) = view.hint {
            hint.origin().into_iter().chain(hint.target()).for_each(|cell| self.outline(cell, palette.good));
        }
        view.mistake.and_then(Move::target).into_iter().for_each(|mistake| self.outline(mistake, palette.bad));
        for cell in self
            .grid
            .size
            .cells()
            .filter(|&cell| view.line.iter().skip(1).all(|step| step.played.target() != Some(cell)))
        {
            board.value_at(view, cell).into_iter().for_each(|value| self.label(cell, value));
        }
    }

    fn label(&self, cell: Cell, rating: Rating) {
        let (value, at_most) = (rating.value, if rating.is_bound { "≤" } else { "" });
        let (rect, colour) = (self.inset(cell), self.palette.value(value));
        let full =
            self.painter.layout_no_wrap(text::value(rating), bold((self.grid.side * 0.11).clamp(11.0, 22.0)), colour);
        if full.size().x < rect.width() {
            return self.painter.galley(
                rect.center_bottom() - vec2(full.size().x / 2.0, full.size().y + 2.0),
                full,
                colour,
            );
        }
        let short = match value {
            Value::Win(plies) => format!("+{at_most}{plies}"),
            Value::Loss(plies) => format!("−{at_most}{plies}"),
            Value::Draw => "=".into(),
            // Too many numbers to read: the better the guess, the larger its dot.
            Value::Estimate(_) | Value::Unknown => {
                let is_elsewhere = |rated: Move| ![rated.origin(), rated.target()].contains(&Some(cell));
                let better = self.view.values.iter().take_while(|(rated, _)| is_elsewhere(*rated)).count();
                let radius = self.grid.side * (0.04 + 0.16 / (1.0 + better as f32 * 0.6));
                self.painter.circle_filled(
                    rect.center(),
                    radius,
                    if better == 0 { self.palette.good } else { colour.gamma_multiply(0.55) },
                );
                return;
            }
        };
        let font = bold((self.grid.side * 1.2 / short.chars().count().max(3) as f32).min(18.0));
        self.painter.text(rect.center(), Align2::CENTER_CENTER, short, font, colour);
    }
}

#[derive(Debug, PartialEq)]
struct Ghost {
    cell: Cell,
    mover: Side,
    /// `None` where only playing the move would tell.
    piece: Option<Mark>,
    /// Its place in the best line.
    number: Option<usize>,
}

/// At most one for a cell: the earliest move of the line, or else the first of the `others`.
fn ghosts(state: &State, has_own_moves: bool, line: &[LineMove], others: impl Iterator<Item = Move>) -> Vec<Ghost> {
    let line = line.iter().zip(1..).filter_map(|(step, number)| {
        Some(Ghost { cell: step.played.target()?, mover: step.mover, piece: Some(step.left), number: Some(number) })
    });
    let others = others.filter_map(|played| {
        let piece = match played {
            Move::Put(_, piece) => Some(piece),
            Move::Slide(from, _) => Some(state.board.get(from)),
            _ => (!has_own_moves).then_some(Mark::Of(state.turn)),
        };
        Some(Ghost { cell: played.target()?, mover: state.turn, piece, number: None })
    });
    let mut taken = std::collections::HashSet::new();
    line.chain(others).filter(|ghost| taken.insert(ghost.cell)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Board;

    const X: Mark = Mark::Of(Side::Cross);
    const O: Mark = Mark::Of(Side::Nought);

    fn shown(has_own_moves: bool, line: &[LineMove], others: &str) -> Vec<Option<Mark>> {
        let board = Board::parse("3".parse().unwrap(), "x../.../...").unwrap();
        let state = State::unjudged(board, Side::Nought, String::new());
        let others = Move::parse_list(others).unwrap().into_iter();
        ghosts(&state, has_own_moves, line, others).iter().map(|ghost| ghost.piece).collect()
    }

    #[test]
    fn a_cell_has_one_ghost() {
        let step = |played: &str, left| LineMove { played: played.parse().unwrap(), mover: Side::Nought, left };
        let line = [step("a1", X), step("pass", Mark::Empty), step("b2", X), step("a1", O)];
        assert_eq!(shown(false, &line, "b2 c3"), [Some(X), Some(X), Some(O)]);
    }

    #[test]
    fn a_ghost_claims_only_a_piece_that_is_known() {
        assert_eq!(shown(true, &[], "b2 a3-b3 c1=x"), [None, Some(X), Some(X)]);
    }
}
