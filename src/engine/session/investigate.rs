//! Asking again after a fault, to learn which rule is to blame, and whether it loops or is only slow.

use std::time::Duration;

use super::asking::{Answer, Question, Session};
use super::blame;
use super::locate::locate;
use super::suspect::Suspect;
use crate::engine::Result;
use crate::engine::worker::timing::{Fault, SILENCE, Timing, Transcript};
use crate::game::{Board, Cancel};
use crate::prolog::{FromTerm, Term};
use crate::rules::Hook;
use crate::syntax::Finding;

/// How long a question is run again to find the predicate at fault.
const TRACE_TIME: Duration = Duration::from_millis(1200);
/// A traced search is slower, and gets this many times its own time too, up to a second's worth.
const TRACE_SLOWNESS: u32 = 4;
/// A predicate that has been running for this long when the trace ends is the one that loops.
const STUCK: Duration = Duration::from_millis(400);

/// What a traced run has shown.
struct Trace {
    fault: Fault,
    hook: Hook,
    board: Option<Board>,
    suspect: Option<Suspect>,
}

impl Session {
    /// Asks, and on a fault finds the predicate to blame. A rule that takes long gets overtime,
    /// unless it can be shown to loop.
    pub fn ask(&mut self, question: &Question) -> Result<Answer> {
        let file = self.recipe.file_of(question.suspect).source.short_label();
        let fault = match self.answer(question, self.recipe.has_slow_rules.then_some(&file))? {
            Ok(answer) => return Ok(answer),
            Err(fault) => fault,
        };
        let mut trace = self.trace(question, fault)?;
        if trace.fault == Fault::TimedOut && !trace.suspect.as_ref().is_some_and(Suspect::is_proved) {
            let place = trace.suspect.as_ref().map_or(file, Suspect::place);
            match self.answer(question, Some(&place))? {
                Ok(answer) => {
                    self.recipe.has_slow_rules = true;
                    return Ok(answer);
                }
                Err(fault) => trace.fault = fault,
            }
        }
        self.has_given_up |= matches!(trace.fault, Fault::RanOn | Fault::Stopped);
        Err(self.verdict(question, trace)?.into())
    }

    /// Asks a quick question, and blames `suspect` for an answer of the wrong shape.
    pub fn ask_for<T: FromTerm>(&mut self, term: Term, suspect: Hook, cancel: &Cancel) -> Result<T> {
        let answer = self.ask(&Question { term, suspect, timing: Timing::PROMPT, cancel })?;
        answer.term.read(self.recipe.size).map_err(|error| self.recipe.accuse(suspect, error).into())
    }

    /// Where a directive that has not finished spends its time. `term` is the question that runs it.
    pub(crate) fn trace_directive(&self, term: &Term, hook: Hook, cancel: &Cancel) -> Result<Option<Suspect>> {
        let question = Question { term: term.clone(), suspect: hook, timing: Timing::PROMPT, cancel };
        let heard = self.run_traced(&question)?.map(|(_, heard)| heard);
        Ok(heard
            .and_then(|heard| Suspect::proved(&self.recipe, &heard).or_else(|| Suspect::busy(&self.recipe, &heard))))
    }

    fn answer(&mut self, question: &Question, overtime: Option<&str>) -> Result<std::result::Result<Answer, Fault>> {
        let mut heard = Transcript::default();
        let result = self.attempt_with(question, overtime, &mut heard);
        // What a rule has written before its time ran out, it will write again.
        if !matches!(result, Ok(Err(Fault::TimedOut))) || self.recipe.has_slow_rules {
            self.keep_output(&heard.output);
        }
        Ok(result?.map(|term| Answer { term, positions: heard.positions }))
    }

    /// `None` if the traced copy does not load, which says nothing about the question.
    fn run_traced(&self, question: &Question) -> Result<Option<(Option<Fault>, Transcript)>> {
        let searching = question.timing.stop_after.unwrap_or_default().min(Duration::from_secs(1));
        let time = TRACE_TIME + TRACE_SLOWNESS * searching;
        let timing = Timing { stop_after: None, patience: time, give_up_after: Some(time) };
        let mut heard = Transcript::default();
        match Session::tracing(&self.recipe, &question.term)
            .attempt(&Question { timing, ..question.clone() }, &mut heard)
        {
            Ok(result) => Ok(Some((result.err(), heard))),
            Err(crate::engine::Error::Rules(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn trace(&self, question: &Question, fault: Fault) -> Result<Trace> {
        let (again, heard) = self.run_traced(question)?.unwrap_or_default();
        let proved = Suspect::proved(&self.recipe, &heard).filter(|_| blame::is_unfinished(&fault));
        let busy = Suspect::busy(&self.recipe, &heard);
        let (fault, note, suspect) = match again {
            _ if proved.is_some() => (fault, heard.note.0, proved),
            Some(Fault::TimedOut) if heard.note.1 > STUCK => (fault, heard.note.0, busy),
            // A search calls the rules all the time, so that their share of it tells nothing.
            Some(Fault::TimedOut) | None if question.suspect.is_cpu() => (fault, String::new(), None),
            Some(Fault::TimedOut) | None => (fault, heard.slowest_note.0, None),
            // Tracing takes memory of its own.
            Some(traced) if blame::is_unfinished(&traced) => (fault, heard.note.0, busy),
            Some(traced) => (traced, heard.note.0, None),
        };
        let (hook, board) = blame::culprit(&self.recipe, question.suspect, &note);
        if let (Fault::TimedOut, Some(("judge", [position, ..]))) = (&fault, question.term.parts())
            && hook == self.recipe.game.features.mover()
            && !suspect.as_ref().is_some_and(Suspect::is_proved)
        {
            let timing = Timing { give_up_after: Some(4 * SILENCE), ..Timing::PROMPT };
            let counting =
                Question { term: Term::apply("count_moves", [position.clone()]), timing, ..question.clone() };
            if let Err(too_many @ Fault::Threw(_)) = Session::new(self.recipe.clone()).try_ask(&counting)? {
                return Ok(Trace { fault: too_many, hook, board: None, suspect: None });
            }
        }
        Ok(Trace { fault, hook, board, suspect })
    }

    fn verdict(&self, question: &Question, Trace { fault, hook, board, suspect }: Trace) -> Result<Finding> {
        if let Some(suspect) = suspect.filter(|_| blame::is_unfinished(&fault)) {
            return Ok(suspect.explain(&format!("`{hook}`"), &fault, board));
        }
        let goal = if blame::is_from_a_goal(&fault) { locate(&self.recipe, hook, question)? } else { None };
        Ok(blame::explain(&self.recipe, hook, &fault, board, goal))
    }
}
