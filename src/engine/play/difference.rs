//! What follows when the compiled rules and Scryer differ: nothing native is used for those rules again.

use std::sync::{LazyLock, OnceLock};

use crate::engine::patterns::Declined;
use crate::engine::session::Question;
use crate::engine::worker::timing::Timing;
use crate::engine::{Engine, Result, Rules};
use crate::game::{Cancel, Move, Outcome, Pattern, State};
use crate::prolog::{ShapeError, Term, ToTerm};
use crate::syntax::{Finding, Severity};

static LISTENER: OnceLock<fn(&Finding)> = OnceLock::new();

/// Has `tell` hear of each file's first difference, whichever part of the app meets it.
pub fn on_difference(tell: fn(&Finding)) {
    _ = LISTENER.set(tell);
}

impl Rules {
    pub fn difference(&self) -> Option<&Finding> {
        self.difference.get()
    }

    pub fn note_difference(&self, about: impl std::fmt::Display) {
        let message = format!("the compiled rules and Scryer differ about {about}, so only Scryer now runs this file");
        let finding = Finding::new(Severity::Warning, &self.game_file().source, None, message)
            .with_help("unless a file of lib/ has been edited, this is a fault of tictaclog's: please report it");
        self.difference.set(finding).zip(LISTENER.get()).into_iter().for_each(|(finding, tell)| tell(finding));
    }

    /// Every way to win, or why there is no such list.
    pub fn patterns(&self) -> &std::result::Result<Vec<Pattern>, Declined> {
        static WITHDRAWN: LazyLock<std::result::Result<Vec<Pattern>, Declined>> =
            LazyLock::new(|| Err("the compiled rules and Scryer differ".to_owned().into()));
        if self.difference().is_some() { &WITHDRAWN } else { &self.patterns }
    }
}

impl Engine {
    /// Plays `moves` in one question, as far as they are legal. Gives the number of legal moves after each, and the outcome.
    pub fn play_line(&self, state: &State, moves: &[Move], cancel: &Cancel) -> Result<(Vec<u32>, Outcome)> {
        let (size, suspect) = (self.size(), self.rules.features().mover());
        let term = Term::apply("play_line", [self.position_term(state), moves.to_term(size)]);
        let answer = self.session().ask(&Question { term, suspect, timing: Timing::PROMPT, cancel })?;
        answer.term.read(size).map_err(|error: ShapeError| self.rules.recipe.accuse(suspect, error).into())
    }
}
