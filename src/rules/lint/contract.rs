//! Clauses that can never match, because they disagree with the contract about boards and players.

use std::collections::{BTreeMap, BTreeSet};

use super::calls::{CallGraph, calls_in};
use super::names::{MARKS, meant_mark};
use super::own_board::wrapped_boards;
use crate::game::Size;
use crate::rules::about::fixed_size;
use crate::rules::contract::{Hook, Role};
use crate::rules::file::{Clause, RuleFile};
use crate::syntax::{Finding, Kind, Node, Predicate, Severity};

pub const ROWS_HELP: &str = "get the rows from `board_rows/2`: board_rows(Board, Rows)";
const MARKS_HELP: &str = "the marks are `cross` and `nought`, and a free cell is `empty`";

type Roles = BTreeMap<Predicate, Vec<Option<Role>>>;

fn contract_roles(file: &RuleFile) -> Roles {
    file.features.hooks().map(|hook| (hook.predicate(), hook.roles())).collect()
}

fn role_of(node: &Node, clause: &Clause, roles: Option<&Vec<Option<Role>>>) -> Option<Role> {
    let name = node.variable().filter(|name| *name != "_")?;
    let mut arguments = clause.head().arguments().iter().zip(roles?);
    arguments.find_map(|(argument, role)| role.filter(|_| argument.variable() == Some(name)))
}

/// Adds the helpers that are given a board or a player at every call, a few calls deep.
fn infer_roles(file: &RuleFile) -> Roles {
    let mut roles = contract_roles(file);
    for _ in 0..3 {
        let mut inferred = Roles::new();
        for (caller, clauses) in &file.predicates {
            for (clause, body) in clauses.iter().filter_map(|clause| Some((clause, clause.body()?))) {
                for call in calls_in(file, None, body, clause.hidden_arguments()) {
                    let Some(callee) = call.callee() else { continue };
                    let given = |place| role_of(call.goal.arguments().get(place)?, clause, roles.get(caller));
                    let here: Vec<_> = (0..callee.arity).map(given).collect();
                    let agreed = inferred.entry(callee).or_insert_with(|| here.clone());
                    agreed.iter_mut().zip(here).for_each(|(role, here)| *role = role.filter(|_| *role == here));
                }
            }
        }
        inferred.extend(contract_roles(file));
        roles = inferred;
    }
    roles
}

/// Every term that a clause matches against a board or a player.
fn terms_with_roles(file: &RuleFile) -> Vec<(&Predicate, &Node, Role)> {
    let roles = infer_roles(file);
    let mut found = Vec::new();
    for (predicate, clauses) in &file.predicates {
        let Some(own) = roles.get(predicate) else { continue };
        for clause in clauses {
            found.extend(
                clause.head().arguments().iter().zip(own).filter_map(|(node, role)| Some((predicate, node, (*role)?))),
            );
            for call in clause.body().into_iter().flat_map(|body| calls_in(file, None, body, 0)) {
                if let Some((test @ ("=" | "==" | "\\=" | "\\=="), [left, right])) = call.goal.compound()
                    // A rule that is asked who has won must keep the empty cells from winning.
                    && !(test.starts_with('\\') && [left, right].iter().any(|side| side.atom() == Some("empty")))
                {
                    for (variable, term) in [(left, right), (right, left)] {
                        found.extend(role_of(variable, clause, Some(own)).map(|role| (predicate, term, role)));
                    }
                }
            }
        }
    }
    found
}

