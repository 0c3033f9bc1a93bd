//! What every kind of search shares: the field, the table, the clock, and the positions that need no search.

use super::field::Field;
use super::legality::Legality;
use super::memory::{Memory, PROVED, WIN};
use super::network::{Network, Reading};
use super::spots::{NO_SPOT, Spot, Spots};
use super::threat::Rank;
use crate::game::Cancel;
use crate::platform::Instant;

/// No line is followed further. The recursion must fit a thread's stack.
pub const DEEPEST: i32 = 200;

pub struct Searcher<'a> {
    pub field: Field<'a>,
    pub memory: &'a Memory,
    /// By mover.
    readings: [Reading<'a>; 2],
    /// `None` where every empty cell may be played.
    pub legality: Option<Legality>,
    /// Mixed into every key, to keep a search from using what an earlier one found.
    pub salt: u64,
    /// Whether other threads search the same position.
    pub has_company: bool,
    pub positions: u64,
    /// Once set, every score is meaningless until the search has unwound.
    pub stopped: bool,
    /// Whether to follow forcing moves past the last ply.
    pub follows_forcing: bool,
    pub killers: Vec<[Spot; 2]>,
    pub history: Vec<[i32; 2]>,
    /// Move lists of all plies, end to end, with the order to try them in.
    pub stack: Vec<(i32, Spot)>,
    deadline: Instant,
    most_positions: u64,
    cancel: &'a Cancel,
}

/// What the threats on the board leave to the mover.
pub enum Situation {
    Decided(i32),
    /// The opponent wins next move unless one of these stops it.
    Forced(Spots),
    /// The opponent has an unstoppable move unless one of these answers it.
    Threatened(Spots),
    Free,
}

impl<'a> Searcher<'a> {
    pub fn new(field: Field<'a>, network: &'a Network, memory: &'a Memory, cancel: &'a Cancel) -> Self {
        let history = vec![[0; 2]; field.game.size.area()];
        let killers = vec![[NO_SPOT; 2]; DEEPEST as usize + 1];
        Self {
            readings: [0, 1].map(|mover| Reading::new(network, field.game, mover)),
            field,
            memory,
            legality: None,
            salt: 0,
            has_company: false,
            positions: 0,
            stopped: false,
            follows_forcing: true,
            killers,
            history,
            stack: vec![],
            deadline: Instant::now(),
            most_positions: u64::MAX,
            cancel,
        }
    }

    pub fn run_until(&mut self, deadline: Instant, most_positions: u64) {
        (self.deadline, self.most_positions) = (deadline, most_positions);
        self.look_at_clock();
    }

    fn look_at_clock(&mut self) {
        self.stopped =
            self.cancel.is_cancelled() || self.positions >= self.most_positions || Instant::now() >= self.deadline;
    }

    pub fn key(&self) -> u64 {
        self.field.key ^ self.salt
    }

    /// Makes the move, gives what `then` finds there, and takes the move back.
    pub fn after<T>(&mut self, spot: Spot, then: impl FnOnce(&mut Self) -> T) -> T {
        self.positions += 1;
        if self.positions.is_multiple_of(256) {
            self.look_at_clock();
        }
        self.field.play(spot);
        let found = then(self);
        self.field.undo();
        found
    }

    pub fn guess(&mut self) -> i32 {
        self.readings[self.field.mover & 1].value(&self.field).clamp(-PROVED / 2, PROVED / 2)
    }

    /// The free cells that some mark reaches.
    pub fn lively(&mut self) -> Spots {
        self.readings[self.field.mover & 1].lively(&self.field)
    }

    /// Puts `moves` on the stack.
    pub fn order(&mut self, moves: Spots) {
        self.readings[self.field.mover & 1].order(&self.field, moves, &mut self.stack);
    }

    pub fn allows(&mut self, spot: Spot, side: usize) -> bool {
        self.legality.as_mut().is_none_or(|legality| legality.allows(&self.field, spot, side))
    }

    pub fn allowed(&mut self, moves: Spots, side: usize) -> Spots {
        if self.legality.is_none() { moves } else { moves.iter().filter(|&spot| self.allows(spot, side)).collect() }
    }

    /// Every move that may stop the opponent's win on `spot`.
    pub fn stops(&mut self, spot: Spot) -> Spots {
        self.allowed(self.field.stops(spot), self.field.mover)
    }

    /// Whether `side` has a move that leaves two ways to win.
    pub fn has_unstoppable(&mut self, side: usize) -> bool {
        self.field.has(side, Rank::Unstoppable)
            && self.field.ranked(side, Rank::Unstoppable).iter().any(|spot| self.allows(spot, side))
    }

    /// Every score decided here is exact.
    pub fn situation(&mut self, ply: i32) -> Situation {
        let mover = self.field.mover;
        if self.field.has(mover, Rank::Win) {
            Situation::Decided(WIN - ply - 1)
        } else if let Some(spot) = self.field.winning_spot(mover ^ 1) {
            Situation::Forced(self.stops(spot))
        } else if self.has_unstoppable(mover) {
            Situation::Decided(WIN - ply - 3)
        } else if self.has_unstoppable(mover ^ 1) {
            let threats = self.allowed(self.field.ranked(mover ^ 1, Rank::Unstoppable), mover ^ 1);
            Situation::Threatened(self.field.defences(threats))
        } else if !self.field.can_still_win(0) && !self.field.can_still_win(1) {
            Situation::Decided(0)
        } else {
            Situation::Free
        }
    }

    /// Takes the move to try next off the list that starts at `base` of the stack.
    pub fn next_move(&mut self, base: usize) -> Option<(i32, Spot)> {
        let (place, _) = self.stack[base..].iter().enumerate().max_by_key(|(_, (order, _))| *order)?;
        Some(self.stack.swap_remove(base + place))
    }
}
