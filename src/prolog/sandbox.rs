//! Linking a user's file so that it can call only its own predicates and the safe ones.
//!
//! No goal reaches Scryer under the name that the file gave it, unless that name is on the safe list
//! or is a hook's. Any other gets a prefix, and so can only mean a predicate of the file's own. A goal
//! that is not known until the rules run goes through `lib/late.pl`, and through a table made here.

use std::collections::{BTreeMap, BTreeSet};

use super::arithmetic::{assignment, evaluates, holds_a_sum, is_big, simplified};
use super::grammar::translate;
use super::letters::Letters;
use super::term::{OWN_PREFIX, Term};
use super::written::written;
use crate::rules::imports::is_provided;
use crate::rules::lint::goal_arguments;
use crate::rules::{Hook, RuleFile, SafeList, Toolkit};
use crate::syntax::{Node, Predicate};

/// The most arguments for which `lib/swi.pl` has a lambda.
const LAMBDA_ARGUMENTS: usize = 4;

pub struct Sandbox<'a> {
    module: &'static str,
    file: &'a RuleFile,
    safe: SafeList,
    /// For a query, what it may call in the CPU's modules, with the names that they have there.
    elsewhere: BTreeMap<(&'static str, Predicate), String>,
    late_sums: bool,
    /// Outside a clause, Scryer loses the module of a goal that stands within two others, so each names its own.
    names_module: bool,
    variables: usize,
    /// The names of the library's predicates that the linked goals call.
    pub called: BTreeSet<String>,
    /// The names that stand as data, of which a goal may be built.
    data: BTreeSet<String>,
}

/// The name under which a predicate of a file's own is linked.
pub fn own_name(predicate: &Predicate) -> String {
    if Hook::is_called(predicate) { predicate.name.clone() } else { format!("{OWN_PREFIX}{}", predicate.name) }
}

fn cuts(goal: &Term) -> bool {
    match goal.parts() {
        Some(("," | ";" | "->" | "*->" | ":", parts)) => parts.iter().any(cuts),
        other => other == Some(("!", &[])),
    }
}

impl<'a> Sandbox<'a> {
    pub fn for_game(toolkit: &Toolkit, file: &'a RuleFile) -> Self {
        Self::new("game", file, toolkit.safe_for_game(file))
    }

    pub fn for_cpu(toolkit: &Toolkit, file: &'a RuleFile) -> Self {
        Self::new("minimax", file, toolkit.safe_for_cpu(file))
    }

    fn new(module: &'static str, file: &'a RuleFile, safe: SafeList) -> Self {
        let late_sums = file.predicates.values().flatten().map(|clause| &clause.0).chain(&file.goals).any(holds_a_sum);
        let (elsewhere, called, data) = Default::default();
        Self { module, file, safe, elsewhere, late_sums, names_module: false, variables: 0, called, data }
    }

