//! What would not do here what it does in SWI-Prolog, and is therefore refused.

use std::collections::BTreeSet;

use super::calls::{calls_in, goal_arguments};
use crate::rules::file::{Clause, RuleFile};
use crate::rules::imports::library_name;
use crate::syntax::{Finding, Kind, Node, Predicate, Severity};

/// The place, what is wrong there, and the fix.
type Difference<'a> = (&'a Node, &'static str, &'static str);

const CHARACTER_TYPES: &str = "alpha/0 alnum/0 csym/0 csymf/0 digit/0 digit/1 space/0 white/0 punct/0 graph/0 upper/0 \
    upper/1 lower/0 lower/1";

/// They are errors in the `used` predicates.
pub fn differences(file: &RuleFile, used: &BTreeSet<Predicate>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (predicate, clauses) in &file.predicates {
        let severity = if used.contains(predicate) { Severity::Error } else { Severity::Warning };
        for clause in clauses {
            let calls = clause.body().map(|body| calls_in(file, None, body, clause.hidden_arguments()));
            let (own, given): (Vec<_>, Vec<_>) =
                calls.into_iter().flatten().partition(|call| call.callee().is_some_and(|callee| file.defines(&callee)));
            let [own, given] = [own, given].map(|calls| calls.into_iter().map(|call| call.goal).collect::<Vec<_>>());
            let strings = string_variables(file, &own, &given);
            let mut found: Vec<Difference> = given.iter().flat_map(|goal| of_call(file, goal, &strings)).collect();
            let data = given.iter().flat_map(|goal| data_of(goal));
            for term in data.chain(own.iter().copied().chain([clause.head()]).flat_map(Node::arguments)) {
                term.walk(&mut |node| found.extend(of_term(file, node)));
            }
            found.extend(compiled_lambda(file, clause, &given));
            let finding =
                |(node, message, help): Difference| file.finding(severity, &node.span, message).with_help(help);
            findings.extend(found.into_iter().map(finding));
        }
    }
    findings
}

fn data_of(goal: &Node) -> impl Iterator<Item = &Node> {
    let goals = goal.compound().map(|(name, given)| goal_arguments(name, given.len())).unwrap_or_default();
    let is_data = move |(place, _): &(usize, &Node)| goals.iter().all(|goal| goal.0 != *place);
    goal.arguments().iter().enumerate().filter(is_data).map(|(_, node)| node)
}

fn is_string(file: &RuleFile, node: &Node) -> bool {
    matches!(node.kind, Kind::Text(_)) && file.quotes_at(node.span.start).is_none()
}

/// The variables that a clause's goals plainly bind to a string: by `=`, or from a fact.
fn string_variables<'a>(file: &RuleFile, own: &[&'a Node], given: &[&'a Node]) -> BTreeSet<&'a str> {
    let unified = given.iter().filter_map(|goal| match goal.compound()? {
        ("=", [variable, text]) if is_string(file, text) => variable.variable(),
        _ => None,
    });
    let looked_up = own.iter().flat_map(|goal| {
        let first = Predicate::of(goal, 0).and_then(|callee| file.predicates.get(&callee)?.first());
        let arguments = goal.arguments().iter().zip(first.map_or(&[][..], |clause| clause.head().arguments()));
        arguments.filter(|(_, found)| is_string(file, found)).filter_map(|(argument, _)| argument.variable())
    });
    unified.chain(looked_up).filter(|name| *name != "_").collect()
}

fn of_call<'a>(file: &RuleFile, goal: &'a Node, strings: &BTreeSet<&str>) -> Option<Difference<'a>> {
    let is_text = |node: &&Node| is_string(file, node) || node.variable().is_some_and(|name| strings.contains(name));
    let lists: Vec<&Node> = match goal.compound()? {
        ("char_type", [_, kind]) if let Some(kind) = Predicate::of(kind, 0) => {
            let is_known = CHARACTER_TYPES.split_whitespace().any(|known| known == kind.to_string());
            let help = "use upcase_atom/2 and downcase_atom/2 for case, or compare the character's code";
            return (!is_known).then_some((goal, "this type of character is not available", help));
        }
        ("member" | "memberchk" | "phrase", [_, list, ..]) | ("nth0" | "nth1" | "select", [_, list, _, ..]) => {
            vec![list]
        }
        ("length" | "reverse" | "last" | "sort" | "msort", [list, _]) => vec![list],
        ("append", lists) | ("maplist", [_, lists @ ..]) => lists.iter().collect(),
        ("=", [Node { kind: Kind::List(..), .. }, list] | [list, Node { kind: Kind::List(..), .. }]) => vec![list],
        _ => vec![],
    };
    let help = "get its letters with string_chars/2, or start the file with :- set_prolog_flag(double_quotes, chars).";
    Some((lists.into_iter().find(is_text)?, "double-quoted text is a string, and not a list", help))
}

fn of_term<'a>(file: &RuleFile, node: &'a Node) -> Option<Difference<'a>> {
    let has_bar = |left: &Node, right: &Node| {
        file.source.text.get(left.span.end..right.span.start).is_some_and(|between| between.trim() == "|")
    };
    match node.compound()? {
        (";", [left, right]) if has_bar(left, right) => {
            Some((node, "`|` cannot stand in a term, except in a list", "write `;`, or another operator"))
        }
        ("." | "[|]", [_, _]) => Some((node, "a list cannot be written by the name of its cells", "write [Head|Tail]")),
        ("[]", []) => Some((node, "`'[]'` cannot be told from the empty list", "write [], or choose another name")),
        _ => None,
    }
}

/// SWI-Prolog compiles a lambda once these libraries are loaded, and it then sees none of its clause's variables.
fn compiled_lambda<'a>(file: &RuleFile, clause: &'a Clause, given: &[&'a Node]) -> Option<Difference<'a>> {
    let imports = |name| file.imports.iter().any(|arguments| library_name(arguments) == Some(name));
    let is_compiled = |name: &str| imports("yall") && (name == "call" || imports("apply"));
    given.iter().filter_map(|goal| goal.compound()).filter(|(name, _)| is_compiled(name)).find_map(|(_, arguments)| {
        let lambda = arguments.first()?;
        let (">>", [parameters @ Node { kind: Kind::List(..), .. }, body]) = lambda.compound()? else { return None };
        let [mut own, mut outside, mut inside] = [(); 3].map(|()| BTreeSet::new());
        parameters.walk(&mut |node| own.extend(node.variable()));
        body.walk(&mut |node| inside.extend(node.variable().filter(|name| *name != "_" && !own.contains(name))));
        clause.0.walk(&mut |node| outside.extend(node.variable().filter(|_| !lambda.span.contains(&node.span.start))));
        let help = "list the variables that it shares with the clause: [Shared]/[X]>>Goal";
        (!inside.is_disjoint(&outside)).then_some((
            parameters,
            "with `yall` imported, this lambda cannot see its clause's variables",
            help,
        ))
    })
}
