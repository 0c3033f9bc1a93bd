//! A rule file read into clauses and directives.

use std::collections::{BTreeMap, BTreeSet};

use super::contract::{Features, Hook};
use crate::platform::files::MAX_FILE_BYTES;
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Node, Operators, Predicate, Severity, Source, SyntaxError, parse};

const MAX_HEAD_ARITY: usize = 254;

fn is_declaration(directive: &Node) -> bool {
    match directive.compound() {
        Some((",", parts)) => parts.iter().any(is_declaration),
        Some((name, _)) => ["dynamic", "discontiguous", "op", "use_module", "set_prolog_flag"].contains(&name),
        None => false,
    }
}

/// Whether SWI-Prolog would run a program differently with a flag so set.
fn changes_answers(flag: &str, value: Option<&str>) -> bool {
    match flag {
        "prefer_rationals" | "occurs_check" | "iso" => value != Some("false"),
        "unknown" | "float_overflow" | "float_zero_div" | "float_undefined" => value != Some("error"),
        _ => ["character_escapes", "var_prefix", "float_rounding", "rational_syntax"].contains(&flag),
    }
}

/// A fact, a rule or a grammar rule.
#[derive(Debug)]
pub struct Clause(pub Node);

impl Clause {
    pub fn head(&self) -> &Node {
        match self.0.compound() {
            Some((":-" | "-->", [head, _])) => head,
            _ => &self.0,
        }
    }

    pub fn body(&self) -> Option<&Node> {
        match self.0.compound() {
            Some((":-" | "-->", [_, body])) => Some(body),
            _ => None,
        }
    }

    /// The two arguments that a grammar rule's head and calls leave unwritten.
    pub fn hidden_arguments(&self) -> usize {
        if matches!(self.0.compound(), Some(("-->", [_, _]))) { 2 } else { 0 }
    }
}

#[derive(Debug)]
pub struct RuleFile {
    pub source: Source,
    /// Clauses that stand apart in the text are together here, in their order.
    pub predicates: BTreeMap<Predicate, Vec<Clause>>,
    pub dynamic: BTreeSet<Predicate>,
    /// What a library file offers to the files loaded after it.
    pub exports: Vec<Predicate>,
    /// The arguments of each `use_module`.
    pub imports: Vec<Vec<Node>>,
    /// Directives that Scryer's compiler must see.
    pub declarations: Vec<Node>,
    /// Directives to run once the file has loaded. Those of `initialization/1` are the last.
    pub goals: Vec<Node>,
    initializations: usize,
    /// Where the flag `double_quotes` is set, and to what.
    quotes: Vec<(usize, String)>,
    pub operators: Operators,
    pub features: Features,
    /// What went wrong in reading. The linter finds the rest.
    pub findings: Vec<Finding>,
}

/// A file crosses to a Web Worker as its text, and what checking it has added.
#[cfg(web)]
impl serde::Serialize for RuleFile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.source, &self.dynamic, self.features.has_memory).serialize(serializer)
    }
}

#[cfg(web)]
impl<'de> serde::Deserialize<'de> for RuleFile {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (source, dynamic, has_memory) = serde::Deserialize::deserialize(deserializer)?;
        let mut file = Self { dynamic, ..Self::parse(source) };
        file.features.has_memory = has_memory;
        Ok(file)
    }
}

impl RuleFile {
    pub fn parse(source: Source) -> Self {
        let mut operators = Operators::standard();
        let (terms, errors) = if source.text.len() > MAX_FILE_BYTES {
            let (message, help) = ("the text is larger than the limit of 1 MiB".into(), "shorten it".into());
            (vec![], vec![SyntaxError { span: 0..0, message, help }])
        } else {
            parse(&source.text, &mut operators)
        };
        let mut file = Self {
            source,
            predicates: BTreeMap::new(),
            dynamic: BTreeSet::new(),
            exports: vec![],
            imports: vec![],
            declarations: vec![],
            goals: vec![],
            initializations: 0,
            quotes: vec![],
            operators,
            features: Features::default(),
            findings: vec![],
        };
        for error in errors {
            file.report(Severity::Error, &error.span, &error.message, &error.help);
        }
        for term in terms {
            match term.compound() {
                Some((":-" | "?-", [directive])) => file.add_directive(directive),
                _ => file.add_clause(Clause(term)),
            }
        }
        let mut slides = false;
        for clause in file.predicates.values().flatten() {
            clause.0.walk(&mut |node| slides |= matches!(node.compound(), Some(("slide", [_, _]))));
        }
        let asserted = file.changed();
        file.features = Features::new(|predicate| file.defines(predicate) || asserted.contains(predicate), slides);
        file
    }

    /// The predicates that it asserts or retracts by name.
    pub fn changed(&self) -> BTreeSet<Predicate> {
        let mut found = BTreeSet::new();
        for term in self.predicates.values().flatten().filter_map(Clause::body).chain(&self.goals) {
            term.walk(&mut |node| {
                if let Some(("assert" | "asserta" | "assertz" | "retract" | "retractall", [clause])) = node.compound() {
                    let head = if let Some((":-", [head, _])) = clause.compound() { head } else { clause };
                    found.extend(Predicate::of(head, 0));
                }
            });
        }
        found
    }

    fn report(&mut self, severity: Severity, span: &Span, message: &str, help: &str) {
        self.findings.push(self.finding(severity, span, message).with_help(help));
    }

