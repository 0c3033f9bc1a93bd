//! Positions that no moves led to: reading one that is typed, and having the rules judge it.

use crate::engine::{Engine, Error, Result, Rules};
use crate::game::{Board, Cancel, Fen, MAX_MOVES, Mark, Move, NotationError, Past, Setup, Side, State, Transcript};
use crate::prolog::{Term, ToTerm, term_of};
use crate::rules::Hook;
use crate::syntax::parse;

/// In bytes, as it is typed.
const LONGEST_STATE: usize = 20_000;
/// Any state may hold these, though the file never names them.
const COMMON_NAMES: [&str; 5] = ["cross", "nought", "empty", "none", "-"];

impl Rules {
    pub fn keeps_state(&self) -> bool {
        self.features().mover() != Hook::Move
    }

    fn read_state(&self, text: &str) -> std::result::Result<Term, NotationError> {
        let refuse = |why: &str| NotationError::new(text.trim(), &format!("a state: {why}"));
        let clause = format!("{} .", text.trim().trim_end_matches('.'));
        let (nodes, errors) = parse(&clause, &mut self.game_file().operators.clone());
        let ([node], []) = (&nodes[..], &errors[..]) else {
            return Err(refuse(errors.first().map_or("write one term", |error| &error.message)));
        };
        let mut has_variable = false;
        node.walk(&mut |part| has_variable |= part.variable().is_some());
        if has_variable { Err(refuse("it has a variable")) } else { Ok(term_of(node, &mut vec![])) }
    }

    /// A position's `memory` as people write it.
    pub fn state_text(&self, memory: &str) -> String {
        self.read_state(memory).map_or_else(|_| memory.into(), |term| term.to_string())
    }

    fn usual_state(&self) -> Option<String> {
        self.keeps_state().then(|| self.state_text(&self.start.memory))
    }

    /// As it is typed.
    pub fn setup_text(&self, Setup { board, turn, state }: &Setup) -> String {
        let board = self.notation().board(board);
        format!(
            "{board} {}{}",
            Mark::Of(*turn),
            state.as_ref().map(|state| format!(" {{{state}}}")).unwrap_or_default()
        )
    }

    fn read_board(&self, text: &str) -> std::result::Result<Board, NotationError> {
        Board::parse_with(self.layout.size, text, &Vec::from_iter(self.layout.style.own_pieces()))
    }

    /// The `memory` for a state that a person has written.
    fn memory(&self, text: &str) -> std::result::Result<String, NotationError> {
        if text.len() > LONGEST_STATE {
            return Err(NotationError::new(text, &format!("a state: the limit is {LONGEST_STATE} bytes")));
        }
        let (state, mut stranger) = (self.read_state(text)?, None);
        state.each_name(&mut |name| {
            let is_known = COMMON_NAMES.contains(&name) || self.game_file().mentions(name);
            stranger = stranger.take().or((!is_known).then(|| name.to_owned()));
        });
        let expected = match stranger {
            _ if !self.keeps_state() => "wanted: this game keeps no state".into(),
            Some(name) => {
                let usual = self.state_text(&self.start.memory);
                format!("a state of this game, which has no `{name:.20}` and starts with {usual}")
            }
            None => return Ok(state.canonical().to_string()),
        };
        Err(NotationError::new(text, &expected))
    }
}

impl Engine {
    pub(super) fn set_up_at(&self, Setup { board, turn, state }: &Setup, cancel: &Cancel) -> Result<State> {
        let (rules, mut board) = (&self.rules, self.rules.read_board(board)?);
        let missing = rules.layout.style.missing_piece();
        for cell in self.size().cells() {
            let (mark, usual) = (board.get(cell), rules.start.board.get(cell));
            match [mark, usual].map(|own| Some(own) == missing) {
                [false, true] if mark == Mark::Empty => board.set(cell, usual),
                [false, true] => {
                    return Err(NotationError::new(&rules.notation().cell(cell), "part of the board").into());
                }
                [true, false] => {
                    return Err(NotationError::new(&rules.notation().cell(cell), "missing in this game").into());
                }
                _ => {}
            }
        }
        let memory = state.as_deref().map_or(Ok(rules.start.memory.clone()), |text| rules.memory(text))?;
        let is_memory_assumed = state.is_none() && rules.keeps_state();
        Ok(State { is_memory_assumed, ..self.judge_afresh(State::unjudged(board, *turn, memory), cancel)? })
    }

