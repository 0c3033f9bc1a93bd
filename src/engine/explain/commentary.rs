//! What the rules tell people about a position. No search asks.

use crate::engine::{Engine, Result};
use crate::game::{Cancel, IllegalMove, Move, Side, State};
use crate::prolog::{FromTerm, GivenText, Term, ToTerm};
use crate::rules::Hook;

/// The texts go through `About::say`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Commentary {
    pub scores: [Option<String>; 2],
    /// What the player to move is to do.
    pub prompt: Option<String>,
    /// About the last move.
    pub remark: Option<String>,
}

impl Engine {
    pub fn commentary(&self, state: &State, cancel: &Cancel) -> Result<Commentary> {
        let text =
            |hook, side, played| Ok(self.shown::<GivenText>(hook, state, side, played, cancel)?.map(|text| text.0));
        let [x, o]: [Result<_>; 2] = Side::BOTH.map(|side| text(Hook::Score, side, None));
        Ok(Commentary {
            scores: [x?, o?],
            prompt: if state.outcome.is_over() { None } else { text(Hook::Prompt, state.turn, None)? },
            remark: if state.previous.is_some() { text(Hook::Remark, state.mover, state.previous)? } else { None },
        })
    }

    pub(crate) fn refusal(&self, state: &State, illegal: IllegalMove, cancel: &Cancel) -> Result<IllegalMove> {
        let chosen = illegal.chosen;
        let is_on_board =
            chosen.origin().into_iter().chain(chosen.target()).all(|cell| self.size().index(cell).is_some());
        // A rule that is written for one kind of move need not guard against the others.
        let is_usual = state.legal.iter().any(|legal| std::mem::discriminant(legal) == std::mem::discriminant(&chosen));
        let answer = match self.shown(Hook::Refusal, state, state.turn, Some(chosen).filter(|_| is_on_board), cancel) {
            _ if !is_on_board || state.outcome.is_over() => None,
            Err(crate::engine::Error::Rules(_)) if !is_usual => None,
            answer => answer?,
        };
        Ok(match answer {
            Some(GivenText(key)) => {
                IllegalMove { reason: self.rules.about.say(&key, "en").into(), rules_say: Some(key), ..illegal }
            }
            None => illegal,
        })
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
