//! The pieces on the board, and how they get from one position to the next.

use eframe::egui::{Pos2, Rect};

use crate::game::{Board, Cell, Mark, Move};
use crate::ui::parts::grid::Grid;

/// The last change of the board that is shown.
pub struct Change {
    pub before: Option<Board>,
    pub after: Board,
    pub at: f64,
    /// The cells that a piece has gone over.
    pub route: Vec<Cell>,
}

impl Change {
    /// `played` has led to `after`, though perhaps not from the board that was shown.
    pub fn new(before: Option<Board>, after: Board, played: Option<Move>, at: f64) -> Self {
        let mut route = Vec::from_iter(played.and_then(Move::origin));
        for step in played.map(Move::steps).unwrap_or_default() {
            route.extend(step.target().filter(|_| step.origin().is_some() && step.origin() == route.last().copied()));
        }
        let has_left = |&from: &Cell| {
            before.as_ref().is_some_and(|before| ![Mark::Empty, after.get(from)].contains(&before.get(from)))
        };
        let route = if route.first().is_some_and(has_left) { route } else { vec![] };
        Self { before, after, at, route }
    }

    /// Where the piece that has moved is, when that share of its time has passed.
    pub fn glider(&self, grid: &Grid, share: f32) -> Option<(Cell, Rect)> {
        let (&last, legs) = (self.route.last().filter(|_| share < 1.0)?, self.route.len() - 1);
        let along = share * share * (3.0 - 2.0 * share) * legs as f32;
        let leg = self.route.get(along as usize..along as usize + 2)?;
        let centre: Pos2 = grid.centre(leg[0]).lerp(grid.centre(leg[1]), along.fract());
        Some((last, Rect::from_center_size(centre, grid.cell(last).size())))
    }

    /// The pieces that have been taken off the board.
    pub fn captured(&self) -> impl Iterator<Item = (Cell, Mark)> {
        let is_taken = move |&(cell, piece): &(Cell, Mark)| {
            let is_replaced = self.route.last() == Some(&cell) && self.after.get(cell) != piece;
            self.route.first() != Some(&cell) && (self.after.get(cell) == Mark::Empty || is_replaced)
        };
        self.before.iter().filter(|before| before.size() == self.after.size()).flat_map(Board::pieces).filter(is_taken)
    }
}