    /// The transcript with its text read into a start and moves.
    pub fn read_text(&self, given: &Transcript, cancel: &Cancel) -> Result<Transcript> {
        let (rules, mut read) = (&self.rules, given.clone());
        if let Some(size) = given.size.filter(|&size| size != self.size()) {
            return Err(
                NotationError(format!("the record is for a {size} board, and this game has {}", self.size())).into()
            );
        }
        // A record has no state to tell, so that of the start is no guess.
        if let (Some(setup), Some(_)) = (&mut read.start, given.size) {
            setup.state = rules.usual_state();
        }
        if let Some(text) = read.text.take() {
            let (start, rest) =
                self.read_start(text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'), cancel)?;
            let board = start.as_ref().map_or(Ok(rules.start.board.clone()), |setup| rules.read_board(&setup.board))?;
            let Transcript { moves, ruling, has_variations, .. } =
                rules.layout.read_moves(rest, &board, rules.features().slides)?;
            read = Transcript { start, moves, ruling: given.ruling.or(ruling), has_variations, ..read };
        }
        if read.moves.len() > MAX_MOVES {
            return Err(
                NotationError(format!("it has {} moves, and the limit is {MAX_MOVES}", read.moves.len())).into()
            );
        }
        read.start.take_if(|Setup { board, turn, state }| {
            let is_usual = |text: &str| rules.memory(text).is_ok_and(|memory| memory == rules.start.memory);
            (&*board, *turn) == (&rules.start.board.to_string(), rules.start.turn)
                && state.as_deref().is_none_or(is_usual)
        });
        Ok(read)
    }

    /// The position that the text begins with, if any, and what follows.
    fn read_start<'a>(&self, text: &'a str, cancel: &Cancel) -> Result<(Option<Setup>, &'a str)> {
        let rules = &self.rules;
        if let Some(fen) = rules.layout.read_fen(text) {
            let Fen { board, turn, past, rest } = fen?;
            let state = past.map_or(Ok(rules.usual_state()), |past| self.state_for(past, cancel))?;
            return Ok((Some(Setup { board: board.to_string(), turn, state }), rest));
        }
        let typed = split_board(text, self.size().area())
            .and_then(|(board, rest)| Some((rules.read_board(board).ok()?, after_board(rest)?)));
        let Some((board, (turn, state, rest))) = typed else {
            let error = rules.read_board(text).err().filter(|_| looks_like_board(text));
            return error.map_or(Ok((None, text)), |error| Err(error.into()));
        };
        let board = rules.notation().in_plain_order(&board);
        let turn = match turn {
            Some(turn) => turn,
            None if rules.features().counts_tell_the_turn() => board.implied_turn(),
            None if board == rules.start.board => rules.start.turn,
            None => return Err(Error::TurnUnknown),
        };
        Ok((Some(Setup { board: board.to_string(), turn, state: state.map(String::from) }), rest))
    }

    fn state_for(&self, Past { rooks, passed, quiet_plies }: Past, cancel: &Cancel) -> Result<Option<String>> {
        if !self.rules.features().has(Hook::Fen) {
            return Ok(None);
        }
        let passed = passed.map_or(Term::Integer(0), |cell| cell.to_term(self.size()));
        let question =
            Term::apply("fen_state", [rooks.to_term(self.size()), passed, Term::Integer(quiet_plies.into())]);
        let state: Option<Term> = self.session().ask_for(question, Hook::Fen, cancel)?;
        Ok(state.map(|state| state.to_string()))
    }
}

/// The text up to the last of so many cells, and the rest.
fn split_board(text: &str, area: usize) -> Option<(&str, &str)> {
    let mut is_in_name = false;
    let mut ends = text.char_indices().filter(|&(_, letter)| {
        is_in_name = letter == '(' || (is_in_name && letter != ')');
        !is_in_name && !letter.is_whitespace() && letter != '/'
    });
    ends.nth(area - 1).map(|(at, last)| text.split_at(at + last.len_utf8()))
}

/// Who is to move, the state and the moves. Those need one of the others before them, or they might be more cells.
fn after_board(text: &str) -> Option<(Option<Side>, Option<&str>, &str)> {
    let text = text.trim_start_matches('/');
    let rest = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ':');
    let (word, later) =
        rest.split_at(rest.find(|letter: char| letter.is_whitespace() || "{;".contains(letter)).unwrap_or(rest.len()));
    let turn = word.replace('*', "x").parse().ok().and_then(Mark::player).filter(|_| rest.len() < text.len());
    let rest = if turn.is_some() { later.trim_start() } else { rest };
    let (state, moves) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}')).unzip();
    (turn.is_some() || state.is_some() || rest.is_empty()).then_some((turn, state, moves.unwrap_or(rest)))
}

fn looks_like_board(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_made_of = |letters: &str| text.chars().all(|letter| letters.contains(letter));
    (first.contains('/') && !first.contains('-') && Move::parse_list(first).is_err())
        || (is_made_of("xXoO. ") && !text.is_empty())
        || (first.len() > "O-O-O".len() && first.chars().all(|letter| "xXoO*-".contains(letter)))
        || text.starts_with(['.', '('])
}
