use crate::engine::Result;
use crate::game::{Cancel, Effort, Move, SearchKind, State};

pub type Thought = (SearchKind, Effort);

pub enum Decision {
    Move(Move, Option<Thought>),
    /// With the reason.
    Forfeit(String),
}

pub trait Player {
    /// `moves` led to `state`, in which the game is not over.
    fn choose(&mut self, state: &State, moves: &[Move], cancel: &Cancel) -> Result<Decision>;
}

/// A person who has chosen.
impl Player for Move {
    fn choose(&mut self, _: &State, _: &[Move], _: &Cancel) -> Result<Decision> {
        Ok(Decision::Move(*self, None))
    }
}

/// X and O.
impl Player for [Box<dyn Player + '_>; 2] {
    fn choose(&mut self, state: &State, moves: &[Move], cancel: &Cancel) -> Result<Decision> {
        self[state.turn].choose(state, moves, cancel)
    }
}
