//! Goals that Scryer would run differently from SWI-Prolog, rewritten as calls into `lib/swi.pl`.
//! Only what stands where a goal does is touched, so data stays as it was written.

use super::term::Term;
use crate::rules::RuleFile;
use crate::rules::lint::goal_arguments;
use crate::syntax::{Kind, Node, Predicate};

/// A predicate, its arity, and what a game calls in its place.
const TWINS: &[(&str, usize, &str)] = &[
    ("nth0", 3, "swi_nth0"),
    ("nth1", 3, "swi_nth1"),
    ("arg", 3, "swi_arg"),
    ("ground", 1, "swi_ground"),
    ("term_variables", 2, "swi_term_variables"),
    ("atom_length", 2, "swi_atom_length"),
    ("atom_chars", 2, "swi_atom_chars"),
    ("atom_codes", 2, "swi_atom_codes"),
    ("atom_concat", 3, "swi_atom_concat"),
    ("sub_atom", 5, "swi_sub_atom"),
    ("bb_get", 2, "swi_bb_get"),
    ("bb_put", 2, "swi_bb_put"),
    ("bb_b_put", 2, "swi_bb_b_put"),
];

/// A function, its arity, and the predicate that computes it.
const FUNCTIONS: &[(&str, usize, &str)] =
    &[("/", 2, "swi_divide"), ("**", 2, "swi_power"), ("integer", 1, "swi_integer")];

/// The names that rewriting may put in place of `name`, for the linker to load.
pub fn stand_ins(name: &str) -> impl Iterator<Item = &'static str> {
    let all = TWINS.iter().chain(FUNCTIONS).chain(&[
        ("format", 2, "swi_goal"),
        ("/", 2, "swi_value"),
        ("**", 2, "swi_value"),
    ]);
    all.filter(move |entry| entry.0 == name).map(|entry| entry.2)
}

