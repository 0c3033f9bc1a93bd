//! Forced wins, by trying every move of both sides. Unlike the CPU's searches, it also proves that there is none.

use crate::game::{Action, Outcome, Side, Simulation};
use crate::platform::Deadline;

/// The positions that one search may cost.
const BUDGET: u32 = 300_000;
const POSITIONS_BETWEEN_LOOKS: u32 = 16;

/// The search has run out of positions or of time.
pub struct Spent;

/// It leaves the position as it finds it, unless it is spent.
pub struct Forcing<'a, S> {
    pub position: &'a mut S,
    winner: Side,
    left: u32,
    deadline: Deadline<'a>,
    /// By the plies that are left, the move that last settled a position there.
    killers: Vec<usize>,
}

impl<'a, S: Simulation> Forcing<'a, S> {
    /// For the side to move.
    pub fn new(position: &'a mut S, deadline: Deadline<'a>) -> Self {
        Self { winner: position.turn(), position, left: BUDGET, deadline, killers: vec![] }
    }

    pub fn is_winners_turn(&self) -> bool {
        self.position.turn() == self.winner
    }

    pub fn moves(&mut self) -> Vec<Action> {
        let mut actions = vec![];
        self.position.actions(&mut actions);
        actions
    }

    /// What `question` answers after the move.
    pub fn after<T>(
        &mut self,
        action: Action,
        question: impl FnOnce(&mut Self) -> Result<T, Spent>,
    ) -> Result<T, Spent> {
        let here = self.position.snapshot();
        self.position.play(action);
        let answer = question(self);
        self.position.restore(&here);
        answer
    }

    /// The fewest plies in which the win can be forced, if that is at most `most`.
    pub fn distance(&mut self, most: u32) -> Result<Option<u32>, Spent> {
        (0..=most).find_map(|plies| self.wins_within(plies).map(|wins| wins.then_some(plies)).transpose()).transpose()
    }

    pub fn wins_within(&mut self, plies: u32) -> Result<bool, Spent> {
        self.left = self.left.checked_sub(1).ok_or(Spent)?;
        if self.left.is_multiple_of(POSITIONS_BETWEEN_LOOKS) && self.deadline.is_up() {
            return Err(Spent);
        }
        let mut actions = vec![];
        let outcome = if plies == 0 { self.position.outcome() } else { self.position.actions(&mut actions) };
        if actions.is_empty() {
            return Ok(outcome == Outcome::Won(self.winner));
        }
        self.killers.resize(self.killers.len().max(plies as usize + 1), usize::MAX);
        let killer = actions.iter().position(|&action| self.position.move_id(action) == self.killers[plies as usize]);
        actions.swap(0, killer.unwrap_or(0));
        // The winner needs one move that wins, and the loser one that does not lose.
        let (here, wanted) = (self.position.snapshot(), self.is_winners_turn());
        for action in actions {
            let id = self.position.move_id(action);
            self.position.play(action);
            let wins = self.wins_within(plies - 1);
            self.position.restore(&here);
            if wins? == wanted {
                self.killers[plies as usize] = id;
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }
}
