//! Hooks that are there, but cannot have their effect.

use crate::rules::contract::Hook;
use crate::rules::file::{Clause, RuleFile};
use crate::syntax::{Finding, Severity};

pub fn mistakes(file: &RuleFile) -> Vec<Finding> {
    let mut findings = Vec::new();
    for hook in [Hook::SideName, Hook::Text, Hook::Shelf] {
        let is_sound = |clause: &&Clause| {
            let (first, rest) = clause.head().arguments().split_at(1);
            let has_subject = match hook {
                Hook::SideName => matches!(first[0].atom(), Some("cross" | "nought")),
                _ => first[0].variable().is_none(),
            };
            clause.body().is_none() && has_subject && rest.iter().all(|node| node.text().is_some())
        };
        findings.extend(file.clauses(hook).iter().filter(|clause| !is_sound(clause)).map(|clause| {
            let example = match hook {
                Hook::SideName => "game_side(cross, en, \"Black\")",
                Hook::Text => "game_text(slide, en, \"Slide a mark\")",
                _ => "game_shelf(in_a_row)",
            };
            file.finding(Severity::Warning, &clause.head().span, format!("this clause of `{hook}` has no effect"))
                .with_help(format!("it is read without running the file, so write a plain fact such as {example}"))
        }));
    }
    let pieces = file.clauses(Hook::Piece).iter().map(|clause| &clause.head().arguments()[0]);
    findings.extend(pieces.filter(|piece| matches!(piece.atom(), Some("x" | "o"))).map(|piece| {
        file.finding(Severity::Error, &piece.span, "players write `x` and `o` for `cross` and `nought`")
            .with_help("give the piece another name, such as `letter_o`")
    }));
    let (features, about) = (&file.features, |hook: Hook, what: String| {
        file.finding_about(Severity::Warning, &hook.predicate(), format!("`{hook}` {what}"))
    });
    if features.has(Hook::State) && !features.has(Hook::GameMove) {
        findings.push(
            about(Hook::State, "gives a state that no move changes".into())
                .with_help(format!("write the moves as {}, or rename yours if it is a helper", Hook::GameMove.usage())),
        );
    }
    if features.has(Hook::Chance) && !features.has(Hook::GameMove) {
        let lacking = about(Hook::Chance, format!("needs `{}`, which plays its outcomes", Hook::GameMove));
        let help =
            format!("write the moves as {}, and keep in the state when it is time to roll", Hook::GameMove.usage());
        findings.push(Finding { severity: Severity::Error, ..lacking }.with_help(help));
    }
    let is_called = |hook: Hook| {
        super::calls::CallGraph::new(file).calls.iter().any(|call| call.callee() == Some(hook.predicate()))
    };
    if let Some(idle) = features
        .first_of([Hook::MoveAfter, Hook::Move])
        .filter(|&idle| features.has(Hook::GameMove) && !is_called(idle))
    {
        findings.push(
            about(idle, format!("is never asked, because `{}` lists the moves", Hook::GameMove))
                .with_help("keep one of them"),
        );
    }
    findings
}
