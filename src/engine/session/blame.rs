//! Faults of a running rule, put into words that name the file, the predicate and the board.

use super::recipe::Recipe;
use crate::engine::worker::timing::{Fault, OVERTIME};
use crate::game::{Board, Move, Size};
use crate::prolog::{ShapeError, Term};
use crate::rules::Hook;
use crate::rules::lint::{rename_help, withheld};
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Predicate, Severity};

/// The hook at fault and its board. `note` is one that `lib/traced.pl` sent, or empty.
pub fn culprit(recipe: &Recipe, suspect: Hook, note: &str) -> (Hook, Option<Board>) {
    let (name, board) = note.split_once(' ').unwrap_or_default();
    let features = &recipe.game.features;
    let traced = features.hooks().find(|hook| hook.to_string() == name);
    // A default is never at fault.
    let usual = if suspect.is_cpu() || features.has(suspect) {
        suspect
    } else {
        features.first_of([Hook::Result, Hook::Stuck]).filter(|_| !features.has(Hook::Win)).unwrap_or(Hook::Win)
    };
    (traced.unwrap_or(usual), Board::parse(recipe.size, board).ok())
}

/// Whether some goal of a file threw it, and not one of the app's own checks.
pub fn is_from_a_goal(fault: &Fault) -> bool {
    let Fault::Threw(ball) = fault else { return false };
    !is_out_of_memory(fault) && !ball.parts().is_some_and(|(name, _)| name.starts_with('$'))
}

/// Whether it may come of a loop.
pub fn is_unfinished(fault: &Fault) -> bool {
    matches!(fault, Fault::TimedOut | Fault::RanOn | Fault::Stopped | Fault::Crashed(_)) || is_out_of_memory(fault)
}

pub fn explain(
    recipe: &Recipe,
    hook: Hook,
    fault: &Fault,
    board: Option<Board>,
    goal: Option<(Predicate, Span)>,
) -> Finding {
    let deed = describe_on(fault, Some(recipe.size));
    let board = board.map(|board| format!(", on the board {board}")).unwrap_or_default();
    let finding = match goal {
        Some((caller, span)) => {
            let file = recipe.file_of(hook);
            let from = if caller == hook.predicate() { String::new() } else { format!(", called from `{hook}`,") };
            let message = format!("`{caller}`{from} {deed} in `{}`{board}", file.source.excerpt(&span));
            file.finding(Severity::Error, &span, message)
        }
        None => recipe.accuse(hook, format!("{deed}{board}")),
    };
    Finding { help: advice(fault).map(String::from).or_else(|| rename_help(recipe.file_of(hook), hook)), ..finding }
}

fn is_out_of_memory(fault: &Fault) -> bool {
    match fault {
        Fault::Crashed(last_words) => last_words.contains("alloc") || last_words.contains("growing the stack"),
        // When its heap is full, Scryer throws what lies at the bottom of it: our own query.
        Fault::Threw(Term::Compound(name, parts)) if name == "findall" => parts
            .get(1)
            .and_then(|goal| goal.fields::<2>(":").ok())
            .is_some_and(|[module, _]| *module == Term::atom("host")),
        Fault::Threw(error) => matches!(formal(error), Some(("resource_error", _))),
        _ => false,
    }
}

pub fn advice(fault: &Fault) -> Option<&'static str> {
    match fault {
        Fault::Stopped => Some("if it should have finished by then, look for a loop"),
        _ if matches!(fault, Fault::TimedOut | Fault::RanOn) || is_out_of_memory(fault) => {
            Some("look for a loop, or a recursion that never reaches its last case")
        }
        Fault::Halted => Some("a rule only succeeds or fails, and the app ends the game: remove `halt`"),
        Fault::Crashed(_) => {
            Some("look for a loop, or a recursion that never reaches its last case, or a very large term")
        }
        Fault::Threw(ball) => match ball.parts()?.0 {
            "$too_many" => Some("split it into several moves of one turn, with `game_again/3`"),
            "$unplayed" => Some("add a clause that plays it, as if it were a move of the player whose turn it is"),
            "$two_boards" => Some("give each its own name, such as put(Cell, Mark)"),
            _ => None,
        },
        _ => None,
    }
}

/// What went wrong, as the rest of a sentence about a predicate.
pub fn describe(fault: &Fault) -> String {
    describe_on(fault, None)
}

