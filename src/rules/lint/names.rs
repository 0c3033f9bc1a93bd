//! Predicates that are missing, misspelt or taken.

use std::collections::{BTreeMap, BTreeSet};

use super::calls::CallGraph;
use super::{built_ins, own_board};
use crate::rules::contract::Hook;
use crate::rules::file::{Clause, RuleFile};
use crate::rules::imports::{Import, import};
use crate::syntax::{Finding, Kind, Node, Predicate, Severity, closest};

pub const MARKS: [&str; 3] = ["cross", "nought", "empty"];
/// Each suggestion compares against every name, so a file of nothing but typos must not get them all.
const MAX_SUGGESTIONS: usize = 50;
/// The same for the helpers that each unused predicate is compared with.
const MAX_HELPERS: usize = 200;

pub fn redefined_built_ins(file: &RuleFile) -> impl Iterator<Item = Finding> {
    let is_taken = |name: &&Predicate| built_ins::PREDICATES.contains(name);
    file.predicates.keys().chain(&file.dynamic).filter(is_taken).map(|predicate| {
        file.finding_about(
            Severity::Error,
            predicate,
            format!("`{predicate}` is built into Prolog and cannot be redefined"),
        )
        .with_help("choose another name; if you meant to call it, the line above should end with `,`")
    })
}

/// Calls to predicates that do not exist. They are errors where the `used` predicates make them.
pub fn bad_calls(
    file: &RuleFile,
    graph: &CallGraph,
    visible: &BTreeSet<Predicate>,
    used: &BTreeSet<Predicate>,
    readable: bool,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut known = graph.asserted();
    known.extend(file.predicates.keys().chain(&file.dynamic).chain(visible).cloned());
    findings.extend(file.imports.iter().filter(|arguments| matches!(import(arguments), Import::Unknown)).map(
        |arguments| {
            file.finding(Severity::Warning, &arguments[0].span, "rule files have no such library")
                .with_help("the import is skipped; the usual list predicates need none")
        },
    ));
    let mut suggestions: BTreeMap<Predicate, Option<String>> = BTreeMap::new();
    for call in &graph.calls {
        let Some(callee) = call.callee() else {
            let finding = file.finding(Severity::Error, &call.goal.span, "this is not a goal that Prolog can call");
            findings.push(finding.with_help("a goal is a name, with any arguments in round brackets"));
            continue;
        };
        // Its only clause may be one that could not be read.
        let is_its_head =
            |line: &str| line.strip_prefix(&callee.name).is_some_and(|rest| rest.starts_with(['(', ' ', ':']));
        let starts_a_line = || file.source.text.lines().any(is_its_head);
        if known.contains(&callee) || (file.is_library() && callee.name.starts_with('$')) {
            continue;
        }
        let is_used = call.caller.is_some_and(|caller| used.contains(caller));
        let severity = if is_used { Severity::Error } else { Severity::Warning };
        if let Some((why, help)) = withheld(&callee) {
            findings.push(file.finding(severity, &call.goal.span, format!("`{callee}` {why}")).with_help(help));
            continue;
        }
        let may_suggest = suggestions.len() < MAX_SUGGESTIONS;
        if !readable && (!may_suggest || starts_a_line()) {
            continue;
        }
        let suggestion =
            suggestions.entry(callee.clone()).or_insert_with(|| may_suggest.then(|| suggest(&callee, &known))?);
        let help = suggestion.clone().unwrap_or_else(|| {
            format!("add a clause for it, or declare `:- dynamic {callee}.`; not all of SWI-Prolog's library is here")
        });
        findings.push(file.finding(severity, &call.goal.span, format!("`{callee}` is not defined")).with_help(help));
    }
    findings
}

/// Why a predicate that other Prologs have is missing here, and what to do. This only words the
/// message: what a file can call is settled by the safe list.
pub fn withheld(wanted: &Predicate) -> Option<(&'static str, &'static str)> {
    let name = wanted.name.as_str();
    if ["setarg", "nb_setarg"].contains(&name) {
        let help = "build a new term: Old =.. [F|As], nth1(N, As, _, Rest), nth1(N, Bs, Value, Rest), New =.. [F|Bs]";
        return Some(("is not available, since a term cannot be changed in place", help));
    }
    let is_outside = name.starts_with('$') || built_ins::OUTSIDE.split_whitespace().any(|known| known == name);
    (is_outside || built_ins::PREDICATES.contains(wanted)).then_some((
        "is not allowed in a rule file",
        "rules cannot use files, the network, other programs or Prolog's own settings: work from the board alone",
    ))
}

pub fn suggest(wanted: &Predicate, known: &BTreeSet<Predicate>) -> Option<String> {
    let by_arity = |known: &&Predicate| known.arity.abs_diff(wanted.arity);
    let same_name = known.iter().filter(|known| known.name == wanted.name).min_by_key(by_arity).cloned();
    let same_arity = known.iter().filter(|known| known.arity == wanted.arity).map(|known| known.name.as_str());
    let near = same_name.or_else(|| Some(Predicate::new(closest(&wanted.name, same_arity)?, wanted.arity)))?;
    Some(format!("did you mean `{near}`?"))
}

