//! Goals that are passed to other goals. Each becomes a procedure of its own.

use std::collections::{BTreeSet, HashMap};

use super::procedures::{Compilation, Compiler, Frame, apply, list, uses, variable};
use crate::native::vm::bytecode::Procedure;
use crate::native::vm::term::Functor;
use crate::rules::lint::goal_arguments;
use crate::syntax::Node;

/// A new procedure's one clause, and the first arguments that it is called with.
struct Lifted {
    given: Vec<Node>,
    head: Vec<Node>,
    body: Node,
}

impl Compiler<'_> {
    /// Gives the term that calls `goal`, once `extra` arguments are added.
    pub(super) fn closure(&mut self, goal: &Node, extra: usize, scope: &Frame) -> Compilation<Node> {
        let Some((name, own)) = goal.compound() else { return Ok(goal.clone()) };
        let shared = shared_variables(goal, scope);
        let added: Vec<Node> = (0..extra).map(|place| variable(format!("$extra{place}"), goal)).collect();
        let lifted = match (name, own) {
            (">>", [parameters, body]) => lift_lambda(parameters, body, &shared, added),
            // The caller may look at the variables of a whole goal, or at `_` as one variable for all items.
            _ if extra == 0 => {
                let all = variables(uses([goal]).into_keys(), goal);
                Some(Lifted { given: all.clone(), head: all, body: goal.clone() })
            }
            _ => lift_partial_call(goal, name, &shared, added),
        };
        let Lifted { given, head, body } = lifted.ok_or_else(|| scope.origin.clone())?;
        let (name, arity) = (format!("$closure{}", self.program.procedures.len()), head.len());
        let new = Procedure { is_remembered: scope.unit == self.game() && extra > 0, ..Procedure::default() };
        let procedure = self.add(new, scope.unit, &scope.origin, vec![(apply(&name, head, goal), Some(body))]);
        self.program.callable.insert(Functor { name: self.program.atoms.add(&name), arity }, procedure);
        Ok(apply(&name, given, goal))
    }

    /// A procedure and its arguments for a condition that goes through a list, so that it can have one graph
    /// wherever it stands.
    pub(super) fn lift_loop(&mut self, goal: &Node, scope: &Frame) -> Option<(usize, Vec<Node>)> {
        let (",", [first, _]) = goal.compound().filter(|_| scope.unit == self.game())? else { return None };
        matches!(first.compound(), Some(("member", [_, list])) if list.variable().is_some()).then_some(())?;
        let given = variables(shared_variables(goal, scope), goal);
        let clauses = vec![(apply("$loop", given.clone(), goal), Some(goal.clone()))];
        Some((self.add(Procedure::default(), scope.unit, &scope.origin, clauses), given))
    }
}

/// In the order of their names.
fn variables(names: impl IntoIterator<Item = String>, like: &Node) -> Vec<Node> {
    BTreeSet::from_iter(names).into_iter().map(|name| variable(name, like)).collect()
}

/// Those that the rest of the clause mentions too, and those that a lambda declares free.
fn shared_variables(goal: &Node, scope: &Frame) -> BTreeSet<String> {
    let mut free = HashMap::new();
    goal.walk(&mut |node| {
        if let Some((">>", [parameters, _])) = node.compound()
            && let Some(("/", [kept, _])) = parameters.compound()
        {
            free.extend(uses([kept]));
        }
    });
    let is_shared = |(name, count): &(String, usize)| free.contains_key(name) || scope.uses.get(name) != Some(count);
    uses([goal]).into_iter().filter(is_shared).map(|(name, _)| name).collect()
}

/// Each call works on a copy of the variables that are not declared free.
fn lift_lambda(parameters: &Node, body: &Node, shared: &BTreeSet<String>, added: Vec<Node>) -> Option<Lifted> {
    let (kept, parameters) = match parameters.compound() {
        Some(("/", [kept, parameters])) => (uses([kept]), parameters),
        _ => (HashMap::new(), parameters),
    };
    let parameters = parameters.items().filter(|items| items.len() <= added.len())?;
    let outer =
        |name: &String| variable(if kept.contains_key(name) { name.clone() } else { format!("$outer{name}") }, body);
    let copied = || shared.iter().filter(|name| !kept.contains_key(*name));
    let copy =
        apply("copy_term", [list(copied().map(outer), body), list(variables(copied().cloned(), body), body)], body);
    let (bound, passed) = added.split_at(parameters.len());
    let bind = apply("=", [list(bound.to_vec(), body), list(parameters.to_vec(), body)], body);
    let call = apply("call", [body].into_iter().chain(passed).cloned(), body);
    Some(Lifted {
        given: variables(shared.clone(), body),
        head: shared.iter().map(outer).chain(added).collect(),
        body: apply(",", [copy, apply(",", [bind, call], body)], body),
    })
}

/// Its arguments are passed on, except those that are goals themselves.
fn lift_partial_call(goal: &Node, name: &str, shared: &BTreeSet<String>, added: Vec<Node>) -> Option<Lifted> {
    let (mut arguments, mut given, mut head) = (goal.arguments().to_vec(), vec![], vec![]);
    let goals = goal_arguments(name, arguments.len() + added.len());
    for (place, argument) in arguments.iter_mut().enumerate() {
        if goals.iter().any(|&(own, _)| own == place) && argument.compound().is_some() {
            // Only a lambda gets new variables at each call.
            let (is_lambda, mut has_blank) = (matches!(argument.compound(), Some((">>", _))), false);
            argument.walk(&mut |node| has_blank |= node.variable() == Some("_"));
            (is_lambda || !has_blank).then_some(())?;
            let inner =
                variables(uses([&*argument]).into_keys().filter(|name| !is_lambda || shared.contains(name)), goal);
            given.extend(inner.clone());
            head.extend(inner);
        } else {
            given.push(std::mem::replace(argument, variable(format!("$own{place}"), goal)));
            head.push(argument.clone());
        }
    }
    head.extend(added.clone());
    Some(Lifted { given, head, body: apply(name, arguments.into_iter().chain(added), goal) })
}
