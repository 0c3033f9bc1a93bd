//! Turning the clauses that a game can reach into a [`Program`].

use std::collections::{BTreeSet, HashMap};

use super::one_move::{Clauses, OneMove};
use super::program::*;
use super::term::{Array, Functor, LIST_NAMES, NIL, Term, View};
use crate::rules::RuleFile;
use crate::rules::lint::{goal_arguments, may_change_clauses};
use crate::syntax::lexer::Span;
use crate::syntax::{Kind, Node, Predicate};

/// A goal of the game's file that only Scryer can run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unsupported {
    pub span: Span,
    pub what: String,
}

type Result<T> = std::result::Result<T, Unsupported>;

/// A procedure that is yet to be compiled.
#[derive(Clone)]
struct Pending {
    procedure: usize,
    unit: usize,
    /// The goal of the game that leads here.
    origin: Unsupported,
    clauses: Clauses,
    /// Its clauses may be others by the time that it is called.
    may_change: Option<Predicate>,
}

/// The clause being compiled.
struct Scope {
    unit: usize,
    origin: Unsupported,
    slots: HashMap<String, usize>,
    size: usize,
    /// How often the clause mentions each variable.
    uses: HashMap<String, usize>,
}

impl Scope {
    fn new_slot(&mut self) -> usize {
        self.size += 1;
        self.size - 1
    }
}

#[derive(Clone)]
pub struct Compiler<'a> {
    pub program: Program,
    /// Each sees the exports of those before it. The game is the last.
    units: Vec<&'a RuleFile>,
    known: HashMap<(usize, Predicate), usize>,
    pending: Vec<Pending>,
    has_late_calls: bool,
}

fn apply(name: &str, arguments: impl IntoIterator<Item = Node>, like: &Node) -> Node {
    like.apply(name, arguments)
}

fn variable(name: impl Into<String>, like: &Node) -> Node {
    like.like(Kind::Variable(name.into()))
}

fn list(items: impl IntoIterator<Item = Node>, like: &Node) -> Node {
    like.like(Kind::List(items.into_iter().collect(), None))
}

