//! A copy of a rule file that looks for its own loops, through `lib/loops.pl`.

use std::collections::{BTreeMap, BTreeSet};

use super::file::RuleFile;
use super::instrument::{Origin, and, map_goals, number};
use super::lint::goal_arguments;
use crate::syntax::{Kind, Node};

/// With one of these, or a name that starts so, the same goal may go another way the second time.
const EFFECTS: [&str; 23] = [
    "assert",
    "retract",
    "abolish",
    "nb_set",
    "b_set",
    "bb_put",
    "bb_b_put",
    "setarg",
    "gensym",
    "flag",
    "random",
    "maybe",
    "statistics",
    "cputime",
    "realtime",
    "record",
    "time_is_up",
    "successors",
    "wins_at_once",
    "get_time",
    "get_char",
    "get_code",
    "read",
];

fn names(node: &Node) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    node.walk(&mut |node| names.extend(node.compound().map(|(name, _)| name)));
    names
}

fn variables(node: &Node) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    node.walk(&mut |node| names.extend(node.variable().filter(|name| *name != "_")));
    names
}

fn calls_a_variable(goal: &Node) -> bool {
    goal.compound().is_none_or(|(name, arguments)| {
        let inner = goal_arguments(name, arguments.len());
        name == "apply" || inner.iter().any(|&(place, _)| arguments.get(place).is_some_and(calls_a_variable))
    })
}

impl RuleFile {
    pub fn seeking_loops(&self, origin: Origin) -> Self {
        let unsteady = self.unsteady_names();
        // An inference limit ends a loop from outside.
        let may_prove = !self.mentions("call_with_inference_limit");
        let place = |node: &Node| node.apply("-", [origin as usize, node.span.start].map(|part| number(node, part)));
        let frame = |like: &Node| like.like(Kind::Variable("_$frame".into()));
        let enter = |head: &Node, values| head.apply("$clause_entered", [place(head), values, frame(head)]);
        let leave = |head: &Node| head.apply("$clause_left", [frame(head)]);
        let mut copy = self.with_clauses(|predicate, head, body| {
            if body.atom() == Some("true") {
                return [head.clone(), body];
            }
            let given = variables(head);
            let used = variables(&body).into_iter().filter(|name| given.contains(name));
            let used = head.like(Kind::List(used.map(|name| head.like(Kind::Variable(name.into()))).collect(), None));
            let is_steady = may_prove && !unsteady.contains(predicate.name.as_str());
            let values = if is_steady { head.apply("values", [used]) } else { head.apply("unknown", []) };
            let counted = map_goals(&body, &mut |goal, written| {
                let is_idle = may_prove && unsteady.is_empty() && written.atom() == Some("repeat");
                let goal = if is_idle { written.apply("$repeat", [place(head)]) } else { goal };
                and(written.apply("$goal_reached", []), goal)
            });
            [head.clone(), and(enter(head, values), and(counted, leave(head)))]
        });
        // A grammar rule's list is hidden, so it can only be seen to be busy.
        for rule in copy.predicates.values_mut().flatten().filter(|clause| clause.hidden_arguments() > 0) {
            let (head, Some(body)) = (rule.head(), rule.body()) else { continue };
            let entered = and(enter(head, head.apply("unknown", [])), head.apply("$goal_reached", []));
            let body = and(head.apply("{}", [entered]), and(body.clone(), head.apply("{}", [leave(head)])));
            rule.0 = head.apply("-->", [head.clone(), body]);
        }
        copy
    }

    /// The side effects that the file mentions, and its predicates that may come to one.
    fn unsteady_names(&self) -> BTreeSet<&str> {
        let (mut users, mut call_anything) = (BTreeMap::<&str, Vec<&str>>::new(), Vec::new());
        for (predicate, clauses) in &self.predicates {
            let own = predicate.name.as_str();
            for clause in clauses {
                names(&clause.0).into_iter().for_each(|name| users.entry(name).or_default().push(own));
                call_anything.extend(clause.body().is_some_and(calls_a_variable).then_some(own));
            }
        }
        let own: BTreeSet<&str> = self.predicates.keys().map(|own| own.name.as_str()).collect();
        let is_effect = |name: &&str| EFFECTS.iter().any(|effect| name.starts_with(effect)) && !own.contains(name);
        let mut pending: Vec<&str> = users.keys().copied().filter(is_effect).collect();
        if !pending.is_empty() {
            pending.append(&mut call_anything);
        }
        let mut unsteady = BTreeSet::new();
        while let Some(name) = pending.pop() {
            unsteady.insert(name);
            pending.extend(users.remove(name).into_iter().flatten());
        }
        unsteady
    }
}
