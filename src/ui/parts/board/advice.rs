//! What the analysis and a hint draw on the board.

use eframe::egui::{Align2, Rect, Stroke, vec2};

use super::paint::Canvas;
use crate::game::{Cell, Mark, Move, Rating, Side, State, Value};
use crate::players::requests::LineMove;
use crate::ui::parts::marks::Pen;
use crate::ui::parts::theme::bold;
use crate::ui::text;

impl Canvas<'_> {
    fn ghost(&self, Ghost { cell, mover, piece, number }: Ghost) {
        // A move may take a piece, and a line may come back to a cell whose piece has yet to leave it.
        if self.state.board.get(cell) != Mark::Empty {
            self.outline(cell, self.colour(mover).gamma_multiply(0.6));
        } else if let Some(piece) = piece.filter(|&piece| piece != Mark::Empty) {
            Pen { strength: 0.42, ..self.pen() }.on_cell(self.grid, cell, piece);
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

    pub fn advice(&self) {
        let Self { palette, view, board, .. } = *self;
        self.first_choices();
        let pointed = board.pointed.filter(|_| view.is_persons_turn && view.line.is_empty());
        let has_own_moves = view.rules.features().has_own_moves();
        for ghost in ghosts(
            self.state,
            has_own_moves,
            view.line,
            pointed.into_iter().chain(view.hint.and_then(|hint| hint.steps().first().copied())),
        ) {
            self.ghost(ghost);
        }
        if let Some(hint) = view.hint {
            hint.cells().for_each(|cell| self.outline(cell, palette.good));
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
        let is_narrow = self.grid.narrowness(cell) != [false; 2];
        if full.size().x < rect.width() && !is_narrow {
            let corner = rect.center_bottom() - vec2(full.size().x / 2.0, full.size().y + 2.0);
            // On wood or over a piece, it could not be read.
            let page = self.painter.ctx().global_style().visuals.window_fill;
            if page != self.palette.surface || self.state.board.get(cell) != Mark::Empty {
                self.painter.rect_filled(
                    Rect::from_min_size(corner, full.size()).expand(1.5),
                    3,
                    page.gamma_multiply(0.9),
                );
            }
            return self.painter.galley(corner, full, colour);
        }
        let short = match value {
            Value::Win(plies) => format!("+{at_most}{plies}"),
            Value::Loss(plies) => format!("−{at_most}{plies}"),
            Value::Draw => "=".into(),
            // Too many numbers to read: the better the guess, the larger its dot.
            Value::Estimate(_) | Value::Unknown => {
                let is_elsewhere = |rated: Move| rated.cells().all(|own| own != cell);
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
        let step = |played: &str, left| LineMove {
            written: String::new(),
            played: played.parse().unwrap(),
            mover: Side::Nought,
            left,
        };
        let line = [step("a1", X), step("pass", Mark::Empty), step("b2", X), step("a1", O)];
        assert_eq!(shown(false, &line, "b2 c3"), [Some(X), Some(X), Some(O)]);
    }

    #[test]
    fn a_ghost_claims_only_a_piece_that_is_known() {
        assert_eq!(shown(true, &[], "b2 a3-b3 c1=x"), [None, Some(X), Some(X)]);
    }
}
