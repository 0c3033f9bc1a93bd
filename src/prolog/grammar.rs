//! Grammar rules as plain clauses, so that their goals can be checked like any others.

use super::term::Term;

/// The goal by which `body` describes the list `from` up to its rest `to`.
pub fn translate(body: &Term, from: &Term, to: &Term, fresh: &mut impl FnMut() -> Term) -> Term {
    let same = |a: &Term, b: &Term| Term::apply("=", [a.clone(), b.clone()]);
    let terminals = |items: Vec<Term>| match items.is_empty() {
        true => same(from, to),
        false => same(from, &Term::OpenList(items, Box::new(to.clone()))),
    };
    match (body, body.parts()) {
        (Term::List(items), _) => terminals(items.clone()),
        (Term::Text(text), _) => terminals(Term::codes(text)),
        (_, Some((name @ ("," | "->" | "*->"), [first, second]))) => {
            let middle = fresh();
            Term::apply(name, [translate(first, from, &middle, fresh), translate(second, &middle, to, fresh)])
        }
        (_, Some((";", [one, other]))) => Term::apply(";", [one, other].map(|way| translate(way, from, to, fresh))),
        (_, Some(("\\+", [inner]))) => {
            Term::apply("\\+", [translate(inner, from, &fresh(), fresh)]).and(same(from, to))
        }
        (_, Some(("{}", [goal]))) => goal.clone().and(same(from, to)),
        (_, Some(("!", []))) => body.clone().and(same(from, to)),
        (_, Some((":", [module, inner]))) => Term::apply(":", [module.clone(), translate(inner, from, to, fresh)]),
        (_, Some(_)) => body.with([from.clone(), to.clone()]),
        (_, None) => Term::apply("phrase", [body.clone(), from.clone(), to.clone()]),
    }
}
