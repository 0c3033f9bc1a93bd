//! Whether the rules depend on the position alone.
//!
//! A goal that is built while the rules run can be any term that they hold. So where one may be
//! called, every term that is in reach counts as a goal, and a name that is made from text as any.

use std::collections::BTreeSet;

use super::calls::{CallGraph, calls_in, goal_arguments};
use crate::rules::contract::Hook;
use crate::rules::file::RuleFile;
use crate::syntax::{Node, Predicate};

pub const CLAUSE_WRITERS: [&str; 6] = ["assert", "asserta", "assertz", "retract", "retractall", "abolish"];
pub const GLOBAL_WRITERS: [&str; 2] = ["nb_setval", "bb_put"];
pub const GLOBAL_READERS: [&str; 3] = ["nb_getval", "b_getval", "bb_get"];
/// Predicates and functions, beside those whose names begin with `random`.
const UNSTEADY: [&str; 10] =
    ["maybe", "statistics", "get_time", "cputime", "realtime", "flag", "gensym", "recorda", "recordz", "recorded"];
/// Parts of the names of the predicates that can make an atom.
const ATOM_MAKERS: [&str; 6] = ["atom_", "_atom", "atomic_", "char_code", "read_", "term_string"];
/// They call goals, in ways that the call graph does not follow.
const OTHER_CALLERS: [&str; 8] = [":", "apply", "freeze", "when", "limit", "foreach", "convlist", "if_"];

/// All that some goals may run.
#[derive(Default)]
struct Reach<'a> {
    /// The names that they may call.
    names: BTreeSet<&'a str>,
    /// Goals and terms that may be taken for one, unless the file defines them. True where it has all its arguments.
    goals: Vec<(&'a Node, bool)>,
    /// The terms that they hold other than as goals.
    data: Vec<&'a Node>,
    /// A goal that may make the name of any other, where goals are built.
    wild: Option<&'a Node>,
}

fn name_of(node: &Node) -> &str {
    node.compound().map_or("", |(name, _)| name)
}

/// The goal itself, or a function that it evaluates, if that can answer differently each time.
fn unsteady_part(goal: &Node) -> Option<&Node> {
    let is_unsteady = |node: &Node| name_of(node).starts_with("random") || UNSTEADY.contains(&name_of(node));
    let mut found = is_unsteady(goal).then_some(goal);
    if ["is", "<", ">", "=<", ">=", "=:=", "=\\="].contains(&name_of(goal)) {
        goal.walk(&mut |node| found = found.or(is_unsteady(node).then_some(node)));
    }
    found
}

fn makes_atoms(node: &Node) -> bool {
    let (name, arity) = (name_of(node), node.arguments().len());
    (name != "atom_length" && ATOM_MAKERS.iter().any(|part| name.contains(part)))
        || matches!((name, arity), ("name", 2) | ("format", 3) | ("with_output_to" | "normalize_space", _))
}

/// Whether it may run a goal that is not written where the call graph looks for one.
fn builds_goals(file: &RuleFile, goal: &Node, extra: usize) -> bool {
    let Some((name, arguments)) = goal.compound() else { return goal.variable().is_some() };
    let (arity, inner) = (arguments.len() + extra, |goal, extra| builds_goals(file, goal, extra));
    match (name, arguments) {
        ("," | ";" | "->" | "*->" | "\\+", [_, ..]) => arguments.iter().any(|goal| inner(goal, extra)),
        ("{}", [goal]) | ("^", [_, goal]) => inner(goal, 0),
        (">>", [parameters, body]) => {
            let given = parameters.arguments().last().unwrap_or(parameters).items().map_or(0, <[Node]>::len);
            inner(body, extra.saturating_sub(given))
        }
        _ if file.defines(&Predicate::new(name, arity)) => false,
        _ => {
            let is_unwritten = |(place, extra)| arguments.get(place).is_none_or(|goal| inner(goal, extra));
            OTHER_CALLERS.contains(&name)
                || asserts_a_rule(goal)
                || goal_arguments(name, arity).into_iter().any(is_unwritten)
        }
    }
}

fn asserts_a_rule(goal: &Node) -> bool {
    let is_rule = |clause: &Node| clause.variable().is_some() || name_of(clause) == ":-";
    name_of(goal).starts_with("assert") && goal.arguments().first().is_none_or(is_rule)
}

