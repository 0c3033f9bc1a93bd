//! Faults of a running rule, put into words that name the file, the predicate and the board.

use super::client::Fault;
use super::recipe::Recipe;
use crate::game::{Board, Size};
use crate::prolog::{ShapeError, Term};
use crate::rules::Hook;
use crate::syntax::{Finding, Predicate, Severity};

/// `note` is the last that `lib/traced.pl` sent: a predicate and a board, or nothing.
pub fn explain(recipe: &Recipe, suspect: Hook, fault: &Fault, note: Option<&str>) -> Finding {
    let deed = describe_on(fault, Some(recipe.size));
    let traced =
        note.and_then(|note| note.split_once(' ')).and_then(|(name, board)| Some((Predicate::parse(name)?, board)));
    let finding = match traced {
        Some((predicate, board)) => {
            let board =
                Board::parse(recipe.size, board).map(|board| format!(", on the board {board}")).unwrap_or_default();
            recipe.game.finding_about(Severity::Error, &predicate, format!("`{predicate}` {deed}{board}"))
        }
        None => recipe.accuse(suspect, deed),
    };
    Finding { help: advice(fault).map(String::from), ..finding }
}

fn is_out_of_memory(fault: &Fault) -> bool {
    match fault {
        Fault::Crashed(last_words) => last_words.contains("alloc"),
        // When its heap is full, Scryer throws what lies at the bottom of it: our own query.
        Fault::Threw(Term::Compound(name, parts)) if name == "findall" => parts
            .get(1)
            .and_then(|goal| goal.fields::<2>(":").ok())
            .is_some_and(|[module, _]| *module == Term::atom("host")),
        Fault::Threw(error) => matches!(formal(error), Some(("resource_error", _))),
        _ => false,
    }
}

fn advice(fault: &Fault) -> Option<&'static str> {
    match fault {
        _ if *fault == Fault::Looped || is_out_of_memory(fault) => {
            Some("look for a loop, or a recursion that never reaches its last case")
        }
        Fault::Halted => Some("a rule only succeeds or fails, and the app ends the game: remove `halt`"),
        Fault::Crashed(_) => Some("lists of one-letter atoms and very large terms can crash Scryer Prolog"),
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
        Fault::Looped | Fault::Cancelled => "did not finish".into(),
        Fault::Halted => "called `halt`".into(),
        Fault::Crashed(_) => "did not finish, because it crashed Prolog".into(),
        Fault::Escaped => {
            "tried to use a file, the network or another program, which rules are not allowed to do".into()
        }
        Fault::Threw(ball) => match (ball.parts(), size) {
            (Some(("$failed", [])), _) => "failed where it must give an answer".into(),
            (Some(("$gave", [came, wanted])), Some(size))
                if let (true, Err(error)) = (*wanted == Term::atom("board"), came.read::<Board>(size)) =>
            {
                error.to_string()
            }
            (Some(("$gave", [came, wanted])), _) => ShapeError::new(format!("a {wanted}"), came).to_string(),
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
    let context = match ball.fields::<2>("error") {
        Ok([_, context]) if context.fields::<2>("/").is_ok() => format!(" in `{}`", context.brief()),
        _ => String::new(),
    };
    match formal(ball) {
        Some(("existence_error", [kind, name])) if *kind == Term::atom("procedure") => {
            format!("called `{}`, which is not defined", name.brief())
        }
        Some(("instantiation_error", [])) => format!("used a variable that has no value yet{context}"),
        Some(("type_error", [kind, name])) if *kind == Term::atom("evaluable") => {
            format!("used `{}` as a number{context}", name.fields::<2>("/").map_or(name, |[name, _]| name).brief())
        }
        Some(("domain_error", [kind, _])) if *kind == Term::atom("format_string") => {
            "gave `format` an unknown directive, or the wrong number of arguments".into()
        }
        Some(("type_error" | "domain_error", [wanted, came])) => {
            format!("used `{}` where `{}` was expected{context}", came.brief(), wanted.brief())
        }
        Some(("evaluation_error", [why])) if *why == Term::atom("zero_divisor") => "divided by zero".into(),
        Some(("permission_error", [action, _, name])) if *action == Term::atom("modify") => {
            format!("tried to change `{0}`, which needs `:- dynamic {0}.`", name.brief())
        }
        _ => format!("threw `{}`", ball.brief()),
    }
}
