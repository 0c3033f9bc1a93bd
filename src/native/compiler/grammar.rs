//! Grammar rules as plain goals. `prolog/grammar.rs` gives Scryer the same.

use crate::syntax::{Kind, Node};

/// The head and the body of the clause that a grammar rule stands for.
pub fn clause(head: &Node, body: &Node) -> (Node, Node) {
    let mut count = 0;
    let mut fresh = || {
        count += 1;
        head.like(Kind::Variable(format!("$rest{count}")))
    };
    let (from, to) = (fresh(), fresh());
    (with_ends(head, &from, &to), translate(body, &from, &to, &mut fresh))
}

fn with_ends(goal: &Node, from: &Node, to: &Node) -> Node {
    // A variable, a number or a text is left to a predicate that the compiler does not have.
    let (name, own) = goal.compound().unwrap_or(("-->", &[]));
    goal.apply(name, own.iter().chain([from, to]).cloned())
}

/// The goal by which `body` describes the list `from` up to its rest `to`.
pub fn translate(body: &Node, from: &Node, to: &Node, fresh: &mut impl FnMut() -> Node) -> Node {
    let from_is = |list: Node| body.apply("=", [from.clone(), list]);
    let and_no_more = |goal: Node| body.apply(",", [goal, from_is(to.clone())]);
    match (&body.kind, body.compound()) {
        (Kind::List(items, None), _) if items.is_empty() => from_is(to.clone()),
        (Kind::List(items, None), _) => from_is(body.like(Kind::List(items.clone(), Some(Box::new(to.clone()))))),
        (_, Some((name @ ("," | "->" | "*->"), [first, second]))) => {
            let middle = fresh();
            body.apply(name, [translate(first, from, &middle, fresh), translate(second, &middle, to, fresh)])
        }
        (_, Some((";", [one, other]))) => body.apply(";", [one, other].map(|way| translate(way, from, to, fresh))),
        (_, Some(("\\+", [inner]))) => and_no_more(body.apply("\\+", [translate(inner, from, &fresh(), fresh)])),
        (_, Some(("{}", [goal]))) => and_no_more(goal.clone()),
        (_, Some(("!", []))) => and_no_more(body.clone()),
        _ => with_ends(body, from, to),
    }
}
