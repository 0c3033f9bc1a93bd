//! A copy of a rule file that looks for its own loops, through `lib/loops.pl`.

use std::collections::BTreeSet;

use super::file::RuleFile;
use super::instrument::{Origin, and, map_goals, number};
use super::lint::goal_arguments;
use crate::syntax::{Kind, Node};

/// With one of these, or a name that starts so, the same goal may go another way the second time.
const EFFECTS: [&str; 20] = [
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
        self.with_clauses(|predicate, head, body| {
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
            let frame = head.like(Kind::Variable("_$frame".into()));
            let entered = head.apply("$clause_entered", [place(head), values, frame.clone()]);
            [head.clone(), and(entered, and(counted, head.apply("$clause_left", [frame])))]
        })
    }

    /// The side effects that the file mentions, and its predicates that may come to one.
    fn unsteady_names(&self) -> BTreeSet<&str> {
        let clauses: Vec<_> = (self.predicates.iter())
            .flat_map(|(predicate, clauses)| clauses.iter().map(move |clause| (predicate.name.as_str(), clause)))
            .map(|(name, clause)| (name, names(&clause.0), clause.body().is_some_and(calls_a_variable)))
            .collect();
        let is_own = |name: &str| self.predicates.keys().any(|own| own.name == name);
        let is_effect = |name: &&str| EFFECTS.iter().any(|effect| name.starts_with(effect)) && !is_own(name);
        let mut unsteady: BTreeSet<&str> =
            clauses.iter().flat_map(|(_, names, _)| names).copied().filter(is_effect).collect();
        loop {
            let known = unsteady.len();
            for (name, mentioned, calls_anything) in &clauses {
                if !mentioned.is_disjoint(&unsteady) || (*calls_anything && known > 0) {
                    unsteady.insert(name);
                }
            }
            if unsteady.len() == known {
                return unsteady;
            }
        }
    }
}