    fn add_clause(&mut self, clause: Clause) {
        let head = clause.head();
        let (message, help) = match Predicate::of(head, clause.hidden_arguments()) {
            Some(predicate) if predicate.name == "," && clause.hidden_arguments() > 0 => {
                ("a grammar rule cannot push text back", "write `a, [x] --> b.` as `a(S0, [x|S]) :- phrase(b, S0, S).`")
            }
            Some(predicate) if predicate.arity > MAX_HEAD_ARITY => {
                ("a predicate has at most 254 arguments", "use a list")
            }
            Some(predicate) if [",", ";", "->"].contains(&predicate.name.as_str()) => (
                "these goals belong to no clause",
                "a clause ends with `.` and its goals are joined by `,`: look for one in place of the other",
            ),
            Some(predicate)
                if matches!((predicate.name.as_str(), predicate.arity), ("term_expansion" | "goal_expansion", 2)) =>
            {
                ("a file cannot rewrite its own clauses", "write out the clauses that it would make")
            }
            Some(predicate) if predicate.name == ":" => {
                ("a clause cannot be added to another module", "remove the prefix")
            }
            Some(predicate) => return self.predicates.entry(predicate).or_default().push(clause),
            None => ("a clause starts with a lower-case name", "write it as name(Argument, ...)"),
        };
        self.report(Severity::Error, &head.span, message, help);
    }

    fn add_directive(&mut self, directive: &Node) {
        match directive.compound() {
            Some(("module", [_, exports])) => self.exports = exports.indicators(),
            Some(("dynamic", list)) => self.dynamic.extend(list.iter().flat_map(Node::indicators)),
            Some(("discontiguous" | "multifile" | "op" | "style_check" | "encoding", _)) => {}
            Some(("meta_predicate", _)) => self.declarations.push(directive.clone()),
            Some(("set_prolog_flag", [flag, value])) => match (flag.atom(), value.atom()) {
                (Some("double_quotes"), Some(value)) => self.quotes.push((directive.span.start, value.into())),
                (Some(flag), value) if changes_answers(flag, value) => {
                    self.report(Severity::Error, &directive.span, "this flag is not available", "remove the directive");
                }
                _ => {}
            },
            Some((",", parts)) if parts.iter().any(is_declaration) => {
                parts.iter().for_each(|part| self.add_directive(part))
            }
            Some(("if" | "elif", [_]) | ("else" | "endif", [])) => {
                let help = "remove the directive, and keep only the clauses of the branch that you want";
                self.report(Severity::Error, &directive.span, "conditional compilation is not available", help);
            }
            Some(("use_module" | "ensure_loaded", arguments @ [library, ..]))
                if matches!(library.compound(), Some(("library", [_]))) =>
            {
                self.imports.push(arguments.to_vec());
            }
            Some(("use_module" | "ensure_loaded" | "include" | "consult", _)) | None
                if directive.variable().is_none() =>
            {
                let help = "a game is one file: copy the clauses that you need into it";
                self.report(Severity::Error, &directive.span, "a rule file cannot load another file", help);
            }
            Some(("table", _)) => {
                let help = "remove the directive; to follow a chain of cells, call connected/4 or group/3, \
                    or pass along a list of those already reached";
                self.report(Severity::Error, &directive.span, "tabling is not available", help);
            }
            Some(("initialization", [goal, ..])) => {
                self.goals.push(goal.clone());
                self.initializations += 1;
            }
            _ => self.goals.insert(self.goals.len() - self.initializations, directive.clone()),
        }
    }

    pub fn finding(&self, severity: Severity, span: &Span, message: impl Into<String>) -> Finding {
        Finding::new(severity, &self.source, Some(span.clone()), message)
    }

    /// A finding placed at the first clause of `predicate`, if the file has one.
    pub fn finding_about(&self, severity: Severity, predicate: &Predicate, message: impl Into<String>) -> Finding {
        let head = self.predicates.get(predicate).and_then(|clauses| clauses.first()).map(Clause::head);
        Finding::new(severity, &self.source, head.map(|head| head.span.clone()), message)
    }

    pub fn mentions(&self, name: &str) -> bool {
        let mut found = false;
        for clause in self.predicates.values().flatten() {
            clause.0.walk(&mut |node| found |= node.compound().is_some_and(|(own, _)| own == name));
        }
        found
    }

    /// What double-quoted text at `offset` stands for, unless it is a string.
    pub fn quotes_at(&self, offset: usize) -> Option<&str> {
        let set = self.quotes.iter().rfind(|(start, _)| *start < offset).map(|(_, value)| value.as_str());
        set.filter(|value| *value != "string").or(self.is_library().then_some("chars"))
    }

    /// It is one of `lib/`, which are written for Scryer and are not confined.
    pub fn is_library(&self) -> bool {
        self.source.name.starts_with("lib/")
    }

    /// Whether `goal`, one of the file's, is that of an `initialization/1`.
    pub fn waits(&self, goal: &Node) -> bool {
        self.goals.iter().rev().take(self.initializations).any(|own| own.span == goal.span)
    }

    pub fn defines(&self, predicate: &Predicate) -> bool {
        self.predicates.contains_key(predicate) || self.dynamic.contains(predicate)
    }

    pub fn clauses(&self, hook: Hook) -> &[Clause] {
        self.predicates.get(&hook.predicate()).map_or(&[], Vec::as_slice)
    }

    /// The arguments of each clause of `hook` that has no body.
    pub fn facts(&self, hook: Hook) -> impl Iterator<Item = &[Node]> {
        self.clauses(hook).iter().filter(|clause| clause.body().is_none()).map(|clause| clause.0.arguments())
    }
}
