//! What the rules tell people about a position. No search asks.

use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Cell, Colour, IllegalMove, Mark, Move, Penalty, Side, State};
use crate::prolog::{FromTerm, GivenText, Term, ToTerm};
use crate::rules::Hook;

/// The key of the app's own words for a move that `game_repetition/2` forbids.
pub const REPEATS: &str = "$repeats";

/// The texts go through `About::say`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Commentary {
    pub scores: [Option<String>; 2],
    /// What the player to move is to do.
    pub prompt: Option<String>,
    /// About the last move.
    pub remark: Option<String>,
    /// Each side's pieces off the board, with their numbers.
    pub hands: [Vec<(Mark, u32)>; 2],
    pub highlights: Vec<(Cell, Colour)>,
}

impl Engine {
    pub fn commentary(&self, state: &State, cancel: &Cancel) -> Result<Commentary> {
        let text =
            |hook, side, played| Ok(self.shown::<GivenText>(hook, state, side, played, cancel)?.map(|text| text.0));
        let [x, o]: [Result<_>; 2] = Side::BOTH.map(|side| text(Hook::Score, side, None));
        let hand = |side| Ok::<_, Error>(self.shown(Hook::Hand, state, side, None, cancel)?.unwrap_or_default());
        Ok(Commentary {
            scores: [x?, o?],
            hands: [hand(Side::Cross)?, hand(Side::Nought)?],
            highlights: self.shown(Hook::Highlight, state, state.turn, None, cancel)?.unwrap_or_default(),
            prompt: if state.outcome.is_over() { None } else { text(Hook::Prompt, state.turn, None)? },
            remark: if state.previous.is_some() { text(Hook::Remark, state.mover, state.previous)? } else { None },
        })
    }

    pub(crate) fn refusal(&self, state: &State, illegal: IllegalMove, cancel: &Cancel) -> Result<IllegalMove> {
        let chosen = illegal.chosen;
        let illegal = IllegalMove { number: illegal.number, ..state.refuse(chosen, self.rules.notation()) };
        let is_on_board = chosen.cells().all(|cell| self.size().index(cell).is_some());
        // A rule that is written for one kind of move need not guard against the others.
        let is_alike = |legal: &Move| std::mem::discriminant(legal) == std::mem::discriminant(&chosen);
        let is_usual = !matches!(chosen, Move::Steps(_)) && state.legal.iter().any(is_alike);
        let answer = match self.shown(Hook::Refusal, state, state.turn, Some(chosen).filter(|_| is_on_board), cancel) {
            _ if !is_on_board || state.outcome.is_over() => None,
            Err(Error::Rules(_)) if !is_usual => None,
            answer => answer?,
        };
        Ok(match answer {
            Some(GivenText(key)) => {
                IllegalMove { reason: self.rules.about.say(&key, "en").into(), rules_say: Some(key.into()), ..illegal }
            }
            None if is_on_board && self.would_repeat(state, chosen, cancel)? => IllegalMove {
                reason: "it would bring back an earlier board".into(),
                rules_say: Some(REPEATS.into()),
                ..illegal
            },
            None => illegal,
        })
    }

    /// Whether only `game_repetition/2` forbids a move that is not legal.
    fn would_repeat(&self, state: &State, chosen: Move, cancel: &Cancel) -> Result<bool> {
        if self.repetition().penalty != Penalty::Illegal || state.outcome.is_over() {
            return Ok(false);
        }
        let question = Term::apply("is_listed", [self.bare_position(state), chosen.to_term(self.size())]);
        self.session().ask_for(question, self.mover(), cancel)
    }

    fn shown<T: FromTerm>(
        &self,
        hook: Hook,
        state: &State,
        side: Side,
        played: Option<Move>,
        cancel: &Cancel,
    ) -> Result<Option<T>> {
        if !self.rules.features().has(hook) || (hook == Hook::Refusal && played.is_none()) {
            return Ok(None);
        }
        let size = self.size();
        let played = played.map_or(Term::atom("none"), |played| played.to_term(size));
        let arguments = [
            Term::Atom(hook.predicate().name),
            state.board.to_term(size),
            Term::Written(state.memory.clone()),
            side.to_term(size),
            played,
        ];
        self.session().ask_for(Term::apply("shown", arguments), hook, cancel)
    }
}
