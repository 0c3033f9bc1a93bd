//! The compiler, and which procedure a name stands for.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::grammar;
use crate::native::vm::bytecode::*;
use crate::native::vm::term::Functor;
use crate::rules::lint::may_change_clauses;
use crate::rules::{Clause, RuleFile};
use crate::syntax::lexer::Span;
use crate::syntax::{Kind, Node, Predicate};

/// A goal of the game's file that only Scryer can run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unsupported {
    pub span: Span,
    pub what: String,
}

/// The facts of dynamic predicates that no longer change, once the file has loaded.
pub type Tables = BTreeMap<Predicate, Vec<Node>>;

pub(super) type Clauses = Vec<(Node, Option<Node>)>;

pub(super) type Compilation<T> = Result<T, Unsupported>;

/// A procedure that is yet to be compiled.
#[derive(Clone)]
pub(super) struct Uncompiled {
    pub(super) procedure: usize,
    pub(super) unit: usize,
    /// The goal of the game that leads here.
    pub(super) origin: Unsupported,
    pub(super) clauses: Clauses,
    /// Its clauses may be others by the time that it is called.
    pub(super) may_change: Option<Predicate>,
}

/// The clause being compiled.
pub(super) struct Frame {
    pub(super) unit: usize,
    pub(super) origin: Unsupported,
    pub(super) slots: HashMap<String, usize>,
    pub(super) size: usize,
    /// How often the clause mentions each variable.
    pub(super) uses: HashMap<String, usize>,
}

impl Frame {
    pub(super) fn new_slot(&mut self) -> usize {
        self.size += 1;
        self.size - 1
    }

    /// One that the compiler writes. It is never taken for a variable that only one goal mentions.
    pub(super) fn new_variable(&mut self, like: &Node) -> Node {
        let name = format!("${}", self.new_slot());
        self.uses.insert(name.clone(), usize::MAX);
        variable(name, like)
    }
}

#[derive(Clone)]
pub struct Compiler<'a> {
    pub program: Bytecode,
    /// Each sees the exports of those before it. The game is the last.
    pub(super) units: Vec<&'a RuleFile>,
    pub tables: Option<&'a Tables>,
    pub(super) known: HashMap<(usize, Predicate), usize>,
    pub(super) pending: Vec<Uncompiled>,
    pub(super) has_late_calls: bool,
}

pub(super) fn apply(name: &str, arguments: impl IntoIterator<Item = Node>, like: &Node) -> Node {
    like.apply(name, arguments)
}

pub(super) fn variable(name: impl Into<String>, like: &Node) -> Node {
    like.like(Kind::Variable(name.into()))
}

pub(super) fn list(items: impl IntoIterator<Item = Node>, like: &Node) -> Node {
    like.like(Kind::List(items.into_iter().collect(), None))
}

pub(super) fn uses<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for node in nodes {
        node.walk(&mut |node| {
            node.variable()
                .filter(|name| *name != "_")
                .into_iter()
                .for_each(|name| *counts.entry(name.into()).or_default() += 1)
        });
    }
    counts
}

fn plain(clause: &Clause) -> (Node, Option<Node>) {
    match clause.body() {
        Some(body) if clause.hidden_arguments() > 0 => {
            let (head, body) = grammar::clause(clause.head(), body);
            (head, Some(body))
        }
        body => (clause.head().clone(), body.cloned()),
    }
}

impl<'a> Compiler<'a> {
    pub fn new(units: Vec<&'a RuleFile>) -> Self {
        let mut program = Bytecode { code: vec![Instruction::Answer, Instruction::Fail], ..Bytecode::default() };
        program.procedures.push(Procedure { built_in: Some(Primitive::Merged), ..Procedure::default() });
        Self { program, units, tables: None, known: HashMap::new(), pending: vec![], has_late_calls: false }
    }

    pub(super) fn game(&self) -> usize {
        self.units.len() - 1
    }

    /// For what a game can do without: if it does not compile, it leaves no trace.
    pub fn optional<T>(&mut self, compile: impl FnOnce(&mut Self) -> Compilation<T>) -> Option<T> {
        let mut trial = self.clone();
        let compiled = compile(&mut trial).ok()?;
        *self = trial;
        Some(compiled)
    }

    /// Any term of the file may end up as a goal, so each that names a predicate can be called.
    pub(super) fn allow_late_calls(&mut self, origin: &Unsupported) {
        let (game, mut named) = (self.units[self.game()], BTreeSet::new());
        for clause in game.predicates.values().flatten() {
            let goals = clause.body().map(|body| crate::rules::lint::goals_in(game, body)).unwrap_or_default();
            for argument in goals.into_iter().chain([clause.head()]).flat_map(Node::arguments) {
                argument.walk(&mut |node| named.extend(node.compound().map(|(name, given)| (name, given.len()))));
            }
        }
        for predicate in
            named.into_iter().flat_map(|(name, given)| (given..given + 6).map(move |arity| Predicate::new(name, arity)))
        {
            if let Some(procedure) = self.resolve(self.game(), &predicate, origin) {
                let name = self.program.atoms.add(&predicate.name);
                self.program.callable.insert(Functor { name, arity: predicate.arity }, procedure);
            }
        }
    }

    pub(super) fn resolve(&mut self, from: usize, predicate: &Predicate, origin: &Unsupported) -> Option<usize> {
        if let Some(&procedure) = self.known.get(&(from, predicate.clone())) {
            return Some(procedure);
        }
        let sees = |&unit: &usize| {
            let file = self.units[unit];
            file.defines(predicate) && (unit == from || unit == 0 || file.exports.contains(predicate))
        };
        // The first unit and the built-ins stand in for what the library exports, but for no file's own helper.
        let file = self.units[from];
        let table = self.tables.filter(|_| from == self.game()).and_then(|tables| tables.get(predicate));
        let is_own = table.is_some()
            || (from != 0 && file.defines(predicate) && (from == self.game() || !file.exports.contains(predicate)));
        let unit = is_own.then_some(from).or_else(|| [0].into_iter().chain((1..=from).rev()).find(sees));
        let built_in = Primitive::named(&predicate.name, predicate.arity).filter(|_| !is_own);
        let key = (unit.or(built_in.map(|_| 0))?, predicate.clone());
        if let Some(&procedure) = self.known.get(&key) {
            return Some(procedure);
        }
        let written =
            self.units[key.0].predicates.get(predicate).filter(|_| built_in.is_none_or(Primitive::is_short_cut));
        let clauses: Clauses = match table {
            Some(facts) => facts.iter().map(|fact| (fact.clone(), None)).collect(),
            None => written.into_iter().flatten().map(plain).collect(),
        };
        let is_remembered =
            key.0 != 0 && built_in.is_none() && predicate.arity > 0 && clauses.iter().any(|(_, body)| body.is_some());
        let procedure = self.add(Procedure { built_in, is_remembered, ..Procedure::default() }, key.0, origin, clauses);
        let file = self.units[key.0];
        if let Some(pending) = self.pending.last_mut().filter(|_| table.is_none() && file.dynamic.contains(predicate)) {
            pending.may_change = may_change_clauses(file).then(|| predicate.clone());
        }
        self.known.insert(key, procedure);
        Some(procedure)
    }

    pub(super) fn add(&mut self, new: Procedure, unit: usize, origin: &Unsupported, clauses: Clauses) -> usize {
        let procedure = self.program.procedures.len();
        self.program.procedures.push(new);
        self.pending.push(Uncompiled { procedure, unit, origin: origin.clone(), clauses, may_change: None });
        procedure
    }
}
