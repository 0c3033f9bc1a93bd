//! Files that keep the position their own way, as a program with its own game loop does.

use super::calls::{CallGraph, calls_in};
use crate::rules::contract::Hook;
use crate::rules::file::{Clause, RuleFile};
use crate::syntax::{Finding, Kind, Node, Predicate, Severity};

/// What courses on logic programming ask a board game to define.
const COURSEWORK: [&str; 5] = ["game_over", "initial_state", "move", "valid_moves", "display_game"];

/// For a file without `win/2` whose predicates pass a state of their own around.
pub fn coursework(file: &RuleFile) -> Option<Finding> {
    let own = |name: &str| file.predicates.keys().find(|own| own.name == name && **own != Hook::Move.predicate());
    let found: Vec<&Predicate> = COURSEWORK.into_iter().filter_map(own).collect();
    own("game_over").or(own("initial_state")).filter(|_| found.len() > 1)?;
    let listed = found.iter().map(|own| format!("`{own}`")).collect::<Vec<_>>().join(", ");
    let message = format!("the app calls `win/2` and `move/4`, which the file lacks, and not its {listed}");
    Some(file.finding_about(Severity::Error, found[0], message).with_help(
        "keep your predicates, and add one that translates between your state and the app's Board and Player: \
         a flat list of `cross`, `nought` and `empty`, which board_rows/2 cuts into rows, and `cross` or `nought`. \
         Then write game_result/4 and move/4 on top of yours. \
         \"A game with a state of its own\" in the rule contract has the clauses to copy",
    ))
}

/// For clauses of `win/2` that never hold: the first that reads stored facts.
pub fn reads_stored_facts(file: &RuleFile, clauses: &[Clause]) -> Option<Finding> {
    let (graph, changed) = (CallGraph::new(file), file.changed());
    let is_global = |own: &Predicate| own.name.ends_with("b_getval") || own.name == "bb_get";
    let is_unfilled = |own: &Predicate| file.dynamic.contains(own) && !file.predicates.contains_key(own);
    let (clause, stored) = clauses.iter().find_map(|clause| {
        let reached = graph.reachable(calls_in(file, None, clause.body()?, 0).iter().filter_map(|call| call.callee()));
        Some((clause, reached.into_iter().find(|own| changed.contains(own) || is_unfilled(own) || is_global(own))?))
    })?;
    let message = format!("this clause of `win/2` reads `{stored}`, but the app stores no moves there");
    Some(file.finding(Severity::Warning, &clause.head().span, message).with_help(
        "the position is in the first argument of win(Board, Player): read a cell with at(Board, Cell, Player)",
    ))
}

/// Goals of a hook that give its board to a helper whose every clause wants some other term.
pub fn wrapped_boards(file: &RuleFile) -> Vec<Finding> {
    let clash = |hook: Hook, clause: &Clause| {
        let board = clause.head().arguments().first()?.variable().filter(|name| *name != "_")?;
        conjuncts(clause.body()?).into_iter().find_map(|goal| {
            let helper = Predicate::of(goal, 0).filter(|helper| !file.dynamic.contains(helper))?;
            let place = goal.arguments().iter().position(|argument| argument.variable() == Some(board))?;
            let mut wanted = file.predicates.get(&helper)?.iter().map(|clause| clause.head().arguments().get(place));
            let shown = file.source.excerpt(&wanted.clone().next()??.span);
            let is_wrapped = |node: Option<&Node>| node.is_some_and(|node| matches!(node.kind, Kind::Compound(..)));
            let message = format!("`{helper}` wants `{shown}`, but `{hook}` gives it the board, which is a flat list");
            wanted.all(is_wrapped).then(|| (goal.span.clone(), message))
        })
    };
    let mut findings = Vec::new();
    for hook in file.features.hooks().filter(|hook| hook.takes_board_first()) {
        let clashes: Vec<_> = file.clauses(hook).iter().filter_map(|clause| clash(hook, clause)).collect();
        let decides_alone = hook == Hook::Win && file.features.first_of([Hook::Result, Hook::Stuck]).is_none();
        let (severity, outcome) = if decides_alone && clashes.len() == file.clauses(hook).len() {
            (Severity::Error, "no game can be won")
        } else {
            (Severity::Warning, "this clause never holds")
        };
        findings.extend(clashes.into_iter().map(|(span, message)| {
            file.finding(severity, &span, format!("{message}, so {outcome}"))
                .with_help("build that term first: board_rows(Board, Rows) gives the rows, and transpose/2 the columns")
        }));
    }
    findings
}

fn conjuncts(body: &Node) -> Vec<&Node> {
    match body.compound() {
        Some((",", [first, rest])) => [conjuncts(first), conjuncts(rest)].concat(),
        _ => vec![body],
    }
}
