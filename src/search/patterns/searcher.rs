//! What every kind of search shares: the position, the table, the clock, and the positions that need no search.

use super::legality::LegalityCache;
use crate::eval::{Evaluator, Prior};
use crate::game::{Cancel, Side};
use crate::platform::{Deadline, Instant};
use crate::search::score::{PROVED, WIN};
use crate::search::solver::Budget;
use crate::search::transposition::TranspositionTable;
use crate::threats::bitboard::{Bitboard, NO_SQUARE, Square};
use crate::threats::position::PatternPosition;
use crate::threats::threat::Rank;

/// No line is followed further. The recursion must fit a thread's stack.
pub const DEEPEST: i32 = 200;
/// The prior of a move of which the evaluator has no opinion.
pub const IDLE: Prior = -(1 << 20);

pub struct Searcher<'a, E> {
    pub position: PatternPosition<'a>,
    pub table: &'a TranspositionTable,
    pub evaluator: E,
    /// `None` where every empty cell may be played.
    pub legality: Option<LegalityCache>,
    /// Mixed into every key, to keep a search from using what an earlier one found.
    pub salt: u64,
    /// Whether other threads search the same position.
    pub has_company: bool,
    pub positions: u64,
    /// Once set, every score is meaningless until the search has unwound.
    pub stopped: bool,
    /// Whether to follow forcing moves past the last ply.
    pub follows_forcing: bool,
    pub killers: Vec<[Square; 2]>,
    pub history: Vec<[i32; 2]>,
    /// Move lists of all plies, end to end, with their priors.
    pub stack: Vec<(Prior, Square)>,
    pub budget: Budget<'a>,
}

/// What the threats on the board leave to the mover.
pub enum Situation {
    Decided(i32),
    /// The opponent wins next move unless one of these stops it.
    Forced(Bitboard),
    /// The opponent has an unstoppable move unless one of these answers it.
    Threatened(Bitboard),
    Free,
}

impl<'a, E: Evaluator<PatternPosition<'a>>> Searcher<'a, E> {
    pub fn new(position: PatternPosition<'a>, evaluator: E, table: &'a TranspositionTable, cancel: &'a Cancel) -> Self {
        let history = vec![[0; 2]; position.game.size.area()];
        let killers = vec![[NO_SQUARE; 2]; DEEPEST as usize + 1];
        Self {
            evaluator,
            position,
            table,
            legality: None,
            salt: 0,
            has_company: false,
            positions: 0,
            stopped: false,
            follows_forcing: true,
            killers,
            history,
            stack: vec![],
            budget: Budget { deadline: Deadline { at: Instant::now(), cancel }, positions: None },
        }
    }

    pub fn run_until(&mut self, deadline: Instant, most_positions: Option<u64>) {
        (self.budget.deadline.at, self.budget.positions) = (deadline, most_positions);
        self.look_at_clock();
    }

    fn look_at_clock(&mut self) {
        self.stopped = self.budget.is_spent(self.positions);
    }

    pub fn salted_key(&self) -> u64 {
        self.position.key ^ self.salt
    }

    /// Makes the move, gives what `then` finds there, and takes the move back.
    pub fn after<T>(&mut self, square: Square, then: impl FnOnce(&mut Self) -> T) -> T {
        self.positions += 1;
        if self.positions.is_multiple_of(256) {
            self.look_at_clock();
        }
        self.position.play(square);
        let found = then(self);
        self.position.undo();
        found
    }

    pub fn evaluate(&mut self) -> i32 {
        (self.evaluator.value(&mut self.position) as i32).clamp(-PROVED / 2, PROVED / 2)
    }

    /// Puts all of `moves` on the stack.
    pub fn stack_moves(&mut self, moves: Bitboard) {
        let base = self.stack.len();
        self.evaluator.priors(&mut self.position, &moves, &mut self.stack);
        let rated: Bitboard = self.stack[base..].iter().map(|&(_, square)| square).collect();
        self.stack.splice(base..base, moves.without(&rated).iter().map(|square| (IDLE, square)));
    }

    pub fn allows(&mut self, square: Square, side: Side) -> bool {
        self.legality.as_mut().is_none_or(|legality| legality.allows(&self.position, square, side))
    }

    pub fn allowed(&mut self, moves: Bitboard, side: Side) -> Bitboard {
        if self.legality.is_none() { moves } else { moves.iter().filter(|&square| self.allows(square, side)).collect() }
    }

    /// Every move that may stop the opponent's win on `square`.
    pub fn stops(&mut self, square: Square) -> Bitboard {
        self.allowed(self.position.stops(square), self.position.mover)
    }

    /// Whether `side` has a move that leaves two ways to win.
    pub fn has_unstoppable(&mut self, side: Side) -> bool {
        self.position.has(side, Rank::Unstoppable)
            && self.position.ranked(side, Rank::Unstoppable).iter().any(|square| self.allows(square, side))
    }

    /// Every score decided here is exact.
    pub fn situation(&mut self, ply: i32) -> Situation {
        let mover = self.position.mover;
        if self.position.has(mover, Rank::Win) {
            Situation::Decided(WIN - ply - 1)
        } else if let Some(square) = self.position.winning_square(mover.other()) {
            Situation::Forced(self.stops(square))
        } else if self.has_unstoppable(mover) {
            Situation::Decided(WIN - ply - 3)
        } else if self.has_unstoppable(mover.other()) {
            let threats = self.allowed(self.position.ranked(mover.other(), Rank::Unstoppable), mover.other());
            Situation::Threatened(self.position.defences(threats))
        } else if self.position.is_dead() {
            Situation::Decided(0)
        } else {
            Situation::Free
        }
    }

    /// Takes the move to try next off the list that starts at `base` of the stack.
    pub fn next_move(&mut self, base: usize) -> Option<(Prior, Square)> {
        let (place, _) = self.stack[base..].iter().enumerate().max_by_key(|(_, (prior, _))| *prior)?;
        Some(self.stack.swap_remove(base + place))
    }
}