fn find(table: &[(&str, usize, &'static str)], name: &str, arity: usize) -> Option<&'static str> {
    table.iter().find(|entry| (entry.0, entry.1) == (name, arity)).map(|entry| entry.2)
}

/// Scryer rewrites every call of `format/2,3`, in any module, into one of its own strict version.
pub fn own_name(name: &str) -> &str {
    if name == "format" { "swi_format" } else { name }
}

/// Whether it has a `/` or a `**` that is data, and not part of an `is/2` or a comparison.
pub fn holds_a_sum(node: &Node) -> bool {
    match (&node.kind, node.compound()) {
        (_, Some(("is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=", [_, _]))) => false,
        (_, Some((">>", [_, body]))) => holds_a_sum(body),
        (_, Some(("/" | "**", [_, _]))) => true,
        (Kind::List(items, _), _) => items.iter().any(holds_a_sum),
        _ => node.arguments().iter().any(holds_a_sum),
    }
}

pub struct Rewriter<'a> {
    file: &'a RuleFile,
    /// The library is written for Scryer.
    is_users: bool,
    /// Whether a goal that is a variable may turn out to be a `format`.
    late_formats: bool,
    /// Whether a variable in arithmetic may turn out to hold a `/` or a `**`.
    pub late_sums: bool,
    fresh: usize,
    /// What `retractall/1` is called on, which SWI-Prolog thereby creates.
    pub emptied: Vec<Predicate>,
}

impl<'a> Rewriter<'a> {
    pub fn new(file: &'a RuleFile, is_users: bool) -> Self {
        let mut late_formats = false;
        for node in file.predicates.values().flatten().map(|clause| &clause.0).chain(&file.goals) {
            node.walk(&mut |node| late_formats |= is_users && matches!(node.compound(), Some(("format", _))));
        }
        let late_sums = is_users && file.predicates.values().flatten().any(|clause| holds_a_sum(&clause.0));
        Self { file, is_users, late_formats, late_sums, fresh: 0, emptied: vec![] }
    }

    pub fn clause(&mut self, clause: &Term) -> Term {
        let named = |head: &Term| head.parts().map_or(head.clone(), |(n, a)| Term::apply(own_name(n), a.to_vec()));
        match clause.parts() {
            Some((":-", [head, body])) => Term::apply(":-", [named(head), self.goal(body, 0)]),
            Some(("-->", [head, body])) => Term::apply("-->", [named(head), self.goal(body, 2)]),
            _ => named(clause),
        }
    }

    /// `goal` will be given `extra` more arguments.
    pub fn goal(&mut self, goal: &Term, extra: usize) -> Term {
        let Some((name, arguments)) = goal.parts() else {
            if self.late_formats && extra == 0 && matches!(goal, Term::Variable(_)) {
                return Term::apply("swi_goal", [goal.clone()]);
            }
            return goal.clone();
        };
        let both = |a, b| Term::apply(",", [a, b]);
        let arity = arguments.len() + extra;
        match (name, arguments) {
            // Scryer has no soft cut. This form runs the condition again only if it has no answer.
            (";", [left, otherwise]) if let Some(("*->", [condition, _])) = left.parts() => {
                let failed = Term::apply("\\+", [self.goal(condition, extra)]);
                Term::apply(";", [self.goal(left, extra), both(failed, self.goal(otherwise, extra))])
            }
            ("*->", [condition, then]) => {
                both(Term::apply("call", [self.goal(condition, extra)]), self.goal(then, extra))
            }
            ("," | ";" | "->", [a, b]) => Term::apply(name, [self.goal(a, extra), self.goal(b, extra)]),
            ("\\+", [inner]) => Term::apply(name, [self.goal(inner, extra)]),
            ("{}", [inner]) if extra == 2 => Term::apply(name, [self.goal(inner, 0)]),
            (">>", [parameters, body]) => {
                let list = parameters.parts().and_then(|(_, parts)| parts.last()).unwrap_or(parameters);
                let count = if let Term::List(items) = list { items.len() } else { 0 };
                Term::apply(name, [parameters.clone(), self.goal(body, extra.saturating_sub(count))])
            }
            _ if self.file.defines(&Predicate::new(name, arity)) => Term::apply(own_name(name), arguments.to_vec()),
            ("is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=", [left, right]) if extra == 0 && self.is_users => {
                let mut steps = vec![];
                let left = if name == "is" { left.clone() } else { self.expression(left, &mut steps) };
                let last = Term::apply(name, [left, self.expression(right, &mut steps)]);
                steps.into_iter().rfold(last, |rest, step| both(step, rest))
            }
            ("retractall", [head]) if let Some((name, arguments)) = head.parts() => {
                self.emptied.push(Predicate::new(name, arguments.len()));
                goal.clone()
            }
            // A variable stays bare where the shape of the goal matters, as with `Y^Goal`.
            ("bagof" | "setof" | "aggregate", [_, Term::Variable(_), _]) => goal.clone(),
            _ => {
                let mut arguments = arguments.to_vec();
                for (place, extra) in goal_arguments(name, arity) {
                    if let Some(argument) = arguments.get_mut(place) {
                        *argument = self.goal(argument, extra);
                    }
                }
                if let ("assert" | "asserta" | "assertz", [clause]) = (name, arguments.as_mut_slice())
                    && let Some((":-", [head, body])) = clause.parts()
                    && body.parts().is_some()
                {
                    *clause = Term::apply(":-", [head.clone(), self.goal(body, 0)]);
                }
                // With a written index, Scryer's own is right, and quicker.
                let is_plain = matches!((name, arguments.first()), ("nth0" | "nth1" | "arg", Some(Term::Integer(1..))));
                let twin = find(TWINS, name, arity).filter(|_| self.is_users && !is_plain);
                Term::apply(twin.unwrap_or(own_name(name)), arguments)
            }
        }
    }

    /// Moves the functions that differ out of `term`, into `steps` to be run before it.
    fn expression(&mut self, term: &Term, steps: &mut Vec<Term>) -> Term {
        if self.late_sums && matches!(term, Term::Variable(_)) {
            self.fresh += 1;
            let result = Term::Variable(format!("_R{}", self.fresh));
            steps.push(Term::apply("swi_value", [term.clone(), result.clone()]));
            return result;
        }
        let Term::Compound(name, arguments) = term else { return term.clone() };
        let mut arguments: Vec<Term> = arguments.iter().map(|argument| self.expression(argument, steps)).collect();
        let Some(predicate) = find(FUNCTIONS, name, arguments.len()) else { return Term::apply(name, arguments) };
        self.fresh += 1;
        let result = Term::Variable(format!("_R{}", self.fresh));
        arguments.push(result.clone());
        steps.push(Term::apply(predicate, arguments));
        result
    }
}
