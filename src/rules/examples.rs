//! What a file says that some moves must lead to.

use std::fmt;

use super::contract::Hook;
use super::file::RuleFile;
use crate::game::{Outcome, Side};
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Kind, Node, Severity};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Expected {
    Outcome(Outcome),
    /// The last move is not allowed.
    Illegal,
}

const RESULTS: [(&str, Expected); 5] = [
    ("cross", Expected::Outcome(Outcome::Won(Side::Cross))),
    ("nought", Expected::Outcome(Outcome::Won(Side::Nought))),
    ("draw", Expected::Outcome(Outcome::Draw)),
    ("ongoing", Expected::Outcome(Outcome::Ongoing)),
    ("illegal", Expected::Illegal),
];

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(RESULTS.iter().find(|(_, known)| known == self).map_or("", |(name, _)| name))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Example {
    /// In the game's notation.
    pub moves: String,
    pub expected: Expected,
    pub span: Span,
}

impl RuleFile {
    /// Each `game_example/2`, or what is wrong with it. An older file may have a helper of that name.
    pub fn examples(&self) -> Vec<Result<Example, Finding>> {
        let name = Hook::Example.predicate();
        let mut is_helper = self.dynamic.contains(&name);
        for body in self.predicates.values().flatten().filter_map(|clause| clause.body()).chain(&self.goals) {
            body.walk(&mut |node| is_helper |= node.compound().is_some_and(|(called, _)| called == name.name));
        }
        let read = |head: &Node, is_fact: bool| {
            let moves = self.moves_of(&head.arguments()[0]).map_err(|why| format!("in this example, {why}"))?;
            let result = RESULTS.iter().find(|(name, _)| head.arguments()[1].atom() == Some(name));
            match result {
                _ if !is_fact => Err("an example is a plain fact".to_owned()),
                Some((_, Expected::Illegal)) if moves.trim().is_empty() => {
                    Err("this example has no move to be illegal".into())
                }
                Some(&(_, expected)) => Ok(Example { moves, expected, span: head.span.clone() }),
                None => Err("an example ends in `cross`, `nought`, `draw`, `ongoing` or `illegal`".into()),
            }
        };
        let example = |clause: &super::file::Clause| {
            read(clause.head(), clause.body().is_none()).map_err(|why| {
                self.finding(Severity::Error, &clause.head().span, why)
                    .with_help("write it as game_example([a1, b1, a2, b2, a3], cross).")
            })
        };
        self.clauses(Hook::Example).iter().filter(|_| !is_helper).map(example).collect()
    }

    fn moves_of(&self, node: &Node) -> Result<String, String> {
        let step = |node: &Node| self.source.excerpt(&node.span).replace([' ', '\'', ')'], "").replace(['(', ','], ":");
        let written =
            |item: &Node| Vec::from_iter(item.items().unwrap_or(std::slice::from_ref(item)).iter().map(step)).join("/");
        match (&node.kind, node.text()) {
            (Kind::List(items, None), _) => Ok(Vec::from_iter(items.iter().map(written)).join(" ")),
            (_, Some(text)) => Ok(text.into()),
            _ => Err("the moves are not a list".into()),
        }
    }
}
