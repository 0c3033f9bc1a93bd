//! Running `win/2` backwards where its clauses allow that, and trying the result on forward calls.

mod trials;

use std::collections::HashSet;

use self::trials::Trial;
use super::Result;
use super::blame::describe;
use super::client::{Fault, Timing};
use super::recipe::Recipe;
use super::session::{Question, Session};
use crate::game::{Board, Cancel, Cell, Layout, Pattern, Side, Size};
use crate::native::Backwards;
use crate::prolog::{FromTerm, ShapeError, Term, ToTerm};
use crate::rules::Hook;
use crate::rules::lint::impurity;
use crate::syntax::{Node, Predicate};

/// For each player.
const MAX_PATTERNS: usize = 10_000;
/// A game with its own `evaluate/3` uses its patterns only to order moves, which is not worth more.
const MAX_PATTERNS_FOR_ORDERING: usize = 5000;

/// Scryer tries a compiled list on as many boards as have this many cells together.
const SAMPLED_CELLS: usize = 8000;

/// Why the rules could not be run that way. It is no error: the game plays without patterns.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{why}")]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Declined {
    pub why: String,
    /// The goal that is the cause.
    #[cfg_attr(web, serde(skip))]
    pub goal: Option<Node>,
    /// A faster machine might have listed them.
    pub took_too_long: bool,
}

impl From<String> for Declined {
    fn from(why: String) -> Self {
        Self { why, goal: None, took_too_long: false }
    }
}

enum Condition {
    Need(Cell, Side),
    Ban(Cell, Side),
}

impl FromTerm for Condition {
    fn from_term(term: &Term, size: Size) -> std::result::Result<Self, ShapeError> {
        match term.parts() {
            Some(("need", [cell, player])) => Ok(Self::Need(cell.read(size)?, player.read(size)?)),
            Some(("ban", [cell, player])) => Ok(Self::Ban(cell.read(size)?, player.read(size)?)),
            _ => Err(ShapeError::new("need(Cell, Mark) or ban(Cell, Mark)", term)),
        }
    }
}

pub fn list(
    session: &mut Session,
    layout: &Layout,
    note_difference: impl FnOnce(String),
    cancel: &Cancel,
) -> Result<std::result::Result<Vec<Pattern>, Declined>> {
    let game = &session.recipe.game;
    if let Some(goal) = impurity(game) {
        let name = match goal.compound() {
            Some(("!", [])) => "the cut".into(),
            Some(("->" | "*->", _)) => "the if-then-else".into(),
            _ => Predicate::of(goal, 0).map_or_else(|| "the call".into(), |predicate| format!("`{predicate}`")),
        };
        let deed = if game.features.has_memory {
            "depends on more than the position"
        } else {
            "needs to know what the cells hold"
        };
        let why = format!("{name} on line {} {deed}", game.source.line_at(goal.span.start).0);
        return Ok(Err(Declined { goal: Some(goal.clone()), ..why.into() }));
    }
    let size = session.recipe.size;
    // Scryer is the slower, and is left the rules that do not compile, and those that need its words for a fault.
    if let Some((patterns, trials)) = list_natively(&session.recipe, layout) {
        let sample = trials.iter().step_by(trials.len() / (SAMPLED_CELLS / size.area()) + 1).cloned();
        if let Ok(found) = disagreement(session, sample.collect(), cancel)? {
            if let Some(((player, board), _)) = found {
                note_difference(format!("whether {player} has won on the board {board}"));
            }
            return Ok(Ok(patterns));
        }
    }
    let question =
        |winner: Side| Term::apply("list_patterns", [winner.to_term(size), Term::Integer(MAX_PATTERNS as i64 + 1)]);
    let lists = match ask_all::<Vec<Vec<Condition>>>(session, Side::BOTH.map(question).into(), cancel)? {
        Ok(lists) if lists.iter().any(|listed| listed.len() > MAX_PATTERNS) => {
            return Ok(Err(format!("there are more than {MAX_PATTERNS} for one player").into()));
        }
        Ok(lists) => Side::BOTH.into_iter().zip(lists),
        Err(why) => return Ok(Err(Declined { why: format!("on a board of unbound variables, {why}"), ..why })),
    };
    let patterns = distinct(
        lists.flat_map(|(winner, listed)| listed.into_iter().filter_map(move |conditions| pattern(winner, conditions))),
    );
    Ok(disagreement(session, trials::trials(&patterns, size), cancel)?.and_then(|found| {
        let Some(((player, board), is_listed)) = found else { return Ok(patterns) };
        let (forwards, backwards) = if is_listed { ("has not", "a") } else { ("has", "no") };
        Err(format!(
            "`win/2` says that {player} {forwards} won on {board}, but run backwards it lists {backwards} pattern there"
        )
        .into())
    }))
}