impl<'a> Reach<'a> {
    /// `stored` are terms that the directives may have left for them.
    fn new(
        file: &'a RuleFile,
        roots: impl IntoIterator<Item = Predicate>,
        directives: &'a [Node],
        stored: &[&'a Node],
    ) -> Self {
        let (mut reach, mut seen, mut pending) = (Self::default(), BTreeSet::new(), Vec::from_iter(roots));
        // The body of an asserted rule is data too, and may stand in any clause.
        let has_asserted_rules = mentions(file, asserts_a_rule);
        let mut is_late = has_asserted_rules;
        let mut bodies: Vec<(&Node, usize)> = directives.iter().map(|goal| (goal, 0)).collect();
        let mut terms: Vec<&Node> = all_terms(file).filter(|_| has_asserted_rules).collect();
        terms.extend(stored.iter().copied().chain(directives));
        loop {
            if let Some((body, extra)) = bodies.pop() {
                is_late |= builds_goals(file, body, extra);
                for call in calls_in(file, None, body, extra) {
                    let Some(callee) = call.callee() else { continue };
                    reach.names.insert(name_of(call.goal));
                    reach.goals.extend((!file.defines(&callee)).then_some((call.goal, call.extra == 0)));
                    let inner = if file.defines(&callee) { vec![] } else { goal_arguments(&callee.name, callee.arity) };
                    let is_data = |(place, _): &(usize, &Node)| inner.iter().all(|(goal, _)| goal != place);
                    reach.data.extend(call.goal.arguments().iter().enumerate().filter(is_data).map(|(_, term)| term));
                    pending.push(callee);
                }
            } else if let Some(predicate) = pending.pop() {
                for clause in file.predicates.get(&predicate).filter(|_| seen.insert(predicate)).into_iter().flatten() {
                    bodies.extend(clause.body().map(|body| (body, clause.hidden_arguments())));
                    reach.data.extend(clause.head().arguments());
                    terms.extend(clause.head().arguments().iter().chain(clause.body()));
                }
            } else if let Some(term) = terms.pop().filter(|_| is_late) {
                term.walk(&mut |node| pending.extend(reach.take_for_a_goal(file, node)));
            } else {
                return reach;
            }
        }
    }

    /// Gives the file's predicates that the term may call.
    fn take_for_a_goal(&mut self, file: &'a RuleFile, node: &'a Node) -> Vec<Predicate> {
        let Some((name, given)) = node.compound() else { return vec![] };
        let is_named = |own: &&Predicate| own.name == name && own.arity >= given.len();
        let own: Vec<Predicate> = file.predicates.keys().filter(is_named).cloned().collect();
        if own.is_empty() {
            self.goals.push((node, !given.is_empty()));
            self.wild = self.wild.or(makes_atoms(node).then_some(node));
        }
        self.names.insert(name);
        own
    }

    fn chance(&self) -> Option<&'a Node> {
        self.goals.iter().find_map(|&(goal, _)| unsteady_part(goal))
    }

    /// A goal that writes what `readers` may read.
    fn writer_for(&self, readers: &Self) -> Option<&'a Node> {
        let reads = |name: &str| readers.names.contains(name);
        let is_read = |&&(goal, is_whole): &&(&Node, bool)| match goal.arguments().first().and_then(Node::compound) {
            _ if GLOBAL_WRITERS.contains(&name_of(goal)) => GLOBAL_READERS.into_iter().any(reads),
            _ if !CLAUSE_WRITERS.contains(&name_of(goal)) => false,
            Some((written, _)) if is_whole && ![":-", ":", "/"].contains(&written) => {
                [written, "retract", "clause"].into_iter().any(reads)
            }
            _ => true,
        };
        self.goals.iter().find(is_read).map(|&(goal, _)| goal)
    }
}

fn all_terms(file: &RuleFile) -> impl Iterator<Item = &Node> {
    file.predicates.values().flatten().map(|clause| &clause.0).chain(&file.goals)
}

fn mentions(file: &RuleFile, is_it: impl Fn(&Node) -> bool) -> bool {
    let mut found = false;
    all_terms(file).for_each(|term| term.walk(&mut |node| found |= is_it(node)));
    found
}

/// Whether a dynamic predicate may ever have other clauses than those of the text.
pub fn may_change_clauses(file: &RuleFile) -> bool {
    mentions(file, |node| CLAUSE_WRITERS.contains(&name_of(node)) || makes_atoms(node))
}

/// A goal that draws a random number, and that a hook plainly calls. A guess may.
pub fn own_dice<'a>(file: &RuleFile, graph: &CallGraph<'a>) -> Option<&'a Node> {
    let reached = graph.reachable(file.features.hooks().filter(|&hook| hook != Hook::Evaluate).map(Hook::predicate));
    let calls = graph.calls.iter().filter(|call| call.caller.is_some_and(|caller| reached.contains(caller)));
    let is_draw = |node: &&Node| name_of(node).starts_with("random") || name_of(node) == "maybe";
    let library_calls = calls.filter(|call| call.callee().is_some_and(|callee| !file.defines(&callee)));
    library_calls.filter_map(|call| unsteady_part(call.goal)).find(is_draw)
}

/// A goal by which an answer can depend on earlier questions, or on chance. A guess may, but must leave no trace.
pub fn memory(file: &RuleFile) -> Option<&Node> {
    let hooks = |with_guess: bool| {
        file.features.hooks().filter(move |&hook| with_guess || hook != Hook::Evaluate).map(Hook::predicate)
    };
    let at_load = Reach::new(file, [], &file.goals, &[]);
    let [rules, all] = [false, true].map(|with_guess| Reach::new(file, hooks(with_guess), &[], &at_load.data));
    // Each worker runs the directives anew.
    let drawn_at_load = || at_load.writer_for(&rules).and(at_load.chance());
    rules.chance().or_else(|| all.writer_for(&rules)).or(all.wild).or_else(drawn_at_load)
}
