//! The clause behind a rule that does not finish, as `lib/loops.pl` tells of it.

use std::sync::Arc;

use super::blame::{advice, describe};
use super::recipe::Recipe;
use crate::engine::worker::timing::{Fault, Transcript};
use crate::game::Board;
use crate::prolog::Term;
use crate::rules::RuleFile;
use crate::rules::instrument::Origin;
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Predicate, Severity};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Evidence {
    /// It comes to itself with the same values.
    Recursion,
    /// Its `repeat` changes nothing between rounds.
    Repeat,
    /// The time went there, which proves nothing.
    Busy,
}

pub struct Suspect {
    file: Arc<RuleFile>,
    predicate: Predicate,
    head: Span,
    evidence: Evidence,
}

impl Suspect {
    pub fn proved(recipe: &Recipe, heard: &Transcript) -> Option<Self> {
        let event = heard.events().next()?;
        let [kind, place] = event.fields("loop").ok()?;
        let [Term::Integer(origin), Term::Integer(offset)] = place.fields("-").ok()? else { return None };
        let evidence = if *kind == Term::atom("repeat") { Evidence::Repeat } else { Evidence::Recursion };
        Self::at(recipe, *origin as usize, *offset as usize, evidence)
    }

    pub fn busy(recipe: &Recipe, heard: &Transcript) -> Option<Self> {
        let (origin, offset) = heard.clause.split_once('-')?;
        Self::at(recipe, origin.parse().ok()?, offset.parse().ok()?, Evidence::Busy)
    }

    fn at(recipe: &Recipe, origin: usize, offset: usize, evidence: Evidence) -> Option<Self> {
        let file = if origin == Origin::Game as usize { &recipe.game } else { recipe.cpu.as_ref()? };
        file.predicates.iter().find_map(|(predicate, clauses)| {
            let head = clauses.iter().map(|clause| &clause.head().span).find(|head| head.start == offset)?;
            Some(Self { file: file.clone(), predicate: predicate.clone(), head: head.clone(), evidence })
        })
    }

    pub fn is_proved(&self) -> bool {
        self.evidence != Evidence::Busy
    }

    /// Such as `go.pl:33`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.source.short_label(), self.file.source.line_at(self.head.start).0)
    }

    /// `subject` is what was asked: a hook, or a directive.
    pub fn explain(&self, subject: &str, fault: &Fault, board: Option<Board>) -> Finding {
        let clause = format!("this clause of `{}`", self.predicate);
        let (deed, help) = match self.evidence {
            Evidence::Recursion => (
                format!("did not finish, because {clause} loops"),
                Some("it comes back to itself with the same values: make each round get nearer to a last case"),
            ),
            Evidence::Repeat => (
                format!("did not finish, because {clause} loops"),
                Some("its `repeat` tries the same goals again and again, and nothing changes in between"),
            ),
            Evidence::Busy => (format!("{}; it was busy in {clause}", describe(fault)), advice(fault)),
        };
        let board = board.map(|board| format!(", on the board {board}")).unwrap_or_default();
        let finding = self.file.finding(Severity::Error, &self.head, format!("{subject} {deed}{board}"));
        Finding { help: help.map(String::from), ..finding }
    }
}