fn describe_on(fault: &Fault, size: Option<Size>) -> String {
    match fault {
        _ if is_out_of_memory(fault) => "did not finish within its 1 GiB of memory".into(),
        Fault::TimedOut | Fault::Cancelled | Fault::Lost => "did not finish".into(),
        Fault::RanOn => format!("did not finish within {} minutes", OVERTIME.as_secs() / 60),
        Fault::Stopped => "was stopped".into(),
        Fault::Halted => "called `halt`".into(),
        Fault::Crashed(_) => "did not finish, because it crashed Prolog".into(),
        Fault::Escaped => {
            "tried to use a file, the network or another program, which rules are not allowed to do".into()
        }
        Fault::Threw(ball) => match (ball.parts(), size) {
            (Some(("$failed", [])), _) => "failed where it must give an answer".into(),
            (Some(("$gave", [wanted, came])), Some(size))
                if let (true, Err(error)) = (*wanted == Term::atom("board"), came.read::<Board>(size)) =>
            {
                error.to_string()
            }
            (Some(("$gave", [wanted, came])), _) => {
                let expected = match wanted.brief().as_str() {
                    "piece" => "a board of `cross`, `nought`, `empty` and the pieces of `game_piece/3`".into(),
                    "state" => "a state with no variable in it, of at most 2,000 terms and 12 deep,".into(),
                    "weight" => "a weight, which is a whole number from 1 to 1,000,000,".into(),
                    "winner" => "`cross`, `nought` or `draw`".into(),
                    other => format!("a {other}"),
                };
                ShapeError::new(expected, came).to_string()
            }
            (Some(("$too_many", [Term::Integer(count), most])), _) => {
                format!("gives too many moves ({count}); the limit is {most}")
            }
            (Some(("$too_many", [_, most])), _) => {
                format!("gives too many moves, perhaps without end; the limit is {most}")
            }
            (Some(("$unplayed", [outcome])), _) => {
                format!("has no answer for {}, which `game_chance/4` gives as an outcome", outcome.brief())
            }
            (Some(("$two_boards", [played])), size) => {
                let name = size
                    .and_then(|size| played.read::<Move>(size).ok())
                    .map_or_else(|| played.brief(), |played| played.to_string());
                format!("gives the move {name} twice, with different boards or states")
            }
            _ => describe_exception(ball),
        },
    }
}

fn formal(error: &Term) -> Option<(&str, &[Term])> {
    error.fields::<2>("error").ok()?[0].parts()
}

/// The predicate that was called and does not exist, if that is the fault.
pub fn undefined(fault: &Fault) -> Option<Predicate> {
    let Fault::Threw(ball) = fault else { return None };
    let ("existence_error", [_, name]) = formal(ball)? else { return None };
    Predicate::parse(&name.brief())
}

fn describe_exception(ball: &Term) -> String {
    match formal(ball) {
        Some(("existence_error", [kind, name])) if *kind == Term::atom("procedure") => {
            let why = Predicate::parse(&name.brief().replace('\'', "")).and_then(|wanted| withheld(&wanted));
            format!("called `{}`, which {}", name.brief(), why.map_or("is not defined", |(why, _)| why))
        }
        Some(("instantiation_error", [])) => "used a variable that has no value yet".into(),
        Some(("type_error", [kind, name])) if *kind == Term::atom("evaluable") => {
            format!("used `{}` as a number", name.fields::<2>("/").map_or(name, |[name, _]| name).brief())
        }
        Some(("domain_error", [kind, _])) if *kind == Term::atom("format_string") => {
            "gave `format` an unknown directive, or the wrong number of arguments".into()
        }
        Some(("type_error" | "domain_error", [wanted, came])) => {
            format!("used `{}` where `{}` was expected", came.brief(), wanted.brief())
        }
        Some(("evaluation_error", [why])) if *why == Term::atom("zero_divisor") => "divided by zero".into(),
        Some(("permission_error", [action, _, name])) if *action == Term::atom("modify") => {
            format!("tried to change `{0}`, which needs `:- dynamic {0}.`", name.brief())
        }
        // The rest of an error names Scryer's own predicates, which the file never mentions.
        Some((name, arguments)) => format!("met the error `{}`", Term::apply(name, arguments.to_vec()).brief()),
        None => format!("threw `{}`", ball.brief()),
    }
}