    /// A goal that the file has written.
    pub fn link<'n>(&mut self, goal: &'n Node, variables: &mut Vec<&'n str>) -> Term {
        self.outside_clauses(&written(goal, variables, Some(self.file)))
    }

    fn outside_clauses(&mut self, goal: &Term) -> Term {
        self.names_module = true;
        let linked = self.goal(goal, 0);
        self.names_module = false;
        linked
    }

    fn in_own_module(&self, goal: Term) -> Term {
        if self.names_module { Term::apply(":", [Term::atom(self.module), goal]) } else { goal }
    }

    /// A goal that a person has typed, which may also call the CPU's predicates.
    pub fn link_query<'n>(
        &mut self,
        toolkit: &Toolkit,
        cpu: Option<&RuleFile>,
        goal: &'n Node,
        variables: &mut Vec<&'n str>,
    ) -> Term {
        let own = cpu.into_iter().flat_map(|cpu| cpu.predicates.keys().chain(&cpu.dynamic));
        self.elsewhere.extend(own.map(|own| (("minimax", own.clone()), own_name(own))));
        let offered = toolkit.about_positions();
        self.elsewhere.extend(offered.map(|offered| (("position", offered.clone()), offered.name.clone())));
        self.late_sums |= holds_a_sum(goal);
        self.outside_clauses(&written(goal, variables, None))
    }

    /// All the clauses of the file's module. Its directives and any query must have been linked before.
    pub fn clauses(&mut self) -> Vec<Term> {
        let (file, mut linked, mut as_written) = (self.file, vec![], vec![]);
        for (predicate, clauses) in &file.predicates {
            for clause in clauses {
                let (head, body) = self.plain(&written(&clause.0, &mut vec![], Some(file)));
                if !file.dynamic.contains(predicate) {
                    linked.push(self.clause(predicate, &head, body.as_ref()));
                }
                as_written.push((predicate, body.map_or(head.clone(), |body| Term::apply(":-", [head, body]))));
            }
        }
        let is_read = ["clause", "listing"].iter().any(|name| self.data.contains(*name))
            || ["$own_clause", "$own_listing"].iter().any(|name| self.called.contains(*name));
        as_written.retain(|(predicate, _)| is_read || file.dynamic.contains(predicate));
        if !as_written.is_empty()
            || self.called.iter().any(|name| name.starts_with("$late") || name.starts_with("$own"))
        {
            linked.extend(self.tables(as_written.into_iter().map(|(_, clause)| clause).collect()));
        }
        linked
    }

    fn clause(&mut self, predicate: &Predicate, head: &Term, body: Option<&Term>) -> Term {
        let (mut arguments, mut body) = (self.as_data(head.arguments()), body.map(|body| self.goal(body, 0)));
        for big in arguments.iter_mut().filter(|argument| is_big(argument)) {
            let slot = self.fresh();
            let same = Term::apply("=", [slot.clone(), std::mem::replace(big, slot)]);
            body = Some(body.into_iter().fold(same, Term::and));
        }
        Letters::clause(&Term::apply(&own_name(predicate), arguments), body.as_ref())
    }

    fn plain(&mut self, clause: &Term) -> (Term, Option<Term>) {
        match clause.parts() {
            Some((":-", [head, body])) => (head.clone(), Some(body.clone())),
            Some(("-->", [head, body])) => {
                let [from, to] = [self.fresh(), self.fresh()];
                (head.with([from.clone(), to.clone()]), Some(translate(body, &from, &to, &mut || self.fresh())))
            }
            _ => (clause.clone(), None),
        }
    }

    /// What `lib/late.pl` and `lib/database.pl` need to know of the file.
    fn tables(&mut self, as_written: Vec<Term>) -> Vec<Term> {
        let (file, module, never) = (self.file, Term::atom(self.module), Term::atom("fail"));
        let table = |name, arity| Letters::clause(&Term::most_general(name, arity), Some(&never));
        let mut clauses = vec![table("$written", 1)];
        clauses.extend(
            self.as_data(&as_written)
                .into_iter()
                .map(|clause| Letters::clause(&Term::apply("$written", [clause]), None)),
        );
        // What the translation of a grammar rule may add.
        if self.called.contains("$late_phrase") || self.data.contains("phrase") {
            self.data.extend(["=", "call", "phrase"].map(String::from));
        }
        self.data.insert("true".into());
        let own = file.predicates.keys().chain(&file.dynamic);
        let offered = self.safe.keys().filter(|safe| self.data.contains(&safe.name));
        let known: BTreeSet<Predicate> = own.chain(offered).cloned().collect();
        for predicate in &known {
            let kind = match file.defines(predicate) {
                true if file.dynamic.contains(predicate) => "dynamic",
                true => "static",
                false => "library",
            };
            let [head, linked] =
                [&predicate.name, &own_name(predicate)].map(|name| Term::most_general(name, predicate.arity));
            clauses.push(Term::apply("$known", [head, linked, Term::atom(kind)]));
        }
        self.late_sums = true;
        let built: Vec<_> = known.iter().filter(|own| self.data.contains(&own.name) || Hook::is_called(own)).collect();
        let entry = |goal, linked| Letters::clause(&Term::apply("$dispatch", [goal]), Some(&linked));
        for predicate in built {
            let goal = Term::most_general(&predicate.name, predicate.arity);
            let linked = self.goal(&goal, 0);
            clauses.push(entry(goal, Term::atom("!").and(linked)));
        }
        let goal = self.fresh();
        clauses.push(entry(goal.clone(), self.call("$late_own", [module.clone(), goal])));
        if file.dynamic.iter().any(|own| file.predicates.contains_key(own)) {
            clauses.push(Term::apply(":-", [Term::apply("initialization", [self.call("$store_written", [module])])]));
        }
        clauses
    }

    fn fresh(&mut self) -> Term {
        self.variables += 1;
        Term::Variable(format!("_R{}", self.variables))
    }

    fn call(&mut self, name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        self.called.insert(name.into());
        self.in_own_module(Term::apply(name, arguments))
    }

    fn as_data(&mut self, terms: &[Term]) -> Vec<Term> {
        for term in terms {
            term.each_name(&mut |name| _ = self.data.contains(name) || self.data.insert(name.into()));
        }
        terms.to_vec()
    }

    /// A call of the library that is told whose goals or clauses `terms` are.
    fn in_module(&mut self, name: &str, terms: &[Term]) -> Term {
        let arguments = [vec![Term::atom(self.module)], self.as_data(terms)].concat();
        self.call(name, arguments)
    }

    fn late(&mut self, goal: &Term) -> Term {
        self.in_module("$late_call", std::slice::from_ref(goal))
    }

    /// `goal` will be given `extra` more arguments.
    fn goal(&mut self, goal: &Term, extra: usize) -> Term {
        let Some((name, arguments)) = goal.parts() else { return self.late(goal) };
        let predicate = Predicate::new(name, arguments.len() + extra);
        match (name, arguments, extra) {
            ("!", [], 0) => goal.clone(),
            (";", [left, otherwise], 0) if let Some(("*->", [condition, then])) = left.parts() => {
                let (holds, condition) = (self.fresh(), self.goal(condition, 0));
                let branch =
                    Term::apply("->", [Term::apply("==", [holds.clone(), Term::atom("true")]), self.goal(then, 0)]);
                self.call("$soft_cut", [condition, holds]).and(Term::apply(";", [branch, self.goal(otherwise, 0)]))
            }
            ("*->", [condition, then], 0) => Term::apply("call", [self.goal(condition, 0)]).and(self.goal(then, 0)),
            // In Scryer, a cut in a condition would cut the whole clause.
            ("->", [condition, then], 0) if cuts(condition) => {
                Term::apply(name, [Term::apply("call", [self.goal(condition, 0)]), self.goal(then, 0)])
            }
            ("," | ";" | "->", [first, second], 0) => Term::apply(name, [self.goal(first, 0), self.goal(second, 0)]),
            (":", [Term::Atom(module), inner], _) => self.qualified(module, inner, extra),
            ("," | ";" | "->" | "*->" | ":", _, _) if predicate.arity == 2 => self.late(goal),
            _ if self.file.defines(&predicate) || !self.safe.contains_key(&predicate) => {
                let arguments = self.as_data(arguments);
                self.in_own_module(Term::apply(&own_name(&predicate), arguments))
            }
            _ => self.library(goal, &predicate, extra),
        }
    }

    /// A module's name opens nothing that the file could not call without it.
    fn qualified(&mut self, module: &str, goal: &Term, extra: usize) -> Term {
        let Some((name, arguments)) = goal.parts() else { return self.late(goal) };
        let predicate = Predicate::new(name, arguments.len() + extra);
        let found = self.elsewhere.iter().find(|((home, own), _)| *home == module && *own == predicate);
        match found.map(|(_, linked)| linked.clone()) {
            Some(linked) => {
                self.called.insert(linked.clone());
                Term::apply(":", [Term::atom(module), Term::apply(&linked, arguments.to_vec())])
            }
            None if is_provided(module) && self.safe.contains_key(&predicate) && !Hook::is_called(&predicate) => {
                self.library(goal, &predicate, extra)
            }
            None => self.goal(goal, extra),
        }
    }

    /// A call of `predicate`, which is on the safe list.
    fn library(&mut self, goal: &Term, predicate: &Predicate, extra: usize) -> Term {
        let (name, arguments) = (predicate.name.as_str(), goal.arguments());
        let goals = goal_arguments(name, predicate.arity);
        match (name, arguments) {
            (
                "assert" | "asserta" | "assertz" | "retract" | "retractall" | "abolish" | "clause" | "listing"
                | "current_predicate",
                _,
            ) => self.in_module(&format!("$own_{name}"), arguments),
            ("apply", _) => self.in_module("$late_apply", arguments),
            (">>", [_, _, ..]) if extra == 0 => {
                self.in_module("$late_lambda", &[&arguments[..2], &[Term::List(arguments[2..].to_vec())]].concat())
            }
            (">>", [parameters, body]) => self.lambda(parameters, body, extra).unwrap_or_else(|| self.late(goal)),
            (">>" | "^" | "phrase" | "bagof" | "setof" | "aggregate", _) if extra > 0 => self.late(goal),
            ("^", [_, inner]) => self.goal(inner, 0),
            ("phrase", [body, list, rest @ ..]) => self.phrase(body, list, rest.first().unwrap_or(&Term::List(vec![]))),
            ("bagof" | "setof" | "aggregate", [template, inner, result]) => {
                // It will stand twice, and a `_` in it is a free variable.
                let mut inner = inner.clone();
                Term::each_variable(std::slice::from_mut(&mut inner), &mut |name| {
                    if name == "_" {
                        *name = self.fresh().to_string();
                    }
                });
                let ([template, result], linked) = ([template, result].map(Term::clone), self.goal(&inner, 0));
                self.as_data(&[template.clone(), result.clone()]);
                self.call(&format!("${name}"), [template, inner, linked, result])
            }
            (_, [left, right]) if evaluates(name) => self.evaluation(name, left, right),
            _ if (evaluates(name) && self.late_sums) || goals.iter().any(|&(place, _)| place >= arguments.len()) => {
                self.late(goal)
            }
            _ => {
                // With a written index, Scryer's own is right, and quicker.
                let is_plain = matches!((name, arguments.first()), ("nth0" | "nth1" | "arg", Some(Term::Integer(1..))));
                let linked = if is_plain { name.into() } else { self.safe[predicate].clone() };
                let argument = |(place, argument): (usize, &Term)| match goals.iter().find(|goal| goal.0 == place) {
                    Some(&(_, extra)) => self.goal(argument, extra),
                    None => self.as_data(std::slice::from_ref(argument)).remove(0),
                };
                let arguments: Vec<Term> = arguments.iter().enumerate().map(argument).collect();
                self.call(&linked, arguments)
            }
        }
    }

    /// `None` unless its parameters are written out. It gets one for every argument, because Scryer
    /// looks its body up as a whole goal.
    fn lambda(&mut self, head: &Term, body: &Term, extra: usize) -> Option<Term> {
        let (shared, parameters) = match head.parts() {
            Some(("/", [shared, parameters])) => (shared, parameters),
            _ => (&Term::List(vec![]), head),
        };
        let Term::List(parameters) = parameters else { return None };
        let missing = extra.checked_sub(parameters.len()).filter(|_| extra <= LAMBDA_ARGUMENTS)?;
        let added: Vec<Term> = (0..missing).map(|_| self.fresh()).collect();
        let parameters = Term::List([self.as_data(parameters), added.clone()].concat());
        let body =
            if added.is_empty() { body.clone() } else { Term::apply("call", [vec![body.clone()], added].concat()) };
        let body = self.goal(&body, 0);
        Some(self.call(">>", [Term::apply("/", [shared.clone(), parameters]), body]))
    }

    fn phrase(&mut self, body: &Term, list: &Term, rest: &Term) -> Term {
        let [from, to] = [self.fresh(), self.fresh()];
        let linked = match body {
            Term::Compound(..) | Term::Atom(_) | Term::List(_) | Term::Text(_) => {
                let goal = translate(body, &from, &to, &mut || self.fresh());
                Term::apply("call", [self.goal(&goal, 0)])
            }
            _ => self.in_module("$late_phrase", &[body.clone(), from.clone(), to.clone()]),
        };
        let ends = Term::apply(
            "=",
            [Term::List(vec![from.clone(), to]), Term::List(self.as_data(&[list.clone(), rest.clone()]))],
        );
        ends.and(self.call("$can_be_list", [from]).and(linked))
    }

    fn evaluation(&mut self, name: &str, left: &Term, right: &Term) -> Term {
        let (mut steps, late_sums) = (vec![], self.late_sums);
        let mut simple = |term| simplified(term, late_sums, &mut || self.fresh(), &mut steps);
        let last = match name {
            "is" => assignment(left, simple(right), &mut || self.fresh()),
            _ => Term::apply(name, [simple(left), simple(right)]),
        };
        self.called.extend(steps.iter().filter_map(|step| Some(step.parts()?.0.to_owned())));
        steps.into_iter().rfold(last, |rest, step| step.and(rest))
    }
}
