//! Positions as Prolog has judged them, and moving from one to the next.

use crate::engine::patterns::wins;
use crate::engine::session::Question;
use crate::engine::worker::timing::{SILENCE, Timing};
use crate::engine::{Engine, Error, Result};
use crate::game::{
    Board, Cancel, Cell, Ending, Game, IllegalMove, MANY_MOVES, Move, Outcome, Repetition, Side, Size, State,
    Transcript,
};
use crate::prolog::{ShapeError, Term, ToTerm};
use crate::rules::Hook;

impl Game for Engine {
    type Error = Error;

    fn start(&self, cancel: &Cancel) -> Result<State> {
        if let Some(start) = self.wide_start.get() {
            return Ok(start.clone());
        }
        let start = self.set_up(self.rules.start.board.clone(), self.rules.start.turn, cancel)?;
        Ok(if start.legal.len() > MANY_MOVES { self.wide_start.get_or_init(|| start).clone() } else { start })
    }

    fn apply(&self, state: &State, chosen: Move, cancel: &Cancel) -> Result<State> {
        let question = Term::apply("board_after", [self.bare_position(state), chosen.to_term(self.size())]);
        let answer: Term = self.session().ask_for(question, self.mover(), cancel)?;
        self.judge(self.read_moved(state, chosen, &answer)?, cancel)
    }

    fn replay(&self, moves: &[Move], cancel: &Cancel) -> Result<State> {
        Ok(self.walk(&Transcript::exactly(moves), cancel, |_| Ok(()))?.state)
    }

    fn explain(&self, state: &State, illegal: IllegalMove, cancel: &Cancel) -> Error {
        self.refusal(state, illegal, cancel).map_or_else(|error| error, Error::from)
    }
}

impl Engine {
    /// A position that is given by its board, with no moves that led to it, and the state of the start.
    pub fn set_up(&self, board: Board, turn: Side, cancel: &Cancel) -> Result<State> {
        self.judge_afresh(State::unjudged(board, turn, self.rules.start.memory.clone()), cancel)
    }

    /// Gives a position that has no history its outcome and its moves.
    pub fn judge_afresh(&self, mut state: State, cancel: &Cancel) -> Result<State> {
        let key = self.session().ask_for(Term::apply("key_of", [self.bare_position(&state)]), Hook::Win, cancel)?;
        state.seen = state.seen_since(None, self.repetition(), key);
        self.judge(state, cancel)
    }

    /// The number of move sequences of exactly `depth` plies from the start.
    pub fn perft(&self, depth: u32, cancel: &Cancel) -> Result<i64> {
        let (position, history) = (self.position_term(&self.start(cancel)?), Term::List(vec![]));
        let term = Term::apply("perft", [position, history, Term::Integer(depth.into())]);
        let answer = self.session().ask(&Question { term, suspect: self.mover(), timing: Timing::PROMPT, cancel })?;
        answer.term.read(self.size()).map_err(|error| self.rules.recipe.accuse(self.mover(), error).into())
    }

    /// What has ended a game that is over.
    pub fn ending(&self, state: &State, cancel: &Cancel) -> Result<Ending> {
        let question = Term::apply("ending", [self.position_to_judge(state)]);
        let answer: Term = self.session().ask_for(question, Hook::Win, cancel)?;
        Ok(Ending::ALL.into_iter().find(|own| answer == Term::atom(own.name())).unwrap_or(Ending::NoMove))
    }

    /// The cells of each pattern that won the game. A win on points has none.
    pub fn winning_lines(&self, state: &State, cancel: &Cancel) -> Result<Vec<Vec<Cell>>> {
        let Outcome::Won(winner) = state.outcome else { return Ok(vec![]) };
        if self.rules.features().has(Hook::Score) && !self.rules.features().has(Hook::Win) {
            return Ok(vec![]);
        }
        if let Ok(patterns) = self.rules.patterns()
            && !self.rules.features().has(Hook::Result)
        {
            let matching = patterns.iter().filter(|pattern| pattern.winner == winner && pattern.matches(&state.board));
            return Ok(matching.map(|pattern| pattern.needs.iter().map(|&(cell, _)| cell).collect()).collect());
        }
        let term = Term::apply("winning_cells", [self.bare_position(state), winner.to_term(self.size())]);
        let timing = Timing { stop_after: Some(SILENCE), ..Timing::PROMPT };
        let cells = self.session().try_ask(&Question { timing, ..Question::prompt(term, Hook::Win, cancel) })?;
        Ok(cells
            .ok()
            .and_then(|cells| cells.read::<Vec<Cell>>(self.size()).ok())
            .into_iter()
            .filter(|cells| !cells.is_empty())
            .collect())
    }

