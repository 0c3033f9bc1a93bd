//! A game that the compiled rules referee alone, for playing very many.

use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Game, Move, State};
use crate::native::Position;

/// Its states have the compiled rules' keys, so Scryer cannot play on from them. Once the engine has a
/// `why_not_compiled`, whatever this has given is void.
pub struct CompiledGame<'a>(pub &'a Engine);

impl CompiledGame<'_> {
    pub fn position(&self, state: &State) -> Result<Position> {
        self.0.compiled_at(state).ok_or(Error::NotCompiled)
    }
}

impl Game for CompiledGame<'_> {
    type Error = Error;

    fn start(&self, cancel: &Cancel) -> Result<State> {
        let start = self.0.start(cancel)?;
        let key = self.position(&start)?.likeness().cast_signed();
        Ok(State { seen: start.seen_since(None, self.0.repetition(), key), ..start })
    }

    fn apply(&self, state: &State, legal: Move, cancel: &Cancel) -> Result<State> {
        let mut position = self.position(state)?;
        let next = position.play_named(legal).map(|()| position.judged());
        let is_sound = self.0.require_sound(&position, cancel)?;
        let next = next.filter(|_| is_sound).ok_or(Error::NotCompiled)?;
        let seen = next.seen_since(Some(state), self.0.repetition(), position.likeness().cast_signed());
        Ok(State { previous: Some(legal), seen, ..next })
    }
}
