//! Arithmetic as SWI-Prolog has it. The functions that differ become calls into `lib/numbers.pl`.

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
        ("popcount", [_]) => Some("$ones"),
        ("msb", [_]) => Some("$msb"),
        ("lsb", [_]) => Some("$lsb"),
        ("getbit", [_, _]) => Some("$getbit"),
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

/// Whether Scryer may keep it as a big integer. It looks a clause up by the address of one, not by its value.
pub fn is_big(term: &Term) -> bool {
    matches!(term, Term::Integer(number) if number.unsigned_abs() >= 1 << 54)
        || matches!(term, Term::Number(digits) if !digits.contains('.'))
}

/// `result is expression`. A small integer that comes from big ones stays a big one in Scryer, until `floor` is taken.
pub fn assignment(result: &Term, expression: Term, fresh: &mut impl FnMut() -> Term) -> Term {
    let is = |result: &Term, expression| Term::apply("is", [result.clone(), expression]);
    match expression.parts() {
        Some((name, [_, _])) if OF_INTEGERS.contains(&name) => is(result, Term::apply("floor", [expression])),
        _ if may_shrink(&expression) => {
            let value = fresh();
            let test = Term::apply("integer", [value.clone()]);
            let whole = Term::apply("->", [test, is(result, Term::apply("floor", [value.clone()]))]);
            is(&value, expression).and(Term::apply(";", [whole, Term::apply("=", [result.clone(), value])]))
        }
        // Scryer miscompiles `_ is X`.
        None if matches!(expression, Term::Variable(_)) => is(result, Term::apply("+", [expression])),
        _ => is(result, expression),
    }
}

const OF_INTEGERS: [&str; 8] = ["mod", "rem", "//", "div", ">>", "/\\", "xor", "gcd"];

fn may_shrink(expression: &Term) -> bool {
    let is_small = |term: &Term| matches!(term, Term::Integer(number) if *number != 0) && !is_big(term);
    match expression.parts() {
        Some((name, [a, b])) if !["min", "max"].contains(&name) => {
            OF_INTEGERS.contains(&name)
                || name == "rdiv"
                || !(is_small(a) || is_small(b))
                || may_shrink(a)
                || may_shrink(b)
        }
        _ => expression.arguments().iter().any(may_shrink),
    }
}
