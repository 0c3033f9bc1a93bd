//! Which predicates a file calls, and from where.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::file::RuleFile;
use crate::syntax::{Kind, Node, Predicate};

pub struct Call<'a> {
    /// `None` for a directive.
    pub caller: Option<&'a Predicate>,
    pub goal: &'a Node,
    /// The arguments that a caller such as `maplist` adds.
    pub extra: usize,
}

impl Call<'_> {
    pub fn callee(&self) -> Option<Predicate> {
        Predicate::of(self.goal, self.extra)
    }
}

/// The arguments of `name/arity` that are goals, each with the number of arguments it is given.
pub fn goal_arguments(name: &str, arity: usize) -> Vec<(usize, usize)> {
    match (name, arity) {
        ("," | ";" | "->" | "*->" | "forall" | "call_cleanup", 2) => vec![(0, 0), (1, 0)],
        ("\\+" | "not" | "once" | "ignore" | "time", 1) | ("call_nth", 2) | ("call_with_inference_limit", 3) => {
            vec![(0, 0)]
        }
        ("findall" | "bagof" | "setof" | "aggregate" | "aggregate_all", 3)
        | ("findall", 4)
        | ("^" | ">>" | "tidily" | "freeze" | "when", 2) => {
            vec![(1, 0)]
        }
        ("catch", 3) => vec![(0, 0), (2, 0)],
        ("setup_call_cleanup" | "if", 3) => vec![(0, 0), (1, 0), (2, 0)],
        ("call" | "maplist" | "foldl", 1..) => vec![(0, arity - 1)],
        ("include" | "exclude", 3) | ("partition", 4) => vec![(0, 1)],
        ("map_list_to_pairs", 3) | ("phrase", 2 | 3) => vec![(0, 2)],
        ("predsort", 3) => vec![(0, 3)],
        ("if_", 3) => vec![(0, 1), (1, 0), (2, 0)],
        ("," | ";", 3) => vec![(0, 1), (1, 1)],
        ("tfilter" | "tmember_t", 3) | ("tmember", 2) | ("tpartition", 4) => vec![(0, 2)],
        _ => vec![],
    }
}

fn visit<'a>(file: &RuleFile, call: Call<'a>, calls: &mut Vec<Call<'a>>) {
    let mut inner = |goal, extra| visit(file, Call { caller: call.caller, goal, extra }, calls);
    let is_grammar = call.extra == 2;
    match &call.goal.kind {
        Kind::Variable(_) => {}
        Kind::Compound(name, arguments) => match (name.as_str(), arguments.as_slice()) {
            // Only Scryer knows what its own modules hold. In a user's file, a module's name opens nothing.
            (":", [_, _]) if file.is_library() => {}
            (":", [_, goal]) => inner(goal, call.extra),
            ("," | ";" | "->" | "*->" | "^" | "\\+", [_, ..]) if call.extra == 0 || is_grammar => {
                arguments.iter().skip(usize::from(name == "^")).for_each(|goal| inner(goal, call.extra));
            }
            ("{}", [goal]) if is_grammar => inner(goal, 0),
            ("!", []) => {}
            (">>", [parameters, body]) => inner(body, call.extra.saturating_sub(parameter_count(parameters))),
            _ => {
                let arity = arguments.len() + call.extra;
                if !file.defines(&Predicate::new(name, arity)) {
                    for (place, extra) in goal_arguments(name, arity) {
                        arguments.get(place).into_iter().for_each(|goal| inner(goal, extra));
                    }
                }
                calls.push(call);
            }
        },
        Kind::List(..) | Kind::Text(_) if is_grammar => {}
        _ => calls.push(call),
    }
}

fn parameter_count(parameters: &Node) -> usize {
    parameters.arguments().last().unwrap_or(parameters).items().map_or(0, <[Node]>::len)
}

pub fn calls_in<'a>(file: &RuleFile, caller: Option<&'a Predicate>, goal: &'a Node, extra: usize) -> Vec<Call<'a>> {
    let mut calls = Vec::new();
    visit(file, Call { caller, goal, extra }, &mut calls);
    calls
}

pub struct CallGraph<'a> {
    pub calls: Vec<Call<'a>>,
    callees: BTreeMap<&'a Predicate, BTreeSet<Predicate>>,
}

impl<'a> CallGraph<'a> {
    pub fn new(file: &'a RuleFile) -> Self {
        let mut calls: Vec<Call<'a>> = file.goals.iter().flat_map(|goal| calls_in(file, None, goal, 0)).collect();
        for (predicate, clauses) in &file.predicates {
            for clause in clauses {
                let Some(body) = clause.body() else { continue };
                calls.extend(calls_in(file, Some(predicate), body, clause.hidden_arguments()));
            }
        }
        let mut callees: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for call in &calls {
            if let Some(caller) = call.caller {
                callees.entry(caller).or_default().extend(call.callee());
            }
        }
        Self { calls, callees }
    }

    /// `roots`, and every predicate that they call, directly or not.
    pub fn reachable(&self, roots: impl IntoIterator<Item = Predicate>) -> BTreeSet<Predicate> {
        let mut pending: Vec<Predicate> = roots.into_iter().collect();
        let mut reached = BTreeSet::new();
        while let Some(predicate) = pending.pop() {
            if reached.insert(predicate.clone()) {
                pending.extend(self.callees.get(&predicate).into_iter().flatten().cloned());
            }
        }
        reached
    }

    /// The predicates that the file creates with `assert` and its kin.
    pub fn asserted(&self) -> BTreeSet<Predicate> {
        let created = |call: &Call| match call.goal.compound()? {
            ("assert" | "asserta" | "assertz" | "retractall", [clause]) => match clause.compound()? {
                (":-", [head, _]) => Predicate::of(head, 0),
                _ => Predicate::of(clause, 0),
            },
            _ => None,
        };
        self.calls.iter().filter_map(created).collect()
    }
}
