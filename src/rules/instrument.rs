//! Copies of a rule file that tell what they do, through `lib/ports.pl` and `lib/watch.pl`.
//! Ordinary play never runs one.

use super::contract::Hook;
use super::file::{Clause, RuleFile};
use super::lint::{goal_arguments, searchers};
use crate::syntax::{Kind, Node, Predicate};

/// `body` with each goal replaced by what `change` makes of it. That is given the goal with its own
/// goals changed, and as it was written.
pub fn map_goals(body: &Node, change: &mut impl FnMut(Node, &Node) -> Node) -> Node {
    let Some((name, arguments)) = body.compound() else { return change(body.clone(), body) };
    let mut arguments = arguments.to_vec();
    // Another variable in one of these would change its answers.
    if !["bagof", "setof", "aggregate", ">>"].contains(&name) {
        for (place, _) in goal_arguments(name, arguments.len()).into_iter().filter(|&(_, extra)| extra == 0) {
            arguments[place] = map_goals(&arguments[place], change);
        }
    }
    let goal = body.apply(name, arguments);
    if [",", ";", "->", "*->", "!", "^"].contains(&name) { goal } else { change(goal, body) }
}

pub(super) fn and(first: Node, second: Node) -> Node {
    first.clone().apply(",", [first, second])
}

pub(super) fn number(like: &Node, number: usize) -> Node {
    like.like(Kind::Number(number.to_string()))
}

/// Which file a place of `lib/ports.pl` is in.
#[derive(Debug, Clone, Copy)]
pub enum Origin {
    Game,
    Cpu,
    Query,
}

fn place(node: &Node, origin: Origin, rank: usize) -> Node {
    node.apply("at", [origin as usize, node.span.start, node.span.end, rank].map(|part| number(node, part)))
}

/// A goal that binds nothing, and fails because something holds.
pub fn is_prohibition(goal: &Node) -> bool {
    matches!(goal.compound(), Some(("\\+" | "not", [_]) | ("forall", [_, _])))
}

pub fn goal_with_ports(body: &Node, origin: Origin) -> Node {
    let mut rank = 0;
    map_goals(body, &mut |goal, written| {
        rank += 1;
        let level = written.like(Kind::Variable(format!("_${rank}")));
        let port = |name| written.apply(name, [place(written, origin, rank), written.clone(), level.clone()]);
        let goal = if is_prohibition(written) {
            let is_waived = written.apply("$is_waived", [place(written, origin, rank)]);
            written.apply(";", [written.apply("->", [is_waived, written.apply("true", [])]), goal])
        } else {
            goal
        };
        and(port("$goal_call"), and(goal, port("$goal_exit")))
    })
}

impl RuleFile {
    /// Leaves grammar rules alone, and the clauses that `retract/1` may look for.
    pub(super) fn with_clauses(&self, mut change: impl FnMut(&Predicate, &Node, Node) -> [Node; 2]) -> Self {
        let mut copy = Self::parse(self.source.clone());
        (copy.dynamic, copy.features) = (self.dynamic.clone(), self.features.clone());
        for (predicate, clauses) in
            copy.predicates.iter_mut().filter(|(predicate, _)| !self.dynamic.contains(predicate))
        {
            for clause in clauses.iter_mut().filter(|clause| clause.hidden_arguments() == 0) {
                let body = clause.body().cloned().unwrap_or_else(|| clause.0.apply("true", []));
                clause.0 = clause.0.apply(":-", change(predicate, clause.head(), body));
            }
        }
        copy
    }

    pub fn with_ports(&self, origin: Origin) -> Self {
        self.with_clauses(|_, head, body| {
            // So that the head and the goals can be shown with what each `_` stood for.
            let mut count = 0;
            let (head, body) = (named_blanks(head, &mut count), named_blanks(&body, &mut count));
            let matched = head.apply("$clause_used", [place(&head, origin, 0), head.clone()]);
            [head, if body.atom() == Some("true") { matched } else { and(matched, goal_with_ports(&body, origin)) }]
        })
    }