    /// The players for whom `win/2` holds before any move. The game itself never asks.
    pub fn winners_of_empty_board(&self, cancel: &Cancel) -> Result<Vec<Side>> {
        if self.rules.features().has(Hook::Start) {
            return Ok(vec![]);
        }
        let trials = Side::BOTH.map(|player| (player, Board::empty(self.size())));
        let found = wins(&mut self.session(), &trials, cancel)?.unwrap_or_default();
        Ok(Side::BOTH.into_iter().zip(found).filter_map(|(player, has_won)| has_won.then_some(player)).collect())
    }

    pub(crate) fn size(&self) -> Size {
        self.rules.layout.size
    }

    pub(crate) fn mover(&self) -> Hook {
        self.rules.features().mover()
    }

    pub(crate) fn repetition(&self) -> Repetition {
        self.rules.layout.repetition
    }

    /// The position of `lib/position.pl`, for a search.
    pub(crate) fn position_term(&self, state: &State) -> Term {
        self.position_after(state, state.seen.due().collect())
    }

    fn position_to_judge(&self, state: &State) -> Term {
        self.position_after(
            state,
            Vec::from_iter(state.seen.is_penalised(self.repetition()).then(|| state.seen.last())),
        )
    }

    /// `drawn` are the keys of the positions that are draws.
    fn position_after(&self, state: &State, drawn: Vec<i64>) -> Term {
        let rule = self.repetition();
        if !rule.penalty.needs_history() {
            return self.position_with(state, drawn.to_term(self.size()));
        }
        let keys = [state.seen.last()].into_iter().chain(state.seen.earlier(rule).map(|earlier| earlier.key));
        self.position_with(state, Term::apply("history", [Vec::from_iter(keys).to_term(self.size())]))
    }

    /// With no past.
    pub(crate) fn bare_position(&self, state: &State) -> Term {
        self.position_with(state, Term::List(vec![]))
    }

    fn position_with(&self, state: &State, past: Term) -> Term {
        let size = self.size();
        let memory = match self.rules.features().beyond_the_board() {
            Some(_) => Term::apply(
                "after",
                [
                    state.mover.to_term(size),
                    Term::Written(state.memory.clone()),
                    Term::Atom(self.rules.features().first_of([Hook::Chance]).unwrap_or(self.mover()).predicate().name),
                ],
            ),
            None => Term::atom("unused"),
        };
        Term::apply("position", [state.board.to_term(size), state.turn.to_term(size), memory, past])
    }

    /// The unjudged position that Prolog gives for a move.
    pub(crate) fn read_moved(&self, state: &State, chosen: Move, answer: &Term) -> Result<State> {
        let size = self.size();
        let read = || {
            let [board, turn, memory, key] = answer.fields("moved")?;
            let next = State::unjudged(board.read(size)?, turn.read(size)?, memory.canonical().to_string());
            Ok(State {
                mover: state.turn,
                previous: Some(chosen),
                is_memory_assumed: state.is_memory_assumed,
                seen: next.seen_since(Some(state), self.repetition(), key.read(size)?),
                ..next
            })
        };
        read().map_err(|error: ShapeError| self.rules.recipe.accuse(self.mover(), error).into())
    }

    /// Gives a position its outcome and its moves.
    pub fn judge(&self, mut state: State, cancel: &Cancel) -> Result<State> {
        let position = self.position_to_judge(&state);
        let question = Term::apply("judge", [position, state.previous.is_none().to_term(self.size())]);
        let answer: Term = self.session().ask_for(question, self.mover(), cancel)?;
        let blame = |suspect: Hook| move |error: ShapeError| self.rules.recipe.accuse(suspect, error);
        let size = self.size();
        let [outcome, moves, weights, owners] = answer.fields("judged").map_err(blame(self.mover()))?;
        state.outcome = outcome.read(size).map_err(blame(Hook::Win))?;
        state.legal = moves.read(size).map_err(blame(self.mover()))?;
        let mut seen = std::collections::HashSet::new();
        state.legal.retain(|&legal| seen.insert(legal));
        state.weights = weights.read(size).map_err(blame(Hook::Chance))?;
        state.sub_board_owners = owners.read(size).map_err(blame(Hook::SubBoardOwner))?;
        Ok(state)
    }
}