/// Board patterns that cannot match a board of `size`.
pub fn wrong_board_lengths(file: &RuleFile, size: Size) -> Vec<Finding> {
    // Where the player picks the size, a pattern may be meant for another one.
    let adjustable = !file.clauses(Hook::Option).is_empty();
    let severity = if adjustable { Severity::Warning } else { Severity::Error };
    let wrong = |(_, node, role): (&Predicate, &Node, Role)| {
        let Kind::List(items, tail) = &node.kind else { return None };
        // Its lists may be towers.
        let may_be_flat = items.len() == size.area() || tail.is_some();
        let has_towers = file.features.has(Hook::Piece) && may_be_flat;
        if role == Role::Board && !has_towers && items.iter().any(|item| matches!(item.kind, Kind::List(..))) {
            return Some(
                file.finding(
                    Severity::Error,
                    &node.span,
                    "this pattern is a list of rows, but the board is one flat list",
                )
                .with_help(ROWS_HELP),
            );
        }
        // `[]` is where a walk along the board ends.
        let fits = items.is_empty() || items.len() == size.area() || (tail.is_some() && items.len() < size.area());
        (role == Role::Board && !fits).then(|| {
            let message = format!("this pattern has {} cells, but the board has {}", items.len(), size.area());
            let help = format!("write one flat list with an item for each cell of the {size} board, `_` for any");
            file.finding(severity, &node.span, message).with_help(help)
        })
    };
    terms_with_roles(file).into_iter().filter_map(wrong).collect()
}

pub fn mistakes(file: &RuleFile, graph: &CallGraph, used: &BTreeSet<Predicate>) -> Vec<Finding> {
    let mut findings = fixed_size(file).map(|size| wrong_board_lengths(file, size)).unwrap_or_default();
    let (wrapped, has_own_pieces) = (wrapped_boards(file), file.features.first_of([Hook::Piece, Hook::Cell]).is_some());
    for (predicate, node, role) in terms_with_roles(file) {
        let finding = match (role, &node.kind) {
            (_, Kind::Variable(_)) => None,
            (Role::Board, Kind::List(..)) if has_own_pieces => None,
            (Role::Board, Kind::List(items, _)) => items
                .iter()
                .filter(|item| !matches!(item.kind, Kind::List(..)))
                .find_map(|item| not_a_mark(file, item, &MARKS)),
            _ if *predicate == Hook::Win.predicate()
                && (role == Role::Board || (node.atom().is_none() && node.integer().is_none())) =>
            {
                let finding = file.finding(
                    Severity::Error,
                    &node.span,
                    format!("`{predicate}` takes the board first, as a list"),
                );
                Some(finding.with_help(format!("write {}", Hook::Win.usage())))
            }
            (Role::Board, _)
                if !wrapped.is_empty() && !file.features.hooks().any(|hook| hook.predicate() == *predicate) =>
            {
                None
            }
            (Role::Board, _) => {
                let verb = if *predicate == file.features.mover().predicate() { "gave" } else { "has" };
                let message =
                    format!("`{predicate}` {verb} `{}` where a board was expected", file.source.excerpt(&node.span));
                Some(file.finding(Severity::Error, &node.span, message).with_help("a board is a list of its cells"))
            }
            (Role::Player, _) => not_a_mark(file, node, &MARKS[..2]),
        };
        let taken = file.features.hooks().find(|hook| *hook != Hook::Win && hook.predicate() == *predicate);
        findings.extend(finding.map(|finding| match (taken, &finding.help) {
            (Some(hook), Some(help)) if meant_mark(&file.source.excerpt(&node.span)).is_none() => {
                let help =
                    format!("{help}; the app calls `{hook}` as {}, so if this is a helper, rename yours", hook.usage());
                finding.with_help(help)
            }
            _ => finding,
        }));
    }
    if let [first, second, ..] = file.clauses(Hook::Size)
        && first.body().is_none()
    {
        let message = "this clause of `size/2` is never used, because the first always answers";
        findings.push(file.finding(Severity::Warning, &second.head().span, message).with_help("keep one of them"));
    }
    findings.extend(wrapped);
    let mut lines_reported = BTreeSet::new();
    findings.extend(stray_marks(file, graph, used));
    if !has_own_pieces {
        findings.extend(sought_in_vain(file, used));
    }
    findings.retain(|finding| lines_reported.insert(finding.line()));
    findings
}

