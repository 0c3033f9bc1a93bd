//! The functions that Scryer computes differently from SWI-Prolog, as calls into `lib/numbers.pl`.

use super::term::Term;
use crate::syntax::{Kind, Node};

pub fn evaluates(name: &str) -> bool {
    ["is", "<", ">", "=<", ">=", "=:=", "=\\="].contains(&name)
}

/// The predicate that computes a function, where Scryer's own may give another value.
fn stand_in(name: &str, arguments: &[Term]) -> Option<&'static str> {
    match (name, arguments) {
        ("^" | ">>", [_, Term::Integer(0..60)]) => None,
        ("/", [_, _]) => Some("$divide"),
        ("**" | "^", [_, _]) => Some("$power"),
        (">>", [_, _]) => Some("$shift_right"),
        ("integer", [_]) => Some("$nearest"),
        _ => None,
    }
}

/// Whether it has a `/` or a `**` that is data, and so may come to be evaluated through a variable.
pub fn holds_a_sum(node: &Node) -> bool {
    match (&node.kind, node.compound()) {
        (_, Some((name, [_, _]))) if evaluates(name) => false,
        (_, Some((">>", [_, body]))) => holds_a_sum(body),
        (_, Some(("/" | "**", [] | [_, _]))) => true,
        (Kind::List(items, tail), _) => items.iter().chain(tail.as_deref()).any(holds_a_sum),
        _ => node.arguments().iter().any(holds_a_sum),
    }
}

/// Moves the functions that differ out of `term`, into `steps` to be run before it.
/// With `late_sums`, any variable may hold one.
pub fn simplified(term: &Term, late_sums: bool, fresh: &mut impl FnMut() -> Term, steps: &mut Vec<Term>) -> Term {
    let (predicate, arguments) = match term {
        Term::Variable(_) if late_sums => ("$value", vec![term.clone()]),
        Term::Compound(name, parts) => {
            let parts: Vec<Term> = parts.iter().map(|part| simplified(part, late_sums, fresh, steps)).collect();
            let Some(predicate) = stand_in(name, &parts) else { return Term::apply(name, parts) };
            (predicate, parts)
        }
        _ => return term.clone(),
    };
    let result = fresh();
    steps.push(Term::apply(predicate, arguments.into_iter().chain([result.clone()])));
    result
}
