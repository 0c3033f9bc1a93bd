//! A game as a forward model: a start, and the position after each legal move.

use super::seen::Seen;
use super::{Board, Cancel, Mark, Move, Outcome, Side};

pub trait Game {
    type Error: From<IllegalMove>;

    fn start(&self, cancel: &Cancel) -> Result<State, Self::Error>;

    /// `legal` is one of the state's legal moves.
    fn apply(&self, state: &State, legal: Move, cancel: &Cancel) -> Result<State, Self::Error>;

    fn play(&self, state: &State, chosen: Move, cancel: &Cancel) -> Result<State, Self::Error> {
        self.apply(state, state.require_legal(chosen)?, cancel)
    }

    /// The position after `moves`. An illegal one is named by its number.
    fn replay(&self, moves: &[Move], cancel: &Cancel) -> Result<State, Self::Error> {
        moves.iter().zip(1..).try_fold(self.start(cancel)?, |state, (&chosen, number)| {
            let legal =
                state.require_legal(chosen).map_err(|illegal| IllegalMove { number: Some(number), ..illegal })?;
            self.apply(&state, legal, cancel)
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    pub board: Board,
    pub turn: Side,
    pub previous: Option<Move>,
    pub outcome: Outcome,
    /// In the order of the rules. Empty once the game is over.
    pub legal: Vec<Move>,
    /// The small boards that are won, numbered from 1 at the top left.
    pub sub_board_owners: Vec<(u32, Side)>,
    pub seen: Seen,
}

impl State {
    pub fn unjudged(board: Board, turn: Side, previous: Option<Move>, seen: Seen) -> Self {
        Self { board, turn, previous, outcome: Outcome::Ongoing, legal: vec![], sub_board_owners: vec![], seen }
    }

    /// `chosen`, if the rules list it.
    pub fn require_legal(&self, chosen: Move) -> Result<Move, IllegalMove> {
        if self.legal.contains(&chosen) {
            return Ok(chosen);
        }
        Err(IllegalMove { chosen, number: None, reason: why_not(self, chosen) })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{chosen} is not legal: {reason}", number.map(|number| format!("move {number}: ")).unwrap_or_default())]
pub struct IllegalMove {
    pub chosen: Move,
    /// Its place in a list of moves, from 1.
    pub number: Option<usize>,
    pub reason: String,
}

/// Words for a move that Prolog did not list.
fn why_not(state: &State, chosen: Move) -> String {
    let size = state.board.size();
    if state.outcome.is_over() {
        "the game is over".into()
    } else if [chosen.origin(), Some(chosen.target())].into_iter().flatten().any(|cell| size.index(cell).is_none()) {
        format!("it is off the {size} board")
    } else if state.board.get(chosen.target()) != Mark::Empty
        && state.legal.iter().all(|legal| legal.target() != chosen.target())
    {
        format!("{} is taken", chosen.target())
    } else {
        match state.legal.len() {
            ..=20 => format!("the rules forbid {chosen} here, and allow {}", Move::format_list(&state.legal)),
            _ => format!("the rules forbid {chosen} here"),
        }
    }
}
