//! Goals that may not do here what they do in SWI-Prolog.

use super::calls::{Call, CallGraph, calls_in};
use crate::rules::file::RuleFile;
use crate::rules::imports::library_name;
use crate::syntax::{Finding, Kind, Node, Severity};

const ORDERING: &str = "sort msort keysort setof compare @< @> @=< @>= max_member min_member list_to_ord_set";
const EFFECTS: &str =
    "assert asserta assertz retract nb_setval write writeln print format nl random random_between random_member";

fn among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn holds(node: &Node, test: impl Fn(&Node) -> bool) -> bool {
    let mut found = false;
    node.walk(&mut |node| found |= test(node));
    found
}

fn is_float(node: &Node) -> bool {
    matches!(&node.kind, Kind::Number(digits) if digits.contains('.'))
}

fn is_packed(node: &Node) -> bool {
    let is_letter = |item: &Node| item.atom().is_some_and(|name| name.chars().count() == 1);
    matches!(&node.kind, Kind::List(items, _) if items.first().is_some_and(is_letter))
}

pub fn differences(file: &RuleFile, graph: &CallGraph) -> Vec<Finding> {
    let anywhere = |test: &dyn Fn(&Node) -> bool| file.predicates.values().flatten().any(|c| holds(&c.0, test));
    let has_floats = anywhere(&is_float);
    let has_packed = anywhere(&|node| node.items().is_some_and(|items| items.iter().any(is_packed)));
    let is_string = |node: &Node| matches!(node.kind, Kind::Text(_)) && file.quotes_at(node.span.start).is_none();
    let mut findings = Vec::new();
    let mut warn = |node: &Node, message: &str, help: &str| {
        findings.push(file.finding(Severity::Warning, &node.span, message).with_help(help));
    };
    for call in graph.calls.iter().filter(|call| call.callee().is_some_and(|callee| !file.defines(&callee))) {
        let Some((name, arguments)) = call.goal.compound() else { continue };
        if among(ORDERING, name) && has_floats {
            let help = "if it may meet both, make every number a float first: Key is float(N)";
            warn(call.goal, "unlike SWI-Prolog, this puts every float before every integer", help);
        }
        if among(ORDERING, name) && (has_packed || (!name.contains("sort") && arguments.iter().any(is_packed))) {
            let help = "use longer names in lists, such as cross for x";
            warn(call.goal, "this may put lists of one-letter atoms in the wrong order", help);
        }
        if among("= \\= == \\== atomic is_list length append member write writeln print", name)
            && let Some(text) = arguments.iter().find(|argument| is_string(argument))
            && !text.text().is_some_and(str::is_empty)
        {
            let message = "double-quoted text is a list of letters here, and a string in SWI-Prolog";
            warn(text, message, "write it in single quotes");
        }
        if let ("char_type", [_, kind]) = (name, arguments)
            && !kind.arguments().is_empty()
        {
            let help = "use upcase_atom/2 for case, and atom_number/2 for a digit's value";
            warn(kind, "this character type does not mean what it does in SWI-Prolog", help);
        }
        if let ("atom", [argument]) = (name, arguments)
            && argument.items().is_some_and(<[Node]>::is_empty)
        {
            warn(argument, "`[]` is an atom here, and not in SWI-Prolog", "test for it with == []");
        }
        if among("setarg nb_setarg", name) {
            let help =
                "build a new term: Old =.. [F|As], nth1(N, As, _, Rest), nth1(N, Bs, Value, Rest), New =.. [F|Bs]";
            warn(call.goal, "a term cannot be changed in place here", help);
        }
    }
    let compiles_lambdas = file.imports.iter().any(|arguments| library_name(arguments) == Some("yall"));
    for clause in file.predicates.values().flatten() {
        clause.0.walk(&mut |node| match node.compound() {
            Some((";", [left, _])) if let Some(("*->", [condition, _])) = left.compound() => {
                let called = graph.reachable(calls_in(file, None, condition, 0).iter().filter_map(Call::callee));
                if called.iter().any(|predicate| among(EFFECTS, &predicate.name)) {
                    let message = "this condition has side effects, and `*->` runs it again after its last answer";
                    warn(condition, message, "use ->, or collect its answers with findall/3 first");
                }
            }
            Some((">>", [parameters, body])) if compiles_lambdas && parameters.items().is_some() => {
                let is_outside = |other: &Node| !node.span.contains(&other.span.start);
                let is_shared = |inner: &Node| {
                    inner.variable().is_some_and(|name| name != "_")
                        && holds(&clause.0, |other| other.kind == inner.kind && is_outside(other))
                };
                if holds(body, is_shared) {
                    let help = "list the variables that it shares with the clause: [Shared]/[X]>>Goal";
                    warn(parameters, "this lambda works on copies of the clause's variables", help);
                }
            }
            _ => {}
        });
    }
    findings
}
