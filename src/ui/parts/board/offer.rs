//! What the legal moves come to on the board.

use std::collections::BTreeSet;

use crate::game::{Cell, Mark, Move, State};
use crate::ui::parts::grid::Grid;

/// The cells to point out. Both sets are empty where every empty cell can be played.
#[derive(Default)]
pub struct Offer {
    pub open: BTreeSet<Cell>,
    /// The exceptions, where most empty cells can be played.
    pub closed: BTreeSet<Cell>,
}

impl Offer {
    pub fn new(state: &State, grid: &Grid, lifted: Option<Cell>) -> Self {
        let next_click = |legal: &Move| match legal.origin() {
            Some(from) if Some(from) != lifted => lifted.is_none().then_some(from),
            _ => legal.target(),
        };
        let open: BTreeSet<Cell> = state.legal.iter().filter_map(next_click).collect();
        let is_closed = |cell: &Cell| state.board.get(*cell) == Mark::Empty && !open.contains(cell);
        let closed: BTreeSet<Cell> = grid
            .size
            .cells()
            .filter(is_closed)
            .filter(|&cell| grid.is_drawn(cell) && grid.narrowness(cell) == [false; 2])
            .collect();
        let slides = state.legal.iter().any(|legal| legal.origin().is_some());
        let takes = open.iter().any(|&cell| state.board.get(cell) != Mark::Empty);
        let is_all_open = grid.size.cells().all(|cell| open.contains(&cell) || !grid.is_drawn(cell));
        if closed.is_empty() && !slides && (!takes || is_all_open) {
            Self::default()
        } else if slides || takes || open.len() <= closed.len() || !state.sub_board_owners.is_empty() {
            Self { open, ..Self::default() }
        } else {
            // Late in a game whose few open cells were shown all along, they still are.
            Self { open: if open.len() * 3 < grid.size.area() { open } else { BTreeSet::new() }, closed }
        }
    }
}

/// The pieces that the player to move can choose from. Empty if the moves name none.
pub fn pieces_on_offer(state: &State) -> Vec<Mark> {
    if !state.legal.iter().any(|legal| matches!(legal, Move::Put(..))) {
        return vec![];
    }
    let mut pieces: Vec<Mark> = state.legal.iter().filter_map(|&legal| piece_asked_for(legal, state)).collect();
    let number = |piece: &Mark| if let Mark::Piece(name) = piece { name.as_str().parse::<i32>().ok() } else { None };
    pieces.sort_by_cached_key(|piece| (*piece == Mark::Empty, number(piece), *piece));
    pieces.dedup();
    pieces
}

/// A bare cell counts as asking for the mover's own piece.
pub fn piece_asked_for(played: Move, state: &State) -> Option<Mark> {
    match played {
        Move::Put(_, piece) => Some(piece),
        Move::At(_) => Some(Mark::Of(state.turn)),
        Move::Slide(..) | Move::Named(_) | Move::Steps(_) => None,
    }
}
