//! Which directives are run. They run when the whole file has loaded, and where SWI-Prolog's running
//! them as it reads would come to something else, the file is refused.

use std::collections::BTreeSet;

use super::built_ins;
use super::calls::{Call, CallGraph, calls_in};
use super::memory::{CLAUSE_WRITERS, GLOBAL_READERS, GLOBAL_WRITERS};
use crate::rules::file::RuleFile;
use crate::syntax::{Finding, Node, Predicate, Severity};

/// The directives to run once `file` has loaded.
pub fn runnable_goals(file: &RuleFile) -> Vec<&Node> {
    let graph = CallGraph::new(file);
    file.goals.iter().filter(|goal| !needs_console(file, &reached(file, &graph, goal))).collect()
}

fn reached(file: &RuleFile, graph: &CallGraph, goal: &Node) -> BTreeSet<Predicate> {
    graph.reachable(calls_in(file, None, goal, 0).iter().filter_map(Call::callee))
}

fn needs_console(file: &RuleFile, called: &BTreeSet<Predicate>) -> bool {
    called.iter().any(|predicate| built_ins::CONSOLE.contains(predicate) && !file.defines(predicate))
}

/// What the writing goals that `directive` reaches may change. A global variable counts as its reader.
fn changed(file: &RuleFile, graph: &CallGraph, directive: &Node, called: &BTreeSet<Predicate>) -> BTreeSet<Predicate> {
    let own = calls_in(file, None, directive, 0);
    let calls = graph.calls.iter().filter(|call| call.caller.is_some_and(|caller| called.contains(caller))).chain(&own);
    let writes = calls
        .filter_map(|call| call.goal.compound())
        .filter(|(name, _)| CLAUSE_WRITERS.contains(name) || GLOBAL_WRITERS.contains(name));
    let targets = writes.flat_map(|(name, arguments)| {
        let clause = arguments.first().map(|clause| match clause.compound() {
            Some((":-", [head, _])) => head,
            _ => clause,
        });
        match clause.and_then(|head| Predicate::of(head, 0)) {
            _ if arguments.len() == 2 => GLOBAL_READERS.map(|reader| Predicate::new(reader, 2)).into(),
            Some(target) if name != "abolish" => vec![target],
            _ => file.dynamic.iter().cloned().collect(),
        }
    });
    targets.collect()
}

/// `used` are the predicates that the app reaches.
pub fn mistakes(file: &RuleFile, graph: &CallGraph, used: &BTreeSet<Predicate>) -> Vec<Finding> {
    let mistake = |goal: &Node| {
        let called = reached(file, graph, goal);
        let changed = changed(file, graph, goal, &called);
        if needs_console(file, &called) {
            let (severity, help) = match changed.intersection(used).next() {
                Some(needed) => (
                    Severity::Error,
                    format!(
                        "the rules need what it gives `{needed}`: set that up in a directive of its own, and remove this one"
                    ),
                ),
                None => {
                    (Severity::Warning, "the app plays the game and needs only its rules: remove the directive".into())
                }
            };
            let message = "this directive is not run, because it reads input or halts";
            return Some(file.finding(severity, &goal.span, message).with_help(help));
        }
        let is_below = |own: &&Predicate| {
            file.predicates
                .get(own)
                .and_then(|clauses| clauses.last())
                .is_some_and(|last| last.0.span.start > goal.span.start)
        };
        let later =
            called.iter().chain(&changed).find(is_below).filter(|_| !changed.is_empty() && !file.waits(goal))?;
        let message =
            format!("this directive stands before a clause of `{later}`, which it would not see in SWI-Prolog");
        let help = "move it to the end of the file, or write it as :- initialization(Goal).";
        Some(file.finding(Severity::Error, &goal.span, message).with_help(help))
    };
    file.goals.iter().filter_map(mistake).collect()
}
