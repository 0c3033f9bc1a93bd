//! Helpers that have the name of a hook, which the app would call with arguments of its own.

use std::collections::BTreeSet;

use super::calls::{Call, CallGraph, calls_in};
use super::names::meant_mark;
use crate::rules::contract::{Hook, Role};
use crate::rules::file::{Clause, RuleFile};
use crate::syntax::{Finding, Kind, Node, Severity};

/// One error for each hook that the file plainly means as something else.
pub fn find(file: &RuleFile, graph: &CallGraph) -> Vec<Finding> {
    let error = |hook: Hook| {
        let (node, clash) = foreign_argument(file, graph, hook).or_else(|| used_as_storage(file, graph, hook))?;
        let message = format!("the app calls `{hook}`, so rename yours: {clash}");
        let help = format!("every predicate of that name is the game's {}, even if the file calls it", hook.usage());
        Some(file.finding(Severity::Error, &node.span, message).with_help(help))
    };
    file.features.hooks().filter(|&hook| hook != Hook::Win).filter_map(error).collect()
}

/// For a hook that has gone wrong, if it may have been meant as a helper.
pub fn rename_help(file: &RuleFile, hook: Hook) -> Option<String> {
    let is_called = calls_of(&CallGraph::new(file), hook).next().is_some();
    (is_called && hook != Hook::Win && file.features.has(hook))
        .then(|| format!("the app calls `{hook}` as {}: if yours means something else, rename it", hook.usage()))
}

fn calls_of<'a, 'b>(graph: &'b CallGraph<'a>, hook: Hook) -> impl Iterator<Item = &'b Call<'a>> {
    let own = hook.predicate();
    graph.calls.iter().filter(move |call| call.caller != Some(&own) && call.callee().as_ref() == Some(&own))
}

/// A constant where the contract has a board or a player, and which is no misspelling of one.
fn foreign_argument<'a>(file: &'a RuleFile, graph: &CallGraph<'a>, hook: Hook) -> Option<(&'a Node, String)> {
    let is_foreign = |node: &Node, role| match (&node.kind, role) {
        (Kind::Variable(_), _) | (Kind::List(..), Role::Board) => false,
        (_, Role::Board) => true,
        (_, Role::Player) => {
            node.atom().is_none_or(|atom| !["cross", "nought"].contains(&atom) && meant_mark(atom).is_none())
        }
    };
    let calls: Vec<&Node> = calls_of(graph, hook).map(|call| call.goal).collect();
    let clash = |goal: &'a Node| {
        let mut arguments = goal.arguments().iter().zip(hook.roles());
        let (node, role) =
            arguments.find_map(|(node, role)| Some((node, role.filter(|&role| is_foreign(node, role))?)))?;
        // A hook that nothing else calls is more likely to have given a bad board than to be a helper.
        let wanted = match role {
            Role::Board if calls.is_empty() => return None,
            Role::Board => "a board",
            Role::Player => "`cross` or `nought`",
        };
        Some((node, format!("it has `{}` where the app's has {wanted}", file.source.excerpt(&node.span))))
    };
    file.clauses(hook).iter().map(Clause::head).chain(calls.iter().copied()).find_map(clash)
}

/// A hook that has no clause when the file has loaded, and that the file's own rules fill or ask.
fn used_as_storage<'a>(file: &RuleFile, graph: &CallGraph<'a>, hook: Hook) -> Option<(&'a Node, String)> {
    let own = hook.predicate();
    if !file.clauses(hook).is_empty() || !hook.is_advanced() {
        return None;
    }
    let directives = super::runnable_goals(file).into_iter().flat_map(|goal| calls_in(file, None, goal, 0));
    let at_load: BTreeSet<_> = graph.reachable(directives.filter_map(|call| call.callee()));
    let asserts = |call: &&Call| {
        let mut mentions = false;
        call.goal.walk(&mut |node| mentions |= node.compound().is_some_and(|(name, _)| name == own.name));
        mentions && matches!(call.goal.compound(), Some(("assert" | "asserta" | "assertz", _)))
    };
    let mut asserting = graph.calls.iter().filter(asserts).peekable();
    let first = asserting.peek().copied().or_else(|| calls_of(graph, hook).next())?;
    let is_filled = asserting.any(|call| call.caller.is_none_or(|caller| at_load.contains(caller)));
    (!is_filled).then(|| (first.goal, "this file keeps facts of its own there".into()))
}
