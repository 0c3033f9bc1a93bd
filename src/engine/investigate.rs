//! Asking again after a fault, to learn which rule is to blame.

use std::time::Duration;

use super::Result;
use super::blame;
use super::client::{Fault, SILENCE, Timing, Transcript};
use super::locate::locate;
use super::session::{Answer, Question, Session};
use crate::game::Cancel;
use crate::prolog::{FromTerm, Term};
use crate::rules::Hook;
use crate::syntax::Finding;

/// How long a question is run again to find the predicate at fault.
const TRACE_TIME: Duration = Duration::from_millis(1200);
/// A predicate that has been running for this long when the trace ends is the one that loops.
const STUCK: Duration = Duration::from_millis(400);

impl Session {
    /// Asks, and on a fault finds the predicate to blame.
    pub fn ask(&mut self, question: &Question) -> Result<Answer> {
        let mut heard = Transcript::default();
        let result = self.attempt(question, false, &mut heard);
        self.keep_output(&heard.output);
        match result? {
            Ok(term) => Ok(Answer { term, positions: heard.positions }),
            Err(fault) => Err(self.investigate(question, fault)?.into()),
        }
    }

    /// Asks a quick question, and blames `suspect` for an answer of the wrong shape.
    pub fn ask_for<T: FromTerm>(&mut self, term: Term, suspect: Hook, cancel: &Cancel) -> Result<T> {
        let answer = self.ask(&Question { term, suspect, timing: Timing::PROMPT, cancel })?;
        answer.term.read(self.recipe.size).map_err(|error| self.recipe.accuse(suspect, error).into())
    }

    fn investigate(&self, question: &Question, fault: Fault) -> Result<Finding> {
        let timing = Timing { stop_after: None, patience: TRACE_TIME, give_up_after: Some(TRACE_TIME) };
        let (mut heard, mut spare) = (Transcript::default(), Session::new(self.recipe.clone()));
        let again = spare.attempt(&Question { timing, ..question.clone() }, true, &mut heard)?;
        let (fault, note) = match again {
            Err(Fault::Looped) if heard.note.1 > STUCK => (fault, heard.note.0),
            // A search calls the rules all the time, so that their share of it tells nothing.
            Err(Fault::Looped) | Ok(_) if question.suspect.is_cpu() => (fault, String::new()),
            Err(Fault::Looped) | Ok(_) => (fault, heard.slowest_note.0),
            Err(Fault::Crashed(_)) => (fault, heard.note.0),
            Err(traced) => (traced, heard.note.0),
        };
        let (hook, board) = blame::culprit(&self.recipe, question.suspect, &note);
        if let (Fault::Looped, Some(("judge", [position, ..]))) = (&fault, question.term.parts())
            && hook == self.recipe.game.features.mover()
        {
            let timing = Timing { give_up_after: Some(4 * SILENCE), ..Timing::PROMPT };
            let term = Term::apply("count_moves", [position.clone()]);
            if let Err(too_many @ Fault::Threw(_)) = spare.try_ask(&Question { term, timing, ..question.clone() })? {
                return Ok(blame::explain(&self.recipe, hook, &too_many, None, None));
            }
        }
        let goal = if blame::is_from_a_goal(&fault) { locate(&self.recipe, hook, question)? } else { None };
        Ok(blame::explain(&self.recipe, hook, &fault, board, goal))
    }
}
