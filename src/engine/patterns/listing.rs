//! Running `win/2` backwards where its clauses allow that, and trying the result on forward calls.

use std::collections::HashSet;

use super::trials::{TrialBoard, trials};
use crate::engine::Result;
use crate::engine::session::blame::describe;
use crate::engine::session::{Question, Recipe, Session};
use crate::engine::worker::timing::Timing;
use crate::game::{Board, Cancel, Cell, Layout, Pattern, Side};
use crate::native::{Backwards, Unsupported};
use crate::prolog::{Term, ToTerm};
use crate::rules::lint::impurity;
use crate::rules::{Hook, RuleFile};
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
}

impl From<String> for Declined {
    fn from(why: String) -> Self {
        Self { why, goal: None }
    }
}

type Listed<T> = std::result::Result<T, Declined>;

/// The compiled `win/2` lists them, and Scryer tries a sample.
pub fn list(
    session: &mut Session,
    layout: &Layout,
    note_difference: impl FnOnce(String),
    cancel: &Cancel,
) -> Result<Listed<Vec<Pattern>>> {
    let (patterns, trials) =
        match require_pure(&session.recipe.game).and_then(|()| run_backwards(&session.recipe, layout)) {
            Ok(found) => found,
            Err(declined) => return Ok(Err(declined)),
        };
    let sample = trials.iter().step_by(trials.len() / (SAMPLED_CELLS / layout.size.area()) + 1);
    let (boards, expected): (Vec<_>, Vec<_>) = sample.cloned().unzip();
    Ok(wins(session, &boards, cancel)?.map(|found| {
        if let Some((player, board)) =
            (0..boards.len()).find(|&at| found.get(at) != expected.get(at)).map(|at| &boards[at])
        {
            note_difference(format!("whether {player} has won on the board {board}"));
        }
        patterns
    }))
}

fn require_pure(game: &RuleFile) -> Listed<()> {
    let Some(goal) = impurity(game) else { return Ok(()) };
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
    Err(Declined { goal: Some(goal.clone()), ..why.into() })
}

/// The patterns, and the trials that they have passed.
fn run_backwards(Recipe { toolkit, game, .. }: &Recipe, layout: &Layout) -> Listed<(Vec<Pattern>, Vec<TrialBoard>)> {
    let mut rules = Backwards::new(toolkit, game, layout).map_err(|Unsupported { span, what }| {
        format!("{what} on line {} cannot be compiled", game.source.line_at(span.start).0)
    })?;
    let (mut patterns, mut seen) = (vec![], HashSet::new());
    for winner in Side::BOTH {
        let own = rules.patterns(winner, MAX_PATTERNS);
        let own = own.ok_or("on a board of unbound variables, `win/2` meets an error or does not finish".to_owned())?;
        if own.len() > MAX_PATTERNS {
            return Err(format!("there are more than {MAX_PATTERNS} for one player").into());
        }
        patterns.extend(own.into_iter().filter(|pattern| seen.insert(pattern.clone())));
    }
    let trials = trials(&patterns, layout.size);
    for ((player, board), is_listed) in &trials {
        let has_won = rules.has_won(board, *player);
        if has_won.ok_or_else(|| format!("`win/2` meets an error or does not finish on {board}"))? != *is_listed {
            let (forwards, backwards) = if *is_listed { ("has not", "a") } else { ("has", "no") };
            let why = format!(
                "`win/2` says that {player} {forwards} won on {board}, but run backwards it lists {backwards} pattern there"
            );
            return Err(why.into());
        }
    }
    Ok((patterns, trials))
}

/// Whether each player has won on the board beside it, by Scryer.
pub fn wins(session: &mut Session, trials: &[(Side, Board)], cancel: &Cancel) -> Result<Listed<Vec<bool>>> {
    let (size, mut found) = (session.recipe.size, vec![]);
    // Scryer's reader and its answers slow down with the square of a list's length.
    for batch in trials.chunks(100) {
        let sparse: Vec<_> = batch.iter().map(|(player, board)| (*player, board.taken().collect::<Vec<_>>())).collect();
        let term = Term::apply("wins", [sparse.to_term(size)]);
        let answer = session.try_ask(&Question { term, suspect: Hook::Win, timing: Timing::PROMPT, cancel })?;
        match answer
            .map_err(|fault| describe(&fault))
            .and_then(|term| term.read::<Vec<bool>>(size).map_err(|error| error.to_string()))
        {
            Ok(batch) => found.extend(batch),
            Err(why) => {
                return Ok(Err(format!("on a trial board, `win/2` {why}").into()));
            }
        }
    }
    Ok(Ok(found))
}

/// The question that gives checked patterns to `lib/progress.pl`.
pub fn hand_back(patterns: &[Pattern], Recipe { game, size, .. }: &Recipe) -> Option<Term> {
    let size = *size;
    if game.features.has(Hook::Evaluate) && patterns.len() > MAX_PATTERNS_FOR_ORDERING {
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
