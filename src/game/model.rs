//! A game as a forward model: a start, and the position after each legal move.

use super::chance::{Luck, drawn, luck_for};
use super::seen::{Penalty, Repetition, Seen};
use super::{Board, Cancel, Mark, Move, Notation, Outcome, Side};

pub trait Game {
    type Error: From<IllegalMove>;

    fn start(&self, cancel: &Cancel) -> Result<State, Self::Error>;

    /// `legal` is one of the state's legal moves.
    fn apply(&self, state: &State, legal: Move, cancel: &Cancel) -> Result<State, Self::Error>;

    /// Adds the rules' own reason for a refusal, if they have one.
    fn explain(&self, _: &State, illegal: IllegalMove, _: &Cancel) -> Self::Error {
        illegal.into()
    }

    fn play(&self, state: &State, chosen: Move, cancel: &Cancel) -> Result<State, Self::Error> {
        self.apply(state, state.require_legal(chosen).map_err(|illegal| self.explain(state, illegal, cancel))?, cancel)
    }

    /// The position after `moves`. An illegal one is named by its number.
    fn replay(&self, moves: &[Move], cancel: &Cancel) -> Result<State, Self::Error> {
        moves.iter().zip(1..).try_fold(self.start(cancel)?, |state, (&chosen, number)| {
            let refuse = |illegal| self.explain(&state, IllegalMove { number: Some(number), ..illegal }, cancel);
            self.apply(&state, state.require_legal(chosen).map_err(refuse)?, cancel)
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    pub board: Board,
    pub turn: Side,
    /// Who moved last. At the start, the other side.
    pub mover: Side,
    pub previous: Option<Move>,
    /// What the rules keep beside the board, as Prolog text.
    pub memory: String,
    /// The game came from a typed board, which does not tell its memory, so nothing about it is proved.
    pub is_memory_assumed: bool,
    pub outcome: Outcome,
    /// In the order of the rules. Empty once the game is over.
    pub legal: Vec<Move>,
    /// Of each of those, where it is chance that chooses. Otherwise there are none.
    pub weights: Vec<u32>,
    /// The small boards that are won, numbered from 1 at the top left.
    pub sub_board_owners: Vec<(u32, Side)>,
    pub seen: Seen,
}

impl State {
    /// With no moves that led to it, and as yet no outcome and no legal moves.
    pub fn unjudged(board: Board, turn: Side, memory: String) -> Self {
        let (outcome, seen) = (Outcome::Ongoing, Seen::default());
        Self {
            board,
            turn,
            mover: turn.other(),
            previous: None,
            memory,
            is_memory_assumed: false,
            outcome,
            legal: vec![],
            weights: vec![],
            sub_board_owners: vec![],
            seen,
        }
    }

    /// The positions up to this one, whose key that is. It has followed `before`, unless it is the first.
    pub fn seen_since(&self, before: Option<&Self>, rule: Repetition, key: i64) -> Seen {
        let earlier = before.map(|before| before.seen.clone()).unwrap_or_default();
        let is_spared = rule.penalty == Penalty::Illegal && before.is_some_and(|before| before.board == self.board);
        if is_spared || rule.penalty == Penalty::Nothing {
            return earlier;
        }
        earlier.and(rule, key, &self.board, self.turn, &self.memory)
    }

    pub fn is_chance(&self) -> bool {
        !self.weights.is_empty()
    }

    /// `None` unless it is chance that chooses.
    pub fn outcome_of(&self, luck: Luck) -> Option<Move> {
        self.legal.get(drawn(self.weights.iter().copied(), luck)).copied().filter(|_| self.is_chance())
    }

    /// A draw that gives that outcome.
    pub fn luck_for(&self, outcome: Move) -> Option<Luck> {
        let place = self.legal.iter().position(|&legal| legal == outcome).filter(|_| self.is_chance())?;
        Some(luck_for(&self.weights, place))
    }

    /// `chosen`, if the rules list it.
    pub fn require_legal(&self, chosen: Move) -> Result<Move, IllegalMove> {
        if self.legal.contains(&chosen) {
            return Ok(chosen);
        }
        Err(self.refuse(chosen, &Notation::default()))
    }

    /// `chosen` is not among the legal moves.
    pub fn refuse(&self, chosen: Move, notation: &Notation) -> IllegalMove {
        let (spelt, reason) = (notation.spell(chosen).into(), why_not(self, chosen, notation).into());
        IllegalMove { chosen, spelt, number: None, reason, rules_say: None }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{spelt} is not legal: {reason}", number.map(|number| format!("move {number}: ")).unwrap_or_default())]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct IllegalMove {
    pub chosen: Move,
    pub spelt: Box<str>,
    /// Its place in a list of moves, from 1.
    pub number: Option<u32>,
    pub reason: Box<str>,
    /// The answer of `game_refusal/5`, which `About::say` puts into a language.
    pub rules_say: Option<Box<str>>,
}

/// Words for a move that Prolog did not list.
fn why_not(state: &State, chosen: Move, notation: &Notation) -> String {
    let (size, spelt) = (state.board.size(), notation.spell(chosen));
    let is_taken =
        |cell| state.board.get(cell) != Mark::Empty && state.legal.iter().all(|legal| legal.target() != Some(cell));
    let allowed = if state.legal.len() <= 20 {
        format!(", and allow {}", notation.spell_all(&state.legal))
    } else {
        String::new()
    };
    let steps = chosen.steps();
    let begun = state
        .legal
        .iter()
        .find_map(|legal| legal.next_steps(&steps).map(|rest| (notation.spell(*legal), rest.is_empty())));
    match chosen.target() {
        _ if state.outcome.is_over() => "the game is over".into(),
        _ if state.is_chance() => {
            format!("it is the turn of chance, whose outcomes are such as {}", notation.spell(state.legal[0]))
        }
        _ if let Some((whole, true)) = begun => format!("the rules write that move as {whole}"),
        _ if let Some((whole, false)) = begun => format!("the move goes on, as in {whole}"),
        None if state.legal.iter().any(|legal| legal.target().is_none()) && !allowed.is_empty() => {
            format!("the rules forbid {spelt} here{allowed}")
        }
        None => format!(
            "`{spelt}` is not a move here; the rules want one such as {}",
            notation.spell(*state.legal.first().unwrap_or(&chosen))
        ),
        Some(_) if chosen.cells().any(|cell| size.index(cell).is_none()) => {
            format!("it is off the {size} board")
        }
        Some(cell) if steps.len() == 1 && is_taken(cell) => format!("{} is taken", notation.cell(cell)),
        Some(_) => format!("the rules forbid {spelt} here{allowed}"),
    }
}
