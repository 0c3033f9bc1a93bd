//! The mistakes that show in a file's text, without running it.

pub mod built_ins;
mod calls;
mod contract;
mod dialect;
mod directives;
mod facts;
mod memory;
mod names;
mod namesakes;
mod own_board;
mod purity;

use std::collections::{BTreeMap, BTreeSet};

pub use calls::goal_arguments;
pub use contract::{ROWS_HELP, wrong_board_lengths};
pub use directives::runnable_goals;
pub use memory::{may_change_clauses, memory};
pub use names::{suggest, withheld};
pub use namesakes::rename_help;
pub use own_board::reads_stored_facts;
pub use purity::impurity;

use self::calls::{CallGraph, calls_in};
use super::contract::{Hook, HookKind};
use super::file::{Clause, RuleFile};
use crate::syntax::{Finding, Kind, Node, Predicate, Severity, closest};

/// What the app wants of a file.
pub enum Duty {
    Game,
    Cpu,
    Library,
}

/// Everything wrong with `file`, in the order of its text. It may call the `visible` predicates.
pub fn lint(file: &RuleFile, duty: &Duty, visible: &BTreeSet<Predicate>) -> Vec<Finding> {
    let graph = CallGraph::new(file);
    let hooks = |kind| Hook::all(kind).map(Hook::predicate).collect::<Vec<_>>();
    let (roots, required) = match duty {
        Duty::Game => {
            (hooks(HookKind::Rule), Some(file.features.first_of([Hook::Result, Hook::Stuck]).unwrap_or(Hook::Win)))
        }
        Duty::Cpu => (hooks(HookKind::Cpu), Some(Hook::BestMove)),
        Duty::Library => (file.predicates.keys().cloned().collect(), None),
    };
    let used = graph.reachable(roots.iter().cloned());
    let readable = !file.findings.iter().any(Finding::is_error);
    let mut findings = file.findings.clone();
    findings.extend(file.predicates.values().flatten().flat_map(|clause| singletons(file, clause)));
    findings.extend(names::redefined_built_ins(file));
    findings.extend(names::bad_calls(file, &graph, visible, &used, readable));
    findings.extend(graph.calls.iter().flat_map(|call| bad_arithmetic(file, call.goal)));
    if !file.is_library() {
        findings.extend(directives::mistakes(file, &graph, &used));
        findings.extend(dialect::differences(file, &used));
    }
    if readable {
        findings.extend(required.and_then(|hook| names::missing(file, &graph, hook)));
    }
    if matches!(duty, Duty::Game) {
        findings.extend(names::near_misses(file, &graph, &[roots, hooks(HookKind::Fact)].concat()));
        findings.extend(facts::mistakes(file));
        // What else is wrong with a namesake follows from its name.
        match namesakes::find(file, &graph) {
            namesakes if namesakes.is_empty() => findings.extend(contract::mistakes(file, &graph, &used)),
            namesakes => findings.extend(namesakes),
        }
        let dice = memory::own_dice(file, &graph).map(|goal| {
            let message = "a rule may not draw a random number, or its games could not be replayed";
            file.finding(Severity::Error, &goal.span, message).with_help(
                "list the outcomes, and the app draws one: game_chance(_Board, rolling, die(N), 1) :- between(1, 6, N).",
            )
        });
        findings.extend(dice.or(memory(file).map(|goal| {
            let message = "with this goal, the answer depends on more than the position";
            file.finding(Severity::Warning, &goal.span, message).with_help(
                "a search asks about many positions in any order, so nothing can be proved: work from the board alone",
            )
        })));
    }
    findings.sort_by_key(|finding| finding.place.as_ref().map(|place| place.span.start));
    findings.dedup();
    findings
}

/// The place of each whole goal in a clause, with the predicate that it belongs to.
pub fn goals_with_callers(file: &RuleFile) -> Vec<(Predicate, crate::syntax::lexer::Span)> {
    let calls = CallGraph::new(file).calls.into_iter().filter(|call| call.extra == 0);
    calls.filter_map(|call| Some((call.caller?.clone(), call.goal.span.clone()))).collect()
}