/// The patterns, and the trials that they have passed.
fn list_natively(recipe: &Recipe, layout: &Layout) -> Option<(Vec<Pattern>, Vec<Trial>)> {
    let mut rules = Backwards::new(&recipe.toolkit, &recipe.game, layout)?;
    let [x, o] = Side::BOTH.map(|winner| rules.patterns(winner, MAX_PATTERNS));
    let patterns = distinct(x?.into_iter().chain(o?));
    let trials = trials::trials(&patterns, layout.size);
    trials
        .iter()
        .all(|((side, board), has_won)| rules.has_won(board, *side) == Some(*has_won))
        .then_some((patterns, trials))
}

fn distinct(patterns: impl Iterator<Item = Pattern>) -> Vec<Pattern> {
    let mut seen = HashSet::new();
    patterns.filter(|pattern| seen.insert(pattern.clone())).collect()
}

/// The first trial on which Scryer does not say what the patterns do.
fn disagreement(
    session: &mut Session,
    trials: Vec<Trial>,
    cancel: &Cancel,
) -> Result<std::result::Result<Option<Trial>, Declined>> {
    let boards: Vec<_> = trials.iter().map(|(asked, _)| asked.clone()).collect();
    Ok(match wins(session, &boards, cancel)? {
        Ok(found) => {
            Ok((0..).zip(trials).find(|(place, trial)| found.get(*place) != Some(&trial.1)).map(|found| found.1))
        }
        Err(why) => Err(Declined { why: format!("on a trial board, {why}"), ..why }),
    })
}

fn pattern(winner: Side, conditions: Vec<Condition>) -> Option<Pattern> {
    let (mut needs, mut bans) = (vec![], vec![]);
    for condition in conditions {
        match condition {
            Condition::Need(cell, player) => needs.push((cell, player)),
            Condition::Ban(cell, player) => bans.push((cell, player)),
        }
    }
    Pattern::new(winner, needs, bans)
}

/// Whether each player has won on the board beside it.
pub fn wins(
    session: &mut Session,
    trials: &[(Side, Board)],
    cancel: &Cancel,
) -> Result<std::result::Result<Vec<bool>, Declined>> {
    let size = session.recipe.size;
    let question = |batch: &[(Side, Board)]| {
        let sparse: Vec<_> = batch.iter().map(|(player, board)| (*player, board.taken().collect::<Vec<_>>())).collect();
        Term::apply("wins", [sparse.to_term(size)])
    };
    // Scryer's reader and its answers slow down with the square of a list's length.
    let questions = trials.chunks(100).map(question).collect();
    Ok(ask_all::<Vec<bool>>(session, questions, cancel)?.map(|batches| batches.concat()))
}

/// Stops at the first question that is declined.
fn ask_all<T: FromTerm>(
    session: &mut Session,
    questions: Vec<Term>,
    cancel: &Cancel,
) -> Result<std::result::Result<Vec<T>, Declined>> {
    questions.into_iter().map(|question| ask(session, question, cancel)).collect()
}

fn ask<T: FromTerm>(session: &mut Session, term: Term, cancel: &Cancel) -> Result<std::result::Result<T, Declined>> {
    let question = Question { term, suspect: Hook::Win, timing: Timing::PROMPT, cancel };
    Ok(match session.try_ask(&question)? {
        Ok(answer) => answer.read(session.recipe.size).map_err(|error| format!("`win/2` {error}").into()),
        Err(Fault::Threw(ball)) if ball == Term::atom("$endless") => Err("`win/2` does not finish".to_owned().into()),
        Err(Fault::Threw(ball)) if ball == Term::atom("$not_dif") => {
            Err("`win/2` leaves a constraint other than `dif/2`".to_owned().into())
        }
        Err(fault) => {
            Err(Declined { took_too_long: fault == Fault::TimedOut, ..format!("`win/2` {}", describe(&fault)).into() })
        }
    })
}

/// The question that gives checked patterns to `lib/progress.pl`.
pub fn hand_back(patterns: &[Pattern], size: Size, has_own_evaluation: bool) -> Option<Term> {
    if has_own_evaluation && patterns.len() > MAX_PATTERNS_FOR_ORDERING {
        return None;
    }
    let places = |list: &[(Cell, Side)]| {
        let at = |(cell, player): &(Cell, Side)| {
            let [row, column] = [size.rows() - cell.row, cell.column + 1].map(|number| Term::Integer(number.into()));
            Term::apply("at", [row, column, player.to_term(size)])
        };
        Term::List(list.iter().map(at).collect())
    };
    let way = |pattern: &Pattern| {
        Term::apply("way", [pattern.winner.to_term(size), places(&pattern.needs), places(&pattern.bans)])
    };
    Some(Term::apply("use_ways", [Term::List(patterns.iter().map(way).collect())]))
}
