//! A move of several steps, as far as it has been entered.

use std::collections::HashSet;

use crate::game::{Board, Cell, Mark, Move, State};

#[derive(Default)]
pub struct Entry {
    pub steps: Vec<Move>,
    /// The position as they leave it, with the steps that may follow as its legal moves. `None` if no move has several.
    view: Option<State>,
}

/// Shows what a step plainly does. Whatever else the move does, such as a capture, appears once it is played.
fn preview(board: &mut Board, step: Move, own: Mark) {
    match step {
        Move::Slide(from, to) => {
            let piece = board.get(from);
            board.set(from, Mark::Empty);
            board.set(to, piece);
        }
        Move::Put(cell, piece) => board.set(cell, piece),
        Move::At(cell) if board.get(cell) == Mark::Empty => board.set(cell, own),
        _ => {}
    }
}

impl Entry {
    pub fn new(state: &State, steps: Vec<Move>) -> Self {
        let view = state.legal.iter().any(|legal| matches!(legal, Move::Steps(_))).then(|| {
            let (mut board, mut listed) = (state.board.clone(), HashSet::new());
            steps.iter().for_each(|&step| preview(&mut board, step, Mark::Of(state.turn)));
            let legal = state
                .legal
                .iter()
                .filter_map(|legal| legal.next_steps(&steps))
                .flatten()
                .filter(|&step| listed.insert(step))
                .collect();
            State { board, legal, ..state.clone() }
        });
        Self { steps, view }
    }

    pub fn shown<'a>(&'a self, state: &'a State) -> &'a State {
        self.view.as_ref().unwrap_or(state)
    }

    /// The move that these steps make, whether or not it is legal.
    pub fn tried(&self, state: &State) -> Option<Move> {
        self.whole(state).or(Move::of_steps(&self.steps))
    }

    /// The move so far, if the player may stop there.
    pub fn whole(&self, state: &State) -> Option<Move> {
        let is_whole = |legal: &Move| legal.next_steps(&self.steps).is_some_and(|next| next.is_empty());
        let as_entered = Move::of_steps(&self.steps).filter(|whole| state.legal.contains(whole));
        as_entered.or_else(|| state.legal.iter().copied().find(is_whole))
    }

    /// Where the last step has left its piece, if every next step takes that on.
    pub fn carried(&self) -> Option<Cell> {
        let (cell, next) = (self.steps.last()?.target()?, &self.view.as_ref()?.legal);
        next.iter().all(|step| step.origin() == Some(cell)).then_some(cell)
    }

    /// The cell for which only a piece is left to choose, as in a promotion.
    pub fn awaited_piece(&self) -> Option<Cell> {
        let (cell, next) = (self.steps.last()?.target()?, &self.view.as_ref()?.legal);
        next.iter().all(|step| matches!(step, Move::Put(own, _) if *own == cell)).then_some(cell)
    }
}