fn not_a_mark(file: &RuleFile, node: &Node, allowed: &[&str]) -> Option<Finding> {
    if node.variable().is_some() || node.atom().is_some_and(|atom| allowed.contains(&atom)) {
        return None;
    }
    let shown = file.source.excerpt(&node.span);
    let message = format!("`{shown}` never matches: {MARKS_HELP}");
    let help = match meant_mark(&shown).filter(|mark| allowed.contains(mark)) {
        Some(mark) => format!("write `{mark}`"),
        None => "write a mark, or a variable, which starts with a capital letter".into(),
    };
    Some(file.finding(Severity::Error, &node.span, message).with_help(help))
}

/// `x`, `o` and misspelt marks in clauses that the game uses, unless they only translate or print them.
fn stray_marks(file: &RuleFile, graph: &CallGraph, used: &BTreeSet<Predicate>) -> Vec<Finding> {
    let mut innocent = BTreeSet::new();
    for call in &graph.calls {
        innocent.insert(call.goal.span.start);
        if matches!(call.goal.compound(), Some(("write" | "writeln" | "print" | "format" | "put_char", _))) {
            call.goal.walk(&mut |node| _ = innocent.insert(node.span.start));
        }
    }
    // The names of the game's own pieces, options and texts.
    let mut declared = BTreeSet::new();
    let declaring =
        graph.reachable([Hook::Piece, Hook::Option, Hook::Choice, Hook::State, Hook::Text].map(Hook::predicate));
    for clause in declaring.iter().filter_map(|own| file.predicates.get(own)).flatten() {
        clause.0.walk(&mut |node| declared.extend(node.atom()));
    }
    // And the letters that a fact translates the marks into.
    for fact in file.predicates.values().flatten().filter(|clause| clause.body().is_none()) {
        let atoms = || fact.head().arguments().iter().filter_map(Node::atom);
        declared.extend(atoms().filter(|atom| meant_mark(atom).is_some_and(|mark| atoms().any(|other| other == mark))));
    }
    let mut findings = Vec::new();
    for (_, clauses) in file.predicates.iter().filter(|(predicate, _)| used.contains(predicate)) {
        for clause in clauses {
            let mut atoms = Vec::new();
            clause
                .0
                .walk(&mut |node| atoms.extend(node.atom().filter(|_| node != clause.head()).map(|atom| (atom, node))));
            let mentions = |mark: &str| atoms.iter().any(|(atom, _)| *atom == mark);
            for (atom, node) in
                atoms.iter().filter(|(atom, node)| !innocent.contains(&node.span.start) && !declared.contains(atom))
            {
                if let Some(mark) = meant_mark(atom).filter(|mark| !mentions(mark)) {
                    let finding =
                        file.finding(Severity::Warning, &node.span, format!("`{atom}` is not a mark: {MARKS_HELP}"));
                    findings.push(finding.with_help(format!("did you mean `{mark}`?")));
                }
            }
        }
    }
    findings
}

/// A constant that is looked for among the cells, and is no mark.
fn sought_in_vain(file: &RuleFile, used: &BTreeSet<Predicate>) -> Vec<Finding> {
    let (roles, mut findings) = (infer_roles(file), Vec::new());
    for (predicate, clauses) in file.predicates.iter().filter(|(predicate, _)| used.contains(predicate)) {
        for (clause, body) in clauses.iter().filter_map(|clause| Some((clause, clause.body()?))) {
            for call in calls_in(file, None, body, 0) {
                let (Some(("member" | "memberchk", [sought, list])) | Some(("nth0" | "nth1", [_, list, sought]))) =
                    call.goal.compound()
                else {
                    continue;
                };
                let shown = file.source.excerpt(&sought.span);
                let is_stranger =
                    sought.integer().is_some() || sought.atom().is_some_and(|atom| !MARKS.contains(&atom));
                if is_stranger
                    && !["x", "o"].contains(&shown.as_str())
                    && role_of(list, clause, roles.get(predicate)) == Some(Role::Board)
                {
                    let finding =
                        file.finding(Severity::Warning, &sought.span, format!("no cell ever holds `{shown}`"));
                    findings.push(finding.with_help(format!("{MARKS_HELP}, not `{shown}`")));
                }
            }
        }
    }
    findings
}