    /// A CPU that tells of the first `most` positions that it searches, and then gives up.
    pub fn watched(&self, most: usize) -> Self {
        let (searchers, entry) = (searchers(self), Hook::BestMove.predicate());
        let mut copy = self.with_clauses(|_, head, body| [head.clone(), map_goals(&body, &mut marked)]);
        for predicate in searchers.iter().filter(|searcher| **searcher != entry) {
            let named =
                |starts: &[&str]| (0..predicate.arity).rfind(|&place| self.calls_argument(predicate, place, starts));
            let bounds = [named(&["depth"]), named(&["alpha"]), named(&["beta"])];
            let score = named(&["score", "value", "best"]).or(predicate.arity.checked_sub(1));
            copy.wrap(predicate, |goal| {
                let argument = |place: Option<usize>| {
                    place.map_or(goal.apply("none", []), |place| goal.arguments()[place].clone())
                };
                let (all, parent) = (Kind::List(goal.arguments().to_vec(), None), Kind::Variable("Parent".into()));
                let given = [goal.like(all)].into_iter().chain(bounds.map(argument)).chain([goal.like(parent.clone())]);
                and(
                    goal.apply("$enter", given),
                    and(goal.clone(), goal.apply("$leave", [goal.like(parent), argument(score)])),
                )
            });
        }
        copy.wrap(&entry, |goal| {
            and(goal.apply("$watch", [goal.arguments()[0].clone(), number(goal, most)]), goal.clone())
        });
        copy
    }

    /// Whether a clause has a variable in that place whose name starts so.
    fn calls_argument(&self, predicate: &Predicate, place: usize, starts: &[&str]) -> bool {
        let mut names =
            self.predicates[predicate].iter().filter_map(|clause| clause.head().arguments().get(place)?.variable());
        names.any(|name| starts.iter().any(|start| name.trim_start_matches('_').to_lowercase().starts_with(start)))
    }

    /// Renames a predicate, and gives it one clause whose body is what `around` makes of a call of that.
    fn wrap(&mut self, predicate: &Predicate, around: impl FnOnce(&Node) -> Node) {
        let is_plain = |clauses: &&Vec<Clause>| {
            !self.dynamic.contains(predicate) && clauses.iter().all(|clause| clause.hidden_arguments() == 0)
        };
        let Some(clauses) = self.predicates.get(predicate).filter(is_plain) else { return };
        let (inner, like) =
            (Predicate::new(&format!("$watched {}", predicate.name), predicate.arity), clauses[0].head());
        let rename = |clause: &Clause| {
            let head = like.apply(&inner.name, clause.head().arguments().to_vec());
            Clause(like.apply(":-", [head].into_iter().chain(clause.body().cloned())))
        };
        let arguments = || (0..predicate.arity).map(|place| like.like(Kind::Variable(format!("A{place}"))));
        let outer =
            like.apply(":-", [like.apply(&predicate.name, arguments()), around(&like.apply(&inner.name, arguments()))]);
        let renamed = clauses.iter().map(rename).collect();
        self.predicates.extend([(inner, renamed), (predicate.clone(), vec![Clause(outer)])]);
    }
}

fn named_blanks(node: &Node, count: &mut usize) -> Node {
    let mut all = |nodes: &[Node]| nodes.iter().map(|node| named_blanks(node, count)).collect::<Vec<_>>();
    node.like(match &node.kind {
        Kind::Compound(name, arguments) => Kind::Compound(name.clone(), all(arguments)),
        Kind::List(items, tail) => {
            Kind::List(all(items), tail.as_ref().map(|tail| Box::new(named_blanks(tail, count))))
        }
        Kind::Variable(name) if name == "_" => {
            *count += 1;
            Kind::Variable(format!("_#{count}"))
        }
        other => other.clone(),
    })
}

/// The goals that tell why a search went no further at a position, or that a pass has ended.
fn marked(goal: Node, written: &Node) -> Node {
    let what = match written.compound() {
        Some(("result" | "win", [_, _])) => "over",
        Some(("guess", [_, _]) | ("evaluate", [_, _, _])) => "guessed",
        Some(("wins_at_once", [_])) => "wins",
        Some(("position_key", [_, _])) => "recalled",
        Some(("report_depth", [_])) => "passed",
        _ => return goal,
    };
    and(goal, written.apply("$mark", [written.apply(what, [])]))
}