/// The goals of a clause's body, those inside others too.
pub fn goals_in<'a>(file: &RuleFile, body: &'a Node) -> Vec<&'a Node> {
    calls_in(file, None, body, 0).into_iter().map(|call| call.goal).collect()
}

/// The recursive predicates of a CPU that look at one position: those that ask whether it is over,
/// or failing that, the next best sign.
pub fn searchers(file: &RuleFile) -> Vec<Predicate> {
    let graph = CallGraph::new(file);
    let callees = |caller: &Predicate| {
        graph
            .calls
            .iter()
            .filter(|call| call.caller == Some(caller))
            .filter_map(calls::Call::callee)
            .collect::<Vec<_>>()
    };
    let recursive: Vec<&Predicate> =
        file.predicates.keys().filter(|own| graph.reachable(callees(own)).contains(own)).collect();
    let asks = |own: &Predicate, signs: &[&str]| {
        let is_sign = |called: &Predicate| signs.contains(&called.name.as_str());
        let mut reached = callees(own).into_iter().map(|callee| graph.reachable([callee]));
        callees(own).iter().any(is_sign) || reached.any(|helpers| !helpers.contains(own) && helpers.iter().any(is_sign))
    };
    let signs: [&[&str]; 4] =
        [&["result"], &["win"], &["guess", "evaluate"], &["successor", "successors", "move", "place"]];
    let asking = |signs| recursive.iter().filter(|own| asks(own, signs)).map(|&own| own.clone()).collect::<Vec<_>>();
    signs.into_iter().map(asking).find(|found| !found.is_empty()).unwrap_or_default()
}

fn singletons(file: &RuleFile, clause: &Clause) -> Vec<Finding> {
    let mut uses: BTreeMap<&str, Vec<&Node>> = BTreeMap::new();
    clause.0.walk(&mut |node| {
        if let Some(name) = node.variable().filter(|name| !name.starts_with('_')) {
            uses.entry(name).or_default().push(node);
        }
    });
    let lonely = uses.iter().filter(|(_, nodes)| nodes.len() == 1);
    lonely
        .map(|(name, nodes)| {
            let others = uses.keys().copied().filter(|other| other != name && other.len() > 2).take(50);
            let help = match closest(name, others) {
                _ if ["Cross", "Nought", "Empty"].contains(name) => {
                    format!("the mark is `{}`, in lower case", name.to_lowercase())
                }
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("if any value will do, write `_` or `_{name}`"),
            };
            let message = format!("singleton variable: `{name}` appears only once in this clause");
            file.finding(Severity::Warning, &nodes[0].span, message).with_help(help)
        })
        .collect()
}

/// Scryer refuses a whole file for one of these, and does not say where.
fn bad_arithmetic(file: &RuleFile, goal: &Node) -> Vec<Finding> {
    let mut pending: Vec<&Node> = match goal.compound() {
        Some(("is", [_, expression])) => vec![expression],
        Some(("<" | ">" | "=<" | ">=" | "=:=" | "=\\=", sides @ [_, _])) => sides.iter().collect(),
        _ => vec![],
    };
    let mut findings = Vec::new();
    while let Some(node) = pending.pop() {
        let help = match (&node.kind, Predicate::of(node, 0)) {
            (Kind::Variable(_) | Kind::Number(_), _) => continue,
            (_, Some(function)) if built_ins::FUNCTIONS.contains(&function) => {
                pending.extend(node.arguments());
                continue;
            }
            (_, Some(function)) if function.name.starts_with("random") => "call random_between(Low, High, N) instead",
            (_, Some(function)) if function.name.starts_with("inf") => "use a large number instead",
            (_, Some(function)) if function.arity > 0 => {
                "docs/swi-prolog.md lists the functions here; a predicate of yours gives its result in an argument"
            }
            _ => {
                "arithmetic works on numbers: compare other terms with == or \\==, and start a variable with a capital"
            }
        };
        let shown = Predicate::of(node, 0).map_or("this".into(), |function| format!("`{}`", function.name));
        let message = format!("{shown} is not a number or an arithmetic function");
        findings.push(file.finding(Severity::Error, &node.span, message).with_help(help));
    }
    findings
}