/// The mark that `atom` is a habit or a misspelling for.
pub fn meant_mark(atom: &str) -> Option<&'static str> {
    match atom {
        "x" | "X" => Some("cross"),
        "o" | "O" => Some("nought"),
        "blank" => Some("empty"),
        // Words such as `across` and `enough` are near too, but a slip seldom takes the first letter.
        _ => closest(atom, MARKS).filter(|mark| *mark != atom && atom.to_lowercase().starts_with(&mark[..1])),
    }
}

pub fn missing(file: &RuleFile, graph: &CallGraph, hook: Hook) -> Option<Finding> {
    let (required, usage) = (&hook.predicate(), hook.usage());
    if file.defines(required) {
        return None;
    }
    if let Some(finding) = own_board::coursework(file).filter(|_| hook == Hook::Win) {
        return Some(finding);
    }
    let near = closest(&required.name, file.predicates.keys().map(|own| own.name.as_str()));
    let near = file.predicates.keys().find(|own| Some(own.name.as_str()) == near);
    let stand_in = stand_in(file, graph, required.arity).filter(|_| hook == Hook::Win);
    let finding = file.finding_about(
        Severity::Error,
        near.or(stand_in.map(|(own, _)| own)).unwrap_or(required),
        format!("the file does not define `{required}`"),
    );
    Some(finding.with_help(match near {
        Some(near) => format!("it has `{near}`, but the app calls {usage}"),
        None if let Some((own, arguments)) = stand_in => {
            format!("if `{own}` says who has won, add this clause: {usage} :- {}({arguments}).", own.name)
        }
        None => format!("add a clause {usage}"),
    }))
}

/// The predicate that looks most like `win/2` under another name, and the order of its arguments.
fn stand_in<'a>(file: &'a RuleFile, graph: &CallGraph, arity: usize) -> Option<(&'a Predicate, &'static str)> {
    let called: BTreeSet<Predicate> = graph.calls.iter().filter_map(|call| call.callee()).collect();
    let is_board =
        |node: &Node| matches!(node.kind, Kind::List(..)) || node.variable().is_some_and(|name| name.starts_with('B'));
    let is_named_so = |own: &Predicate| ["win", "won", "vict", "gan"].iter().any(|word| own.name.contains(word));
    // As in three([M,M,M|_], M).
    let is_a_pattern = |clause: &Clause| match clause.head().arguments() {
        [list, mark] | [mark, list] if let Kind::List(cells, _) = &list.kind => {
            mark.variable() != Some("_") && cells.iter().filter(|cell| cell.kind == mark.kind).count() > 1
        }
        _ => false,
    };
    let candidates = (file.predicates.iter())
        .filter(|(own, clauses)| own.arity == arity && (is_named_so(own) || clauses.iter().any(is_a_pattern)));
    let ordered = candidates.filter_map(|(own, clauses)| {
        let place = clauses.iter().find_map(|clause| clause.head().arguments().iter().position(is_board))?;
        Some((own, if place == 0 { "Board, Player" } else { "Player, Board" }))
    });
    ordered.min_by_key(|(own, _)| (!is_named_so(own), called.contains(own)))
}

/// Predicates that nothing calls, and that are one slip away from one of the contract or, if they are
/// only facts, from one that the file does call.
pub fn near_misses(file: &RuleFile, graph: &CallGraph, hooks: &[Predicate]) -> Vec<Finding> {
    let called: BTreeSet<Predicate> = graph.calls.iter().filter_map(|call| call.callee()).collect();
    let mut passed_as_data = BTreeSet::new();
    for body in file.predicates.values().flatten().filter_map(|clause| clause.body()) {
        body.walk(&mut |node| passed_as_data.extend(node.atom()));
    }
    let unused =
        |own: &&Predicate| !hooks.contains(own) && !called.contains(own) && !passed_as_data.contains(own.name.as_str());
    let helpers: Vec<&Predicate> = called.iter().filter(|callee| file.defines(callee)).take(MAX_HELPERS).collect();
    let slip = |own: &Predicate| {
        let is_only_facts = file.predicates[own].iter().all(|clause| clause.body().is_none());
        let mut candidates =
            hooks.iter().chain(helpers.iter().copied().filter(|_| is_only_facts && own.name.len() > 3));
        let one_letter_off =
            |hook: &Predicate| hook.arity == own.arity && strsim::osa_distance(&hook.name, &own.name) == 1;
        let hook = candidates.find(|hook| hook.name == own.name || one_letter_off(hook))?;
        let message = format!("nothing calls `{own}`, so it has no effect");
        Some(file.finding_about(Severity::Warning, own, message).with_help(format!("did you mean `{hook}`?")))
    };
    file.predicates.keys().filter(unused).filter_map(slip).collect()
}
