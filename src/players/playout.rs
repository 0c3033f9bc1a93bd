//! The loop that plays a game, one turn at each step.

use super::player::{Decision, Player, Thought};
use crate::engine::{Error, Result};
use crate::game::{Cancel, Game, Move, Outcome, State};

pub struct Turn {
    pub before: State,
    pub played: Move,
    pub thought: Option<Thought>,
}

pub struct Playout<'a, P> {
    game: &'a dyn Game<Error = Error>,
    player: P,
    cancel: &'a Cancel,
    pub state: State,
    pub moves: Vec<Move>,
    /// Why the loser gave up, if the game ended that way.
    pub forfeit: Option<String>,
}

impl<'a, P: Player> Playout<'a, P> {
    pub fn from(game: &'a dyn Game<Error = Error>, state: State, player: P, cancel: &'a Cancel) -> Self {
        Self { game, player, cancel, state, moves: vec![], forfeit: None }
    }

    pub fn after(game: &'a dyn Game<Error = Error>, opening: &[Move], player: P, cancel: &'a Cancel) -> Result<Self> {
        Ok(Self { moves: opening.to_vec(), ..Self::from(game, game.replay(opening, cancel)?, player, cancel) })
    }

    /// `None` once the game is over.
    pub fn step(&mut self) -> Result<Option<Turn>> {
        if self.state.outcome.is_over() {
            return Ok(None);
        }
        match self.player.choose(&self.state, &self.moves, self.cancel)? {
            Decision::Move(played, thought) => {
                let next = self.game.play(&self.state, played, self.cancel)?;
                self.moves.push(played);
                Ok(Some(Turn { before: std::mem::replace(&mut self.state, next), played, thought }))
            }
            Decision::Forfeit(why) => {
                (self.state.outcome, self.forfeit) = (Outcome::Won(self.state.turn.other()), Some(why));
                Ok(None)
            }
        }
    }

    /// Plays to the end, or until the game has `most` moves.
    pub fn up_to(mut self, most: usize) -> Result<Self> {
        while self.moves.len() < most && self.step()?.is_some() {}
        Ok(self)
    }
}
