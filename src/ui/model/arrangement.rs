//! A position that is being set up.

use crate::engine::Rules;
use crate::game::{Cell, CellLook, Mark, Move, Side, State};
use crate::players::requests::Ply;

#[derive(Clone, PartialEq, Eq)]
pub struct Arrangement {
    /// What the board shows. Each of its cells is a legal move there, so that a click is heard.
    pub ply: Ply,
    /// `None` in a game that keeps none.
    pub state: Option<String>,
    /// The piece that a click puts.
    pub brush: Mark,
}

impl Arrangement {
    pub fn new(rules: &Rules, from: &State) -> Self {
        let cells = rules.layout.size.cells().filter(|&cell| !rules.layout.style.is(cell, CellLook::Missing));
        let shown = State::unjudged(from.board.clone(), from.turn, String::new());
        let state = State { legal: cells.map(Move::At).collect(), ..shown };
        Self {
            ply: Ply { state, winning_lines: vec![], commentary: Default::default() },
            state: rules.keeps_state().then(|| rules.state_text(&from.memory)),
            brush: Self::pieces(rules)[0],
        }
    }

    /// The eraser comes last. X and O are left out where only other pieces stand at the start, as in chess.
    pub fn pieces(rules: &Rules) -> Vec<Mark> {
        let (style, start) = (&rules.layout.style, &rules.start.board);
        let is_owned = |mark: Mark| Side::BOTH.iter().any(|side| mark.to_string().ends_with(side.atom()));
        let has_marks = start.taken().next().is_some() || !start.pieces().any(|(_, mark)| is_owned(mark));
        let marks = Side::BOTH.map(Mark::Of).into_iter().filter(|_| has_marks);
        marks
            .chain(style.own_pieces().filter(|&piece| Some(piece) != style.missing_piece()))
            .chain([Mark::Empty])
            .collect()
    }

    /// A second click takes the piece away again.
    pub fn touch(&mut self, cell: Cell) {
        let board = &mut self.ply.state.board;
        board.set(cell, if board.get(cell) == self.brush { Mark::Empty } else { self.brush });
    }

    pub fn clear(&mut self) {
        let State { board, legal, .. } = &mut self.ply.state;
        legal.iter().filter_map(|legal| legal.target()).for_each(|cell| board.set(cell, Mark::Empty));
    }
}