fn uses<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> HashMap<String, usize> {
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

fn orders(name: &str) -> Option<Orders> {
    let place = ["<", "=<", "=:=", ">=", ">", "=\\="].iter().position(|known| *known == name)?;
    Some([[0, 1, 5], [1, 2, 3], [3, 4, 5]].map(|passing| passing.contains(&place)))
}

impl<'a> Compiler<'a> {
    pub fn new(units: Vec<&'a RuleFile>) -> Self {
        let mut program = Program { code: vec![Instruction::Answer, Instruction::Fail], ..Program::default() };
        program.procedures.push(Procedure { built_in: Some(BuiltIn::Merged), ..Procedure::default() });
        Self { program, units, known: HashMap::new(), pending: vec![], has_late_calls: false }
    }

    fn game(&self) -> usize {
        self.units.len() - 1
    }

    /// Compiles a predicate as the game sees it, and all that it calls.
    pub fn entry(&mut self, predicate: &Predicate) -> Result<usize> {
        let origin = Unsupported { span: 0..0, what: format!("`{predicate}`") };
        let procedure = self.resolve(self.game(), predicate, &origin).ok_or(origin)?;
        while let Some(Pending { procedure, unit, origin, clauses, may_change }) = self.pending.pop() {
            if let Some(dynamic) = may_change {
                return Err(Unsupported { what: format!("the dynamic predicate `{dynamic}`"), ..origin });
            }
            for (head, body) in clauses {
                let uses = uses([&head].into_iter().chain(&body));
                let scope = Scope { unit, origin: origin.clone(), slots: HashMap::new(), size: FIRST_SLOT, uses };
                let clause = self.clause(&head, body.as_ref(), scope)?;
                self.program.procedures[procedure].clauses.push(clause);
            }
            let procedure = &mut self.program.procedures[procedure];
            if let [Clause { head, slots, body: Some(body), .. }] = &procedure.clauses[..]
                && head.iter().all(|pattern| matches!(pattern, Pattern::First(_)))
                && procedure.built_in.is_none()
            {
                procedure.only_rule = Some((*slots, *body));
            }
        }
        Ok(procedure)
    }

    /// For what a game can do without: if it does not compile, it leaves no trace.
    pub fn optional<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let mut trial = self.clone();
        let compiled = compile(&mut trial).ok()?;
        *self = trial;
        Some(compiled)
    }

    /// Compiles the copies that answer for one move, and gives the procedure of `hook` among them.
    pub fn one_move(&mut self, OneMove { copies, .. }: &OneMove, hook: &Predicate) -> Result<usize> {
        let origin = Unsupported { span: 0..0, what: String::new() };
        for (copy, clauses) in copies.iter().filter_map(|(copy, clauses)| Some((copy, clauses.clone()?))) {
            let procedure = self.add(Procedure::default(), self.game(), &origin, clauses);
            self.known.insert((self.game(), copy.clone()), procedure);
        }
        self.entry(hook)
    }

    /// Any term of the file may end up as a goal, so each that names a predicate can be called.
    fn allow_late_calls(&mut self, origin: &Unsupported) {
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

    fn resolve(&mut self, from: usize, predicate: &Predicate, origin: &Unsupported) -> Option<usize> {
        if let Some(&procedure) = self.known.get(&(from, predicate.clone())) {
            return Some(procedure);
        }
        let sees = |&unit: &usize| {
            let file = self.units[unit];
            file.defines(predicate) && (unit == from || unit == 0 || file.exports.contains(predicate))
        };
        // The first unit and the built-ins stand in for what the library exports, but for no file's own helper.
        let file = self.units[from];
        let is_own = from != 0 && file.defines(predicate) && (from == self.game() || !file.exports.contains(predicate));
        let unit = is_own.then_some(from).or_else(|| [0].into_iter().chain((1..=from).rev()).find(sees));
        let built_in = BuiltIn::named(&predicate.name, predicate.arity).filter(|_| !is_own);
        let key = (unit.or(built_in.map(|_| 0))?, predicate.clone());
        if let Some(&procedure) = self.known.get(&key) {
            return Some(procedure);
        }
        let written =
            self.units[key.0].predicates.get(predicate).filter(|_| built_in.is_none_or(BuiltIn::is_short_cut));
        let clauses: Vec<_> = written
            .into_iter()
            .flatten()
            .map(|clause| match clause.hidden_arguments() {
                0 => (clause.head().clone(), clause.body().cloned()),
                _ => (clause.head().clone(), Some(apply("-->", [], clause.head()))),
            })
            .collect();
        let is_remembered =
            key.0 == self.game() && predicate.arity > 0 && clauses.iter().any(|(_, body)| body.is_some());
        let procedure = self.add(Procedure { built_in, is_remembered, ..Procedure::default() }, key.0, origin, clauses);
        let file = self.units[key.0];
        if let Some(pending) = self.pending.last_mut().filter(|_| file.dynamic.contains(predicate)) {
            pending.may_change = may_change_clauses(file).then(|| predicate.clone());
        }
        self.known.insert(key, procedure);
        Some(procedure)
    }

    fn add(&mut self, new: Procedure, unit: usize, origin: &Unsupported, clauses: Clauses) -> usize {
        let procedure = self.program.procedures.len();
        self.program.procedures.push(new);
        self.pending.push(Pending { procedure, unit, origin: origin.clone(), clauses, may_change: None });
        procedure
    }

    fn clause(&mut self, head: &Node, body: Option<&Node>, mut scope: Scope) -> Result<Clause> {
        let head: Box<[_]> =
            head.arguments().iter().map(|node| self.pattern(node, &mut scope, true)).collect::<Result<_>>()?;
        let key = match head.first() {
            Some(Pattern::Fixed(term)) => match term.view() {
                View::Pair(_) | View::Array(_) => Some(LIST_KEY),
                View::Compound(address) => Some(self.program.constants[address]),
                _ => Some(*term).filter(|term| term.is_constant()),
            },
            Some(Pattern::List(..)) => Some(LIST_KEY),
            Some(Pattern::Compound(functor, _)) => Some(functor.word()),
            _ => None,
        };
        let start = self.program.code.len();
        if let Some(body) = body {
            self.goal(body, CUT_SLOT, &mut scope)?;
            self.emit(Instruction::Return);
        }
        Ok(Clause { key, head, slots: scope.size, body: body.map(|_| start) })
    }

    /// A term that has no variables.
    pub fn constant(&mut self, node: &Node) -> Option<Term> {
        let origin = Unsupported { span: 0..0, what: String::new() };
        let mut scope = Scope { unit: 0, origin, slots: HashMap::new(), size: 0, uses: HashMap::new() };
        if let Ok(Pattern::Fixed(term)) = self.pattern(node, &mut scope, false) { Some(term) } else { None }
    }

    fn pattern(&mut self, node: &Node, scope: &mut Scope, in_head: bool) -> Result<Pattern> {
        let is_games = scope.unit == self.game();
        let mut all = |nodes: &mut dyn Iterator<Item = &Node>| {
            nodes.map(|node| self.pattern(node, scope, in_head)).collect::<Result<Vec<_>>>()
        };
        let fixed = |patterns: &[Pattern]| {
            patterns
                .iter()
                .map(|pattern| if let Pattern::Fixed(term) = pattern { Some(*term) } else { None })
                .collect::<Option<Vec<_>>>()
        };
        Ok(match &node.kind {
            Kind::Variable(name) => match scope.slots.get(name) {
                Some(&slot) => Pattern::Slot(slot),
                None => {
                    let slot = scope.new_slot();
                    scope.slots.extend((name != "_").then(|| (name.clone(), slot)));
                    if in_head { Pattern::First(slot) } else { Pattern::Slot(slot) }
                }
            },
            Kind::Number(digits) => {
                Pattern::Fixed(match (node.integer().and_then(Term::checked), digits.parse::<f64>()) {
                    (Some(integer), _) => integer,
                    (_, Ok(float)) if digits.contains('.') => Term::float(self.keep([Term(float.to_bits())])),
                    _ => {
                        return Err(Unsupported {
                            span: node.span.clone(),
                            what: "a number of that size or form".into(),
                        });
                    }
                })
            }
            Kind::Text(_) if !is_games => return Err(scope.origin.clone()),
            Kind::Text(_) => return Err(Unsupported { span: node.span.clone(), what: "text in double quotes".into() }),
            Kind::Compound(name, arguments) if arguments.is_empty() => {
                Pattern::Fixed(Term::atom(self.program.atoms.add(name)))
            }
            Kind::Compound(name, arguments) => {
                let arguments = all(&mut arguments.iter())?;
                let functor = Functor { name: self.program.atoms.add(name), arity: arguments.len() };
                if LIST_NAMES.contains(&functor.name) {
                    return Err(Unsupported { span: node.span.clone(), what: format!("a compound called `{name}`") });
                }
                match fixed(&arguments) {
                    Some(terms) => Pattern::Fixed(Term::compound(self.keep([functor.word()].into_iter().chain(terms)))),
                    None => Pattern::Compound(functor, arguments.into()),
                }
            }
            Kind::List(items, tail) => {
                let mut items = all(&mut items.iter().chain(tail.as_deref()))?;
                let tail = tail.as_ref().and_then(|_| items.pop());
                match (fixed(&items), tail) {
                    (Some(terms), None) => {
                        let (length, is_flat) = (terms.len(), terms.iter().all(|term| term.is_flat()));
                        Pattern::Fixed(Term::array(Array { start: self.keep(terms), length, is_flat }))
                    }
                    (_, tail) => Pattern::List(items.into(), Box::new(tail.unwrap_or(Pattern::Fixed(NIL)))),
                }
            }
        })
    }

    fn keep(&mut self, words: impl IntoIterator<Item = Term>) -> usize {
        let start = self.program.constants.len();
        self.program.constants.extend(words);
        start
    }

    fn expression(&mut self, node: &Node, scope: &mut Scope) -> Result<Expression> {
        fn sum(node: &Node, scope: &Scope) -> Sum {
            use Operation::*;
            let names = [
                ("+", Add),
                ("-", Subtract),
                ("*", Multiply),
                ("//", Quotient),
                ("mod", Modulo),
                ("min", Least),
                ("max", Most),
            ];
            match node.compound() {
                Some((name, [a, b])) if let Some((_, operation)) = names.iter().find(|(known, _)| *known == name) => {
                    Sum::Of(*operation, Box::new([sum(a, scope), sum(b, scope)]))
                }
                Some(("-", [a])) => Sum::Of(Subtract, Box::new([Sum::Number(0), sum(a, scope)])),
                _ if let Some(&slot) = node.variable().and_then(|name| scope.slots.get(name)) => Sum::Slot(slot),
                _ => node.integer().map_or(Sum::Other, Sum::Number),
            }
        }
        let whole = self.pattern(node, scope, false)?;
        Ok(Expression { quick: sum(node, scope), whole })
    }

    fn emit(&mut self, instruction: Instruction) -> usize {
        self.program.code.push(instruction);
        self.program.code.len() - 1
    }

    /// Makes the instruction at `from` jump to the next one to be emitted.
    fn land(&mut self, from: usize) {
        let here = self.program.code.len();
        if let Instruction::Try(to)
        | Instruction::Known(.., [_, to])
        | Instruction::Jump(to)
        | Instruction::Compare(.., to)
        | Instruction::Same(.., to) = &mut self.program.code[from]
        {
            *to = here;
        }
    }

    /// Emits a comparison, which needs no choice to go elsewhere when it fails.
    fn test(&mut self, goal: &Node, scope: &mut Scope) -> Result<Option<usize>> {
        let instruction = match goal.compound() {
            Some((name @ ("==" | "\\=="), [a, b])) => {
                Instruction::Same(name == "==", self.pattern(a, scope, false)?, self.pattern(b, scope, false)?, FAIL)
            }
            Some((name, [a, b])) if let Some(orders) = orders(name) => {
                Instruction::Compare(orders, Box::new([self.expression(a, scope)?, self.expression(b, scope)?]), FAIL)
            }
            _ => return Ok(None),
        };
        Ok(Some(self.emit(instruction)))
    }

    /// A goal whose cuts reach no further than itself.
    fn opaque(&mut self, goal: &Node, scope: &mut Scope) -> Result<()> {
        let (slot, mut cuts) = (scope.new_slot(), false);
        goal.walk(&mut |node| cuts |= node.atom() == Some("!"));
        if cuts {
            self.emit(Instruction::Mark(slot));
        }
        self.goal(goal, slot, scope)
    }

    /// Emits a look at what is remembered, for a condition that is one call.
    fn known_call(&mut self, goal: &Node, scope: &mut Scope) -> Result<Option<usize>> {
        let own = Predicate::of(goal, 0).filter(|own| scope.unit == self.game() && self.units[scope.unit].defines(own));
        let procedure = own.and_then(|own| self.resolve(scope.unit, &own, &scope.origin));
        let is_late = matches!(goal.compound(), Some(("call", [closure, ..])) if closure.variable().is_some());
        if !is_late && !procedure.is_some_and(|procedure| self.program.procedures[procedure].is_remembered) {
            return Ok(None);
        }
        let argument = |node: &Node| match node.variable() {
            Some(name) if scope.uses.get(name).is_none_or(|&uses| uses == 1) => Ok(Pattern::Fixed(UNREAD)),
            _ => self.pattern(node, scope, false),
        };
        let arguments = goal.arguments().iter().map(argument).collect::<Result<_>>()?;
        Ok(Some(self.emit(Instruction::Known(procedure, arguments, [FAIL; 2]))))
    }

    fn branch(&mut self, [condition, then, otherwise]: [&Node; 3], cut: usize, scope: &mut Scope) -> Result<()> {
        fn parts<'a>(goal: &'a Node, found: &mut Vec<&'a Node>) {
            match goal.compound() {
                Some((",", both)) => both.iter().for_each(|part| parts(part, found)),
                _ => found.push(goal),
            }
        }
        let (mut tests, mut exits) = (vec![], vec![]);
        parts(condition, &mut tests);
        let is_test = |goal: &&Node| matches!(goal.compound(), Some((name, [_, _])) if orders(name).is_some() || name == "==" || name == "\\==");
        if tests.iter().all(is_test) {
            for test in tests {
                exits.extend(self.test(test, scope)?);
            }
        } else {
            let (slot, known) = (scope.new_slot(), self.known_call(condition, scope)?);
            self.emit(Instruction::Mark(slot));
            exits.push(self.emit(Instruction::Try(FAIL)));
            self.opaque(condition, scope)?;
            let passed = self.emit(Instruction::Cut(slot)) + 1;
            if let Some(Instruction::Known(.., places)) = known.map(|known| &mut self.program.code[known]) {
                places[0] = passed;
            }
            exits.extend(known);
        }
        self.goal(then, cut, scope)?;
        let done = self.emit(Instruction::Jump(FAIL));
        exits.into_iter().for_each(|exit| self.land(exit));
        self.goal(otherwise, cut, scope)?;
        self.land(done);
        Ok(())
    }

    fn goal(&mut self, goal: &Node, cut: usize, scope: &mut Scope) -> Result<()> {
        let (name, arguments) = goal.compound().unwrap_or(("call", std::slice::from_ref(goal)));
        let predicate = Predicate::new(name, arguments.len());
        if scope.unit == self.game() {
            let what = if name == "-->" { "a grammar rule".into() } else { format!("`{predicate}`") };
            scope.origin = Unsupported { span: goal.span.clone(), what };
        }
        let (yes, no) = (&apply("true", [], goal), &apply("fail", [], goal));
        let of = |name: &str, parts: &[&Node]| apply(name, parts.iter().copied().cloned(), goal);
        let instruction = match (name, arguments) {
            _ if self.units[scope.unit].defines(&predicate) && scope.unit != 0 => self.call(goal, &predicate, scope)?,
            ("true", []) => return Ok(()),
            ("fail" | "false", []) => Instruction::Fail,
            ("!", []) => Instruction::Cut(cut),
            (",", [first, second]) => return self.goal(first, cut, scope).and_then(|()| self.goal(second, cut, scope)),
            (";", [first, second]) => match first.compound() {
                Some(("->", [condition, then])) => return self.branch([condition, then, second], cut, scope),
                Some(("*->", [condition, _])) => {
                    return self.goal(
                        &of(";", &[&of(",", &[yes, first]), &of(",", &[&of("\\+", &[condition]), second])]),
                        cut,
                        scope,
                    );
                }
                _ => {
                    let choice = self.emit(Instruction::Try(FAIL));
                    self.goal(first, cut, scope)?;
                    let done = self.emit(Instruction::Jump(FAIL));
                    self.land(choice);
                    self.goal(second, cut, scope)?;
                    self.land(done);
                    return Ok(());
                }
            },
            ("->", [condition, then]) => return self.branch([condition, then, no], cut, scope),
            ("*->", [condition, then]) => {
                return self.opaque(condition, scope).and_then(|()| self.goal(then, cut, scope));
            }
            ("\\+" | "not", [inner]) => return self.branch([inner, no, yes], cut, scope),
            ("once", [inner]) => return self.branch([inner, yes, no], cut, scope),
            ("ignore", [inner]) => return self.branch([inner, yes, yes], cut, scope),
            ("forall", [each, holds]) => {
                return self.branch([&of(",", &[each, &of("\\+", &[holds])]), no, yes], cut, scope);
            }
            ("\\=", [a, b]) => return self.branch([&of("=", &[a, b]), no, yes], cut, scope),
            // The library catches only errors of arithmetic, each of which ends a native run, and Scryer takes over.
            ("catch", [inner, _, _]) if scope.unit != self.game() => return self.opaque(inner, scope),
            // Any other key is a global variable, which a directive or another hook may set.
            ("bb_get", [_, _]) if scope.unit == self.game() => return Err(scope.origin.clone()),
            ("=", [a, b]) => Instruction::Unify(self.pattern(a, scope, false)?, self.pattern(b, scope, false)?),
            ("is", [result, sum]) => Instruction::Is(self.pattern(result, scope, false)?, self.expression(sum, scope)?),
            ("findall", [item, inner, items]) => {
                self.emit(Instruction::OpenBag);
                let choice = self.emit(Instruction::Try(FAIL));
                self.opaque(inner, scope)?;
                let item = self.pattern(item, scope, false)?;
                self.emit(Instruction::Collect(item));
                self.land(choice);
                Instruction::CloseBag(self.pattern(items, scope, false)?)
            }
            ("aggregate_all", [kind, inner, count]) if kind.atom() == Some("count") => {
                let items = variable(format!("${}", scope.new_slot()), goal);
                return self.goal(
                    &of(",", &[&of("findall", &[kind, inner, &items]), &of("$length", &[&items, count])]),
                    cut,
                    scope,
                );
            }
            ("bagof" | "setof", [item, inner, items]) => {
                let (mut inner, mut local) = (inner, uses([item]));
                while let Some(("^", [hidden, rest])) = inner.compound() {
                    inner = rest;
                    local.extend(uses([hidden]));
                }
                // With a free variable that is unbound, there would be an answer for each of its values.
                let mut has_blank = false;
                inner.walk(&mut |node| has_blank |= node.variable() == Some("_"));
                let free =
                    uses([inner]).into_keys().filter(|name| !local.contains_key(name)).map(|name| variable(name, goal));
                let (free, found) = (list(free, goal), variable(format!("${}", scope.new_slot()), goal));
                if has_blank
                    || free
                        .items()
                        .into_iter()
                        .flatten()
                        .any(|node| !scope.slots.contains_key(node.variable().unwrap_or("")))
                {
                    return Err(scope.origin.clone());
                }
                let collect = of(",", &[&of("$must_be_ground", &[&free]), &of("findall", &[item, inner, &found])]);
                let finish = of(
                    ",",
                    &[
                        &of("\\==", &[&found, &list([], goal)]),
                        &of(if name == "setof" { "sort" } else { "=" }, &[&found, items]),
                    ],
                );
                return self.goal(&of(",", &[&collect, &finish]), cut, scope);
            }
            ("call", [closure, extra @ ..]) => match closure.compound() {
                Some((name, own)) if name != ">>" => {
                    return self.opaque(&apply(name, own.iter().chain(extra).cloned(), closure), scope);
                }
                _ => {
                    if closure.variable().is_some() && !std::mem::replace(&mut self.has_late_calls, true) {
                        self.allow_late_calls(&scope.origin);
                    }
                    let closure = self.closure(closure, extra.len(), scope)?;
                    Instruction::CallTerm(
                        [&closure]
                            .into_iter()
                            .chain(extra)
                            .map(|node| self.pattern(node, scope, false))
                            .collect::<Result<_>>()?,
                    )
                }
            },
            _ if self.test(goal, scope)?.is_some() => return Ok(()),
            _ => self.call(goal, &predicate, scope)?,
        };
        self.emit(instruction);
        Ok(())
    }

    fn call(&mut self, goal: &Node, predicate: &Predicate, scope: &mut Scope) -> Result<Instruction> {
        let procedure = self.resolve(scope.unit, predicate, &scope.origin).ok_or_else(|| scope.origin.clone())?;
        let mut arguments = goal.arguments().to_vec();
        if self.program.procedures[procedure].built_in == Some(BuiltIn::Silent) {
            arguments.clear();
        }
        if scope.unit != self.game() || !self.units[scope.unit].defines(predicate) {
            for (place, extra) in goal_arguments(&predicate.name, predicate.arity) {
                arguments[place] = self.closure(&arguments[place], extra, scope)?;
            }
        }
        let arguments: Box<[_]> =
            arguments.iter().map(|node| self.pattern(node, scope, false)).collect::<Result<_>>()?;
        if let Some(pick) = self.program.procedures[procedure].built_in.and_then(|called| Pick::of(called, &arguments))
        {
            self.emit(Instruction::Pick(pick));
        }
        Ok(Instruction::Call(procedure, arguments))
    }

    /// Compiles a goal that is passed on as a procedure of its own, and gives the term that calls it.
    fn closure(&mut self, goal: &Node, extra: usize, scope: &Scope) -> Result<Node> {
        let Some((name, own)) = goal.compound() else { return Ok(goal.clone()) };
        let inside = uses([goal]);
        // What a lambda declares free is one variable for all its calls, wherever else it stands.
        let mut free = HashMap::new();
        goal.walk(&mut |node| {
            if let Some((">>", [parameters, _])) = node.compound()
                && let Some(("/", [kept, _])) = parameters.compound()
            {
                free.extend(uses([kept]));
            }
        });
        let is_shared = |name: &&String| free.contains_key(*name) || scope.uses.get(*name) != inside.get(*name);
        let mut shared: Vec<&String> = inside.keys().filter(is_shared).collect();
        shared.sort();
        let outer: Vec<Node> = shared.iter().map(|name| variable(*name, goal)).collect();
        let added = (0..extra).map(|place| variable(format!("$extra{place}"), goal));
        let (given, head, body) = match (name, own) {
            (">>", [parameters, body]) => {
                let (kept, parameters) = match parameters.compound() {
                    Some(("/", [kept, parameters])) => (uses([kept]), parameters),
                    _ => (HashMap::new(), parameters),
                };
                let parameters =
                    parameters.items().filter(|items| items.len() <= extra).ok_or_else(|| scope.origin.clone())?;
                // Each call works on a copy of the variables that are not declared free.
                let rename = |name: &&String| {
                    variable(if kept.contains_key(*name) { name.to_string() } else { format!("$outer{name}") }, goal)
                };
                let copied = || shared.iter().filter(|name| !kept.contains_key(**name));
                let copy = apply(
                    "copy_term",
                    [list(copied().map(rename), goal), list(copied().map(|name| variable(*name, goal)), goal)],
                    goal,
                );
                let bind = apply(
                    "=",
                    [list(added.clone().take(parameters.len()), goal), list(parameters.to_vec(), goal)],
                    goal,
                );
                let call = apply("call", [body.clone()].into_iter().chain(added.clone().skip(parameters.len())), body);
                let head: Vec<Node> = shared.iter().map(rename).chain(added).collect();
                (outer, head, apply(",", [copy, apply(",", [bind, call], goal)], goal))
            }
            // The caller may look at the variables of a whole goal, or at `_` as one variable for all items.
            _ if extra == 0 => {
                let all: Vec<Node> =
                    inside.keys().collect::<BTreeSet<_>>().into_iter().map(|name| variable(name, goal)).collect();
                (all.clone(), all, goal.clone())
            }
            _ => {
                let mut arguments = own.to_vec();
                let places: Vec<usize> =
                    goal_arguments(name, own.len() + extra).into_iter().map(|(place, _)| place).collect();
                let (mut given, mut head) = (vec![], vec![]);
                for (place, argument) in arguments.iter_mut().enumerate() {
                    if places.contains(&place) && argument.compound().is_some() {
                        // Only a lambda gets new variables at each call.
                        let (is_lambda, mut has_blank) = (matches!(argument.compound(), Some((">>", _))), false);
                        argument.walk(&mut |node| has_blank |= node.variable() == Some("_"));
                        if has_blank && !is_lambda {
                            return Err(scope.origin.clone());
                        }
                        let inner: Vec<Node> = uses([&*argument])
                            .into_keys()
                            .filter(|name| !is_lambda || shared.contains(&name))
                            .collect::<BTreeSet<_>>()
                            .into_iter()
                            .map(|name| variable(name, goal))
                            .collect();
                        given.extend(inner.clone());
                        head.extend(inner);
                    } else {
                        given.push(std::mem::replace(argument, variable(format!("$own{place}"), goal)));
                        head.push(argument.clone());
                    }
                }
                (
                    given,
                    head.into_iter().chain(added.clone()).collect(),
                    apply(name, arguments.into_iter().chain(added), goal),
                )
            }
        };
        let (name, arity) = (format!("$closure{}", self.program.procedures.len()), head.len());
        let clauses = vec![(apply(&name, head, goal), Some(body))];
        let procedure = self.add(
            Procedure { is_remembered: scope.unit == self.game() && extra > 0, ..Procedure::default() },
            scope.unit,
            &scope.origin,
            clauses,
        );
        self.program.callable.insert(Functor { name: self.program.atoms.add(&name), arity }, procedure);
        Ok(apply(&name, given, goal))
    }
}
