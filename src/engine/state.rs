//! Positions as Prolog has judged them, and moving from one to the next.

use super::blame::Suspect;
use super::patterns::wins;
use super::process::Timing;
use super::session::Question;
use super::{Cancel, Engine, Error, Result};
use crate::game::{Board, Cell, Mark, Move, Outcome, Player, Size};
use crate::prolog::{ShapeError, Term, ToTerm};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    pub board: Board,
    pub turn: Player,
    pub previous: Option<Move>,
    pub outcome: Outcome,
    /// In the order of the rules. Empty once the game is over.
    pub legal: Vec<Move>,
    /// The small boards that are won, numbered from 1 at the top left.
    pub sub_board_owners: Vec<(u32, Player)>,
    /// Prolog's keys for the earlier positions and for this one, by which it sees a repetition.
    history: Vec<i64>,
    key: i64,
}

impl State {
    /// `chosen`, if Prolog listed it.
    pub fn require_legal(&self, chosen: Move) -> Result<Move> {
        if self.legal.contains(&chosen) { Ok(chosen) } else { Err(Error::Input(why_not(self, chosen))) }
    }
}

impl Engine {
    pub fn start(&self, cancel: &Cancel) -> Result<State> {
        self.set_up(Board::empty(self.size()), Player::Cross, cancel)
    }

    /// A position that is given by its board, with no moves that led to it.
    pub fn set_up(&self, board: Board, turn: Player, cancel: &Cancel) -> Result<State> {
        self.judge(board, turn, None, vec![], cancel)
    }

    pub fn play(&self, state: &State, chosen: Move, cancel: &Cancel) -> Result<State> {
        state.require_legal(chosen)?;
        let [position, _] = self.position_terms(state);
        let question = Term::apply("board_after", [position, chosen.to_term(self.size())]);
        let board = self.session().ask_for(question, self.mover(), cancel)?;
        let history = state.history.iter().copied().chain([state.key]).collect();
        self.judge(board, state.turn.other(), Some(chosen), history, cancel)
    }

    /// The position after `moves`. An illegal one is named by its number.
    pub fn replay(&self, moves: &[Move], cancel: &Cancel) -> Result<State> {
        moves.iter().zip(1..).try_fold(self.start(cancel)?, |state, (&chosen, number)| {
            self.play(&state, chosen, cancel).map_err(|error| match error {
                Error::Input(why) => Error::Input(format!("move {number}: {why}")),
                other => other,
            })
        })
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
        let [position, history] = self.position_terms(&self.start(cancel)?);
        let term = Term::apply("perft", [position, history, Term::Integer(depth.into())]);
        let answer = self.session().ask(&Question { term, suspect: self.mover(), timing: Timing::PROMPT, cancel })?;
        answer.term.read(self.size()).map_err(|error| self.mover().accuse(&self.rules.recipe, error).into())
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
    pub fn winners_of_empty_board(&self, cancel: &Cancel) -> Result<Vec<Player>> {
        let trials = Player::BOTH.map(|player| (player, Board::empty(self.size())));
        let found = wins(&mut self.session(), None, &trials, cancel)?.unwrap_or_default();
        Ok(Player::BOTH.into_iter().zip(found).filter_map(|(player, has_won)| has_won.then_some(player)).collect())
    }

    pub(super) fn size(&self) -> Size {
        self.rules.layout.size
    }

    fn mover(&self) -> Suspect {
        if self.rules.defines("move_after", 5) { Suspect::Game("move_after", 5) } else { Suspect::Game("move", 4) }
    }

    /// The position of `lib/position.pl`, and the history from which Prolog fills in its last argument.
    pub(super) fn position_terms(&self, state: &State) -> [Term; 2] {
        let size = self.size();
        let previous = match state.previous {
            _ if !self.rules.defines("move_after", 5) => Term::atom("unused"),
            Some(previous) => previous.to_term(size),
            None => Term::atom("none"),
        };
        let position = [state.board.to_term(size), state.turn.to_term(size), previous, Term::Variable("_".into())];
        [Term::apply("position", position), state.history.to_term(size)]
    }

    fn judge(
        &self,
        board: Board,
        turn: Player,
        previous: Option<Move>,
        history: Vec<i64>,
        cancel: &Cancel,
    ) -> Result<State> {
        let mut state = State {
            board,
            turn,
            previous,
            outcome: Outcome::Ongoing,
            legal: vec![],
            sub_board_owners: vec![],
            history,
            key: 0,
        };
        let answer: Term =
            self.session().ask_for(Term::apply("judge", self.position_terms(&state)), self.mover(), cancel)?;
        let blame = |suspect: Suspect| move |error: ShapeError| suspect.accuse(&self.rules.recipe, error);
        let size = self.size();
        let [outcome, key, moves, owners] = answer.fields("judged").map_err(blame(self.mover()))?;
        state.outcome = outcome.read(size).map_err(blame(Suspect::Game("win", 2)))?;
        state.key = key.read(size).map_err(blame(self.mover()))?;
        state.legal = moves.read(size).map_err(blame(self.mover()))?;
        let mut seen = std::collections::HashSet::new();
        state.legal.retain(|&legal| seen.insert(legal));
        state.sub_board_owners = owners.read(size).map_err(blame(Suspect::Game("sub_board_owner", 3)))?;
        Ok(state)
    }
}

/// Words for a move that Prolog did not list.
fn why_not(state: &State, chosen: Move) -> String {
    let size = state.board.size();
    let reason = if state.outcome.is_over() {
        "the game is over".into()
    } else if [chosen.origin(), Some(chosen.target())].into_iter().flatten().any(|cell| size.index(cell).is_none()) {
        format!("it is off the {size} board")
    } else if state.board.get(chosen.target()) != Mark::Empty
        && state.legal.iter().all(|legal| legal.target() != chosen.target())
    {
        format!("{} is taken", chosen.target())
    } else {
        let more = if state.legal.len() > 20 { " ..." } else { "" };
        format!("the rules allow {}{more}", Move::format_list(&state.legal[..state.legal.len().min(20)]))
    };
    format!("{chosen} is not legal: {reason}")
}
