//! Prolog terms with their places in the file.

use std::fmt;

use super::lexer::Span;

#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Variable(String),
    Number(String),
    Text(String),
    /// An atom is a compound without arguments.
    Compound(String, Vec<Node>),
    /// The items, and what follows the bar.
    List(Vec<Node>, Option<Box<Node>>),
}

impl Node {
    /// A term that stands for this one in the text.
    pub fn like(&self, kind: Kind) -> Self {
        Self { kind, span: self.span.clone() }
    }

    pub fn apply(&self, name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        self.like(Kind::Compound(name.into(), arguments.into_iter().collect()))
    }

    pub fn compound(&self) -> Option<(&str, &[Node])> {
        match &self.kind {
            Kind::Compound(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }

    pub fn arguments(&self) -> &[Node] {
        self.compound().map_or(&[], |(_, arguments)| arguments)
    }

    pub fn atom(&self) -> Option<&str> {
        self.compound().filter(|(_, arguments)| arguments.is_empty()).map(|(name, _)| name)
    }

    /// An atom or double-quoted text.
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) => Some(text),
            _ => self.atom(),
        }
    }

    pub fn integer(&self) -> Option<i64> {
        match &self.kind {
            Kind::Number(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<&str> {
        match &self.kind {
            Kind::Variable(name) => Some(name),
            _ => None,
        }
    }

    /// The items of a list that has no bar.
    pub fn items(&self) -> Option<&[Node]> {
        match &self.kind {
            Kind::List(items, None) => Some(items),
            _ => None,
        }
    }

    /// Visits this term and every term inside it, left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        match &self.kind {
            Kind::Compound(_, arguments) => arguments.iter().for_each(|node| node.walk(visit)),
            Kind::List(items, tail) => items.iter().chain(tail.as_deref()).for_each(|node| node.walk(visit)),
            _ => {}
        }
    }

    /// The predicates named by `a/1`, `(a/1, b/2)` or `[a/1, b//2]`.
    pub fn indicators(&self) -> Vec<Predicate> {
        let mut found = Vec::new();
        self.walk(&mut |node| {
            if let Some((slash @ ("/" | "//"), [name, arity])) = node.compound()
                && let (Some(name), Some(arity @ 0..=250)) = (name.atom(), arity.integer())
            {
                found.push(Predicate::new(name, arity as usize + if slash == "//" { 2 } else { 0 }));
            }
        });
        found
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Predicate {
    pub name: String,
    pub arity: usize,
}

impl Predicate {
    /// Of indicators with spaces between them.
    pub fn set(indicators: &str) -> std::collections::BTreeSet<Self> {
        indicators.split_whitespace().filter_map(Self::parse).collect()
    }

    /// The name by which a user's file calls an export of the library.
    pub fn public_name(&self) -> &str {
        self.name.trim_start_matches("swi_")
    }

    pub fn new(name: &str, arity: usize) -> Self {
        Self { name: name.to_owned(), arity }
    }

    /// Reads `name/arity`.
    pub fn parse(indicator: &str) -> Option<Self> {
        let (name, arity) = indicator.rsplit_once('/')?;
        Some(Self::new(name, arity.parse().ok()?))
    }

    /// The predicate that `goal` calls when it is given `extra` more arguments.
    pub fn of(goal: &Node, extra: usize) -> Option<Self> {
        goal.compound().map(|(name, arguments)| Self::new(name, arguments.len() + extra))
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.name, self.arity)
    }
}
