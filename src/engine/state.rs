//! Positions as Prolog has judged them, and moving from one to the next.

use super::client::Timing;
use super::patterns::wins;
use super::session::Question;
use super::{Engine, Error, Result};
use crate::game::Seen;
use crate::game::{Board, Cancel, Cell, Game, Mark, Move, Outcome, Side, Size, State};
use crate::prolog::{ShapeError, Term, ToTerm};
use crate::rules::Hook;

impl Game for Engine {
    type Error = Error;

    fn start(&self, cancel: &Cancel) -> Result<State> {
        self.set_up(Board::empty(self.size()), Side::Cross, cancel)
    }

    fn apply(&self, state: &State, chosen: Move, cancel: &Cancel) -> Result<State> {
        let question = Term::apply("board_after", [self.position_with(state, &[]), chosen.to_term(self.size())]);
        let (board, key) = self.session().ask_for(question, self.mover(), cancel)?;
        self.judge(State::unjudged(board, state.turn.other(), Some(chosen), state.seen.and(key)), cancel)
    }
}

impl Engine {
    /// A position that is given by its board, with no moves that led to it.
    pub fn set_up(&self, board: Board, turn: Side, cancel: &Cancel) -> Result<State> {
        let mut state = State::unjudged(board, turn, None, Seen::default());
        let key = self.session().ask_for(Term::apply("key_of", [self.position_term(&state)]), Hook::Win, cancel)?;
        state.seen = state.seen.and(key);
        self.judge(state, cancel)
    }

    /// Reads a move list or a board.
    pub fn parse_position(&self, text: &str, cancel: &Cancel) -> Result<State> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let has_board_letters = text.starts_with(['x', 'X', 'o', 'O', '.']) || text.contains('/');
        if has_board_letters && !text.contains(|c: char| c.is_ascii_digit()) {
            let board = Board::parse(self.size(), text)?;
            let turn = board.implied_turn();
            self.set_up(board, turn, cancel)
        } else {
            self.replay(&Move::parse_list(text)?, cancel)
        }
    }

    /// The number of move sequences of exactly `depth` plies from the start.
    pub fn perft(&self, depth: u32, cancel: &Cancel) -> Result<i64> {
        let (position, history) = (self.position_term(&self.start(cancel)?), Term::List(vec![]));
        let term = Term::apply("perft", [position, history, Term::Integer(depth.into())]);
        let answer = self.session().ask(&Question { term, suspect: self.mover(), timing: Timing::PROMPT, cancel })?;
        answer.term.read(self.size()).map_err(|error| self.rules.recipe.accuse(self.mover(), error).into())
    }

    /// The cells of each pattern that won the game.
    pub fn winning_lines(&self, state: &State, cancel: &Cancel) -> Result<Vec<Vec<Cell>>> {
        let Outcome::Won(winner) = state.outcome else { return Ok(vec![]) };
        if let Ok(patterns) = &self.rules.patterns {
            let matching = patterns.iter().filter(|pattern| pattern.winner == winner && pattern.matches(&state.board));
            return Ok(matching.map(|pattern| pattern.needs.iter().map(|&(cell, _)| cell).collect()).collect());
        }
        // Without patterns, take away every mark that the win does not depend on.
        let mut board = state.board.clone();
        for (cell, player) in state.board.taken() {
            board.set(cell, Mark::Empty);
            if wins(&mut self.session(), None, &[(winner, board.clone())], cancel)? != Ok(vec![true]) {
                board.set(cell, Mark::Of(player));
            }
        }
        Ok(vec![board.taken().map(|(cell, _)| cell).collect()])
    }

    /// The players for whom `win/2` holds before any move. The game itself never asks.
    pub fn winners_of_empty_board(&self, cancel: &Cancel) -> Result<Vec<Side>> {
        let trials = Side::BOTH.map(|player| (player, Board::empty(self.size())));
        let found = wins(&mut self.session(), None, &trials, cancel)?.unwrap_or_default();
        Ok(Side::BOTH.into_iter().zip(found).filter_map(|(player, has_won)| has_won.then_some(player)).collect())
    }

    pub(super) fn size(&self) -> Size {
        self.rules.layout.size
    }

    fn mover(&self) -> Hook {
        self.rules.features().mover()
    }

    /// The position of `lib/position.pl`.
    pub(super) fn position_term(&self, state: &State) -> Term {
        self.position_with(state, &state.seen.twice())
    }

    fn position_with(&self, state: &State, drawn: &[i64]) -> Term {
        let size = self.size();
        let previous = match state.previous {
            _ if !self.rules.features().has(Hook::MoveAfter) => Term::atom("unused"),
            Some(previous) => previous.to_term(size),
            None => Term::atom("none"),
        };
        Term::apply("position", [state.board.to_term(size), state.turn.to_term(size), previous, drawn.to_term(size)])
    }

    fn judge(&self, mut state: State, cancel: &Cancel) -> Result<State> {
        let position = self.position_with(&state, state.seen.third_time().as_slice());
        let question = Term::apply("judge", [position, state.previous.is_none().to_term(self.size())]);
        let answer: Term = self.session().ask_for(question, self.mover(), cancel)?;
        let blame = |suspect: Hook| move |error: ShapeError| self.rules.recipe.accuse(suspect, error);
        let size = self.size();
        let [outcome, moves, owners] = answer.fields("judged").map_err(blame(self.mover()))?;
        state.outcome = outcome.read(size).map_err(blame(Hook::Win))?;
        state.legal = moves.read(size).map_err(blame(self.mover()))?;
        let mut seen = std::collections::HashSet::new();
        state.legal.retain(|&legal| seen.insert(legal));
        state.sub_board_owners = owners.read(size).map_err(blame(Hook::SubBoardOwner))?;
        Ok(state)
    }
}
