//! The players that the app brings.

use std::time::Duration;

use fastrand::Rng;

use super::Cpu;
use super::player::{Decision, Player};
use super::playout::Playout;
use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Level, Limits, Move, SearchKind, State, Strength};

pub struct Random(pub Rng);

impl Player for Random {
    fn choose(&mut self, state: &State, _: &[Move], _: &Cancel) -> Result<Decision> {
        let chosen =
            if state.is_chance() { state.outcome_of(self.0.u32(..)) } else { self.0.choice(&state.legal).copied() };
        Ok(Decision::Move(chosen.ok_or(Error::GameOver)?, None))
    }
}

/// Plays a game's first moves at random, and leaves the rest to another.
pub struct Opening<P> {
    pub moves: usize,
    /// The first of them, if it has been drawn already.
    pub first: Option<Move>,
    pub random: Random,
    pub then: P,
}

impl<P: Player> Player for Opening<P> {
    fn choose(&mut self, state: &State, moves: &[Move], cancel: &Cancel) -> Result<Decision> {
        match self.first {
            _ if moves.len() >= self.moves => self.then.choose(state, moves, cancel),
            Some(first) if moves.is_empty() && !state.is_chance() => Ok(Decision::Move(first, None)),
            _ => self.random.choose(state, moves, cancel),
        }
    }
}

/// `minimax.pl`, whatever the game.
pub struct Minimax<'a>(pub &'a Engine, pub Limits);

impl Minimax<'_> {
    /// Has it play the first `plies` moves of a game, quickly.
    pub fn try_out(engine: &Engine, plies: usize, cancel: &Cancel) -> Result<()> {
        let limits = Limits::new(Level::Plies(2), Duration::from_millis(50), 0);
        Playout::after(engine, &[], Minimax(engine, limits), cancel)?.up_to(plies).map(drop)
    }
}

impl Player for Minimax<'_> {
    fn choose(&mut self, state: &State, moves: &[Move], cancel: &Cancel) -> Result<Decision> {
        let limits = Limits { seed: self.1.seed.wrapping_add(moves.len() as u64), ..self.1 };
        let (chosen, effort) = self.0.best_move(state, limits, cancel)?;
        Ok(Decision::Move(chosen, Some((SearchKind::Prolog, effort))))
    }
}

/// The search that `strength` asks for, or that suits the game.
pub struct Thinker<'a> {
    pub cpu: &'a Cpu,
    pub strength: Strength,
    /// Each move takes the next.
    pub seed: u64,
}

impl Player for Thinker<'_> {
    fn choose(&mut self, state: &State, _: &[Move], cancel: &Cancel) -> Result<Decision> {
        let Self { cpu, strength, seed } = *self;
        self.seed = seed.wrapping_add(1);
        let (chosen, effort) = cpu.best_move(state, strength.search, strength.limits(seed), cancel)?;
        Ok(Decision::Move(chosen, Some((cpu.search(strength.search), effort))))
    }
}
