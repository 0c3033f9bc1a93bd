//! Finding the goal that threw an error, by running a copy of the file that notes each goal it reaches.

use std::sync::Arc;

use super::asking::{Question, Session};
use super::recipe::Recipe;
use crate::engine::Result;
use crate::engine::worker::timing::{SILENCE, Timing};
use crate::prolog::Term;
use crate::rules::lint::goals_with_callers;
use crate::rules::{Hook, RuleFile};
use crate::syntax::lexer::Span;
use crate::syntax::{Predicate, Source};

/// The predicate that holds the goal, and the goal's place in the file of `hook`.
pub fn locate(recipe: &Recipe, hook: Hook, question: &Question) -> Result<Option<(Predicate, Span)>> {
    let file = recipe.file_of(hook);
    let mut goals = goals_with_callers(file);
    let mut insertions = Vec::new();
    for (number, (_, goal)) in goals.iter().enumerate() {
        insertions.extend([(goal.start, format!(" ('$note_goal'({number}), ")), (goal.end, ")".into())]);
    }
    insertions.sort_by_key(|(at, _)| *at);
    let (mut text, mut copied) = (String::new(), 0);
    for (at, insertion) in insertions {
        text.extend([&file.source.text[std::mem::replace(&mut copied, at)..at], &insertion]);
    }
    let noting = Arc::new(RuleFile::parse(Source::new(&file.source.name, None, text + &file.source.text[copied..])));
    let mut recipe = recipe.clone();
    match &mut recipe.cpu {
        Some(cpu) if hook.is_cpu() => *cpu = noting,
        _ => recipe.game = noting,
    }
    let timing = Timing { give_up_after: Some(SILENCE), ..Timing::PROMPT };
    let term = Term::apply("goal_that_throws", [question.term.clone()]);
    match Session::new(recipe).try_ask(&Question { term, timing, ..question.clone() }) {
        Ok(Ok(Term::Integer(number))) if (number as usize) < goals.len() => {
            Ok(Some(goals.swap_remove(number as usize)))
        }
        Err(crate::engine::Error::Cancelled) => Err(crate::engine::Error::Cancelled),
        _ => Ok(None),
    }
}
