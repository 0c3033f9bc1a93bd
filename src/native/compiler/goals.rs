//! Compiling clauses: their control constructs and their calls.

use std::collections::HashMap;

use super::grammar;
use super::procedures::*;
use crate::native::vm::bytecode::*;
use crate::native::vm::term::TermView;
use crate::rules::lint::goal_arguments;
use crate::syntax::{Kind, Node, Predicate};

fn orders(name: &str) -> Option<Orders> {
    let place = ["<", "=<", "=:=", ">=", ">", "=\\="].iter().position(|known| *known == name)?;
    Some([[0, 1, 5], [1, 2, 3], [3, 4, 5]].map(|passing| passing.contains(&place)))
}

impl Compiler<'_> {
    /// Compiles a predicate as the game sees it, and all that it calls.
    pub fn entry(&mut self, predicate: &Predicate) -> Compilation<usize> {
        let origin = Unsupported { span: 0..0, what: format!("`{predicate}`") };
        let procedure = self.resolve(self.game(), predicate, &origin).ok_or(origin)?;
        self.compile_pending().map(|()| procedure)
    }

    /// A predicate of `lib/native.pl` that calls the game's hooks.
    pub fn lent_entry(&mut self, predicate: &Predicate) -> Compilation<usize> {
        let origin = Unsupported { span: 0..0, what: format!("`{predicate}`") };
        let clauses = self.units[0].predicates.get(predicate).ok_or(origin.clone())?;
        let clauses = clauses.iter().map(|clause| (clause.head().clone(), clause.body().cloned())).collect();
        let procedure = self.add(Procedure::default(), self.game(), &origin, clauses);
        self.compile_pending().map(|()| procedure)
    }

    fn compile_pending(&mut self) -> Compilation<()> {
        while let Some(Uncompiled { procedure, unit, origin, clauses, may_change }) = self.pending.pop() {
            if let Some(dynamic) = may_change {
                return Err(Unsupported { what: format!("the dynamic predicate `{dynamic}`"), ..origin });
            }
            for (head, body) in clauses {
                let uses = uses([&head].into_iter().chain(&body));
                let scope = Frame { unit, origin: origin.clone(), slots: HashMap::new(), size: FIRST_SLOT, uses };
                let owner = Predicate::of(&head, 0).filter(|own| unit == self.game() && self.units[unit].defines(own));
                self.program.owners.push((self.program.code.len(), owner));
                let clause = self.clause(&head, body.as_ref(), scope)?;
                self.program.procedures[procedure].clauses.push(clause);
            }
            let procedure = &mut self.program.procedures[procedure];
            if let [CompiledClause { head, slots, body: Some(body), .. }] = &procedure.clauses[..]
                && head.iter().all(|pattern| matches!(pattern, Template::First(_)))
                && procedure.built_in.is_none()
            {
                procedure.only_rule = Some((*slots, *body));
            }
        }
        Ok(())
    }

    fn clause(&mut self, head: &Node, body: Option<&Node>, mut scope: Frame) -> Compilation<CompiledClause> {
        let head: Box<[_]> = head
            .arguments()
            .iter()
            .map(|node| self.template(node, &mut scope, Template::First))
            .collect::<Compilation<_>>()?;
        let key = match head.first() {
            Some(Template::Fixed(term)) => match term.view() {
                TermView::Pair(_) | TermView::Array(_) => Some(LIST_KEY),
                TermView::Compound(address) => Some(self.program.constants[address]),
                _ => Some(*term).filter(|term| term.is_constant()),
            },
            Some(Template::List(..)) => Some(LIST_KEY),
            Some(Template::Compound(functor, _)) => Some(functor.word()),
            _ => None,
        };
        let start = self.program.code.len();
        if let Some(body) = body {
            self.goal(body, CUT_SLOT, &mut scope)?;
            self.emit(Instruction::Return);
        }
        Ok(CompiledClause { key, head, slots: scope.size, body: body.map(|_| start) })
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
    fn test(&mut self, goal: &Node, scope: &mut Frame) -> Compilation<Option<usize>> {
        let instruction = match goal.compound() {
            Some((name @ ("==" | "\\=="), [a, b])) => {
                Instruction::Same(name == "==", self.pattern(a, scope)?, self.pattern(b, scope)?, FAIL)
            }
            Some((name, [a, b])) if let Some(orders) = orders(name) => {
                Instruction::Compare(orders, Box::new([self.expression(a, scope)?, self.expression(b, scope)?]), FAIL)
            }
            _ => return Ok(None),
        };
        Ok(Some(self.emit(instruction)))
    }

    /// A goal whose cuts reach no further than itself.
    fn opaque(&mut self, goal: &Node, scope: &mut Frame) -> Compilation<()> {
        let (slot, mut cuts) = (scope.new_slot(), false);
        goal.walk(&mut |node| cuts |= node.atom() == Some("!"));
        if cuts {
            self.emit(Instruction::Mark(slot));
        }
        self.goal(goal, slot, scope)
    }

    /// Emits a look at what is remembered, for a condition that is one call or one loop.
    fn known_call(&mut self, goal: &Node, scope: &mut Frame) -> Compilation<Option<usize>> {
        if let Some((procedure, given)) = self.lift_loop(goal, scope) {
            let arguments = given.iter().map(|node| self.pattern(node, scope)).collect::<Compilation<_>>()?;
            return Ok(Some(self.emit(Instruction::Known(Some(procedure), arguments, [FAIL; 2]))));
        }
        let own = Predicate::of(goal, 0).filter(|own| scope.unit == self.game() && self.units[scope.unit].defines(own));
        let procedure = own.and_then(|own| self.resolve(scope.unit, &own, &scope.origin));
        let is_late = matches!(goal.compound(), Some(("call", [closure, ..])) if closure.variable().is_some());
        if !is_late && !procedure.is_some_and(|procedure| self.program.procedures[procedure].is_remembered) {
            return Ok(None);
        }
        let argument = |node: &Node| match node.variable() {
            Some(name) if scope.uses.get(name).is_none_or(|&uses| uses == 1) => Ok(Template::Fixed(UNREAD)),
            _ => self.pattern(node, scope),
        };
        let arguments = goal.arguments().iter().map(argument).collect::<Compilation<_>>()?;
        Ok(Some(self.emit(Instruction::Known(procedure, arguments, [FAIL; 2]))))
    }

    fn branch(&mut self, [condition, then, otherwise]: [&Node; 3], cut: usize, scope: &mut Frame) -> Compilation<()> {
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

    fn goal(&mut self, goal: &Node, cut: usize, scope: &mut Frame) -> Compilation<()> {
        let (name, arguments) = goal.compound().unwrap_or(("call", std::slice::from_ref(goal)));
        let predicate = Predicate::new(name, arguments.len());
        if scope.unit == self.game() {
            let what = if name == "-->" { "this part of a grammar rule".into() } else { format!("`{predicate}`") };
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
                _ => return self.either([first, second], cut, scope),
            },
            ("->", [condition, then]) => return self.branch([condition, then, no], cut, scope),
            ("*->", [condition, then]) => {
                return self.opaque(condition, scope).and_then(|()| self.goal(then, cut, scope));
            }
            ("if", [condition, then, otherwise]) => {
                let [then, otherwise] = [then, otherwise].map(|branch| of("call", &[branch]));
                return self.goal(&of(";", &[&of("*->", &[condition, &then]), &otherwise]), cut, scope);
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
            ("=", [a, b]) => Instruction::Unify(self.pattern(a, scope)?, self.pattern(b, scope)?),
            ("is", [result, sum]) => Instruction::Is(self.pattern(result, scope)?, self.expression(sum, scope)?),
            ("findall", [item, inner, items]) => self.findall([item, inner, items], scope)?,
            ("aggregate_all", [kind, inner, count]) if kind.atom() == Some("count") => {
                let items = scope.new_variable(goal);
                return self.goal(
                    &of(",", &[&of("findall", &[kind, inner, &items]), &of("$length", &[&items, count])]),
                    cut,
                    scope,
                );
            }
            ("bagof" | "setof", [item, inner, items]) => {
                return self.goal(&by_findall(name, [item, inner, items], scope), cut, scope);
            }
            ("phrase", [body, items, rest @ ..]) if rest.len() < 2 => {
                let ([from, to], none) = ([(); 2].map(|()| scope.new_variable(goal)), list([], goal));
                let ends = of("$phrase_ends", &[items, rest.first().unwrap_or(&none), &from, &to]);
                let translated = grammar::translate(body, &from, &to, &mut || scope.new_variable(goal));
                return self.goal(&ends, cut, scope).and_then(|()| self.opaque(&translated, scope));
            }
            ("call", [closure, extra @ ..]) => match closure.compound() {
                Some((name, own)) if name != ">>" => {
                    return self.opaque(&apply(name, own.iter().chain(extra).cloned(), closure), scope);
                }
                _ => self.late_call(closure, extra, scope)?,
            },
            _ if self.test(goal, scope)?.is_some() => return Ok(()),
            _ => self.call(goal, &predicate, scope)?,
        };
        self.emit(instruction);
        Ok(())
    }

    fn either(&mut self, [first, second]: [&Node; 2], cut: usize, scope: &mut Frame) -> Compilation<()> {
        let choice = self.emit(Instruction::Try(FAIL));
        self.goal(first, cut, scope)?;
        let done = self.emit(Instruction::Jump(FAIL));
        self.land(choice);
        self.goal(second, cut, scope)?;
        self.land(done);
        Ok(())
    }

    /// Gives its last instruction.
    fn findall(&mut self, [item, inner, items]: [&Node; 3], scope: &mut Frame) -> Compilation<Instruction> {
        self.emit(Instruction::OpenBag);
        let choice = self.emit(Instruction::Try(FAIL));
        self.opaque(inner, scope)?;
        let item = self.pattern(item, scope)?;
        self.emit(Instruction::Collect(item));
        self.land(choice);
        Ok(Instruction::CloseBag(self.pattern(items, scope)?))
    }

    /// Of a lambda, or of a goal that is known only when the rules run.
    fn late_call(&mut self, closure: &Node, extra: &[Node], scope: &mut Frame) -> Compilation<Instruction> {
        if closure.variable().is_some() && !std::mem::replace(&mut self.has_late_calls, true) {
            self.allow_late_calls(&scope.origin);
        }
        let closure = self.closure(closure, extra.len(), scope)?;
        let arguments = [&closure].into_iter().chain(extra).map(|node| self.pattern(node, scope));
        Ok(Instruction::CallTerm(arguments.collect::<Compilation<_>>()?))
    }

    fn call(&mut self, goal: &Node, predicate: &Predicate, scope: &mut Frame) -> Compilation<Instruction> {
        let procedure = self.resolve(scope.unit, predicate, &scope.origin).ok_or_else(|| scope.origin.clone())?;
        let mut arguments = goal.arguments().to_vec();
        if self.program.procedures[procedure].built_in == Some(Primitive::Silent) {
            arguments.clear();
        }
        if scope.unit != self.game() || !self.units[scope.unit].defines(predicate) {
            for (place, extra) in goal_arguments(&predicate.name, predicate.arity) {
                arguments[place] = self.closure(&arguments[place], extra, scope)?;
            }
        }
        let arguments: Box<[_]> = arguments.iter().map(|node| self.pattern(node, scope)).collect::<Compilation<_>>()?;
        if let Some(pick) = self.program.procedures[procedure].built_in.and_then(|called| Pick::of(called, &arguments))
        {
            self.emit(Instruction::Pick(pick));
        }
        Ok(Instruction::Call(procedure, arguments))
    }
}

/// `bagof/3` or `setof/3` as a `findall/3`, with an answer for each value of the variables that are free.
fn by_findall(name: &str, [item, inner, items]: [&Node; 3], scope: &mut Frame) -> Node {
    let of = |name: &str, parts: &[&Node]| apply(name, parts.iter().copied().cloned(), item);
    let (mut inner, mut hidden) = (inner, vec![item.clone()]);
    while let Some(("^", [own, rest])) = inner.compound() {
        inner = rest;
        hidden.push(own.clone());
    }
    let (inner, local, mut mentioned) = (with_named_blanks(inner, scope), uses(&hidden), vec![]);
    inner.walk(&mut |node| {
        if let Some(name) = node.variable().filter(|name| !local.contains_key(*name)) {
            mentioned.push(node.clone());
            scope.uses.insert(name.into(), usize::MAX);
        }
    });
    let [free, pairs, bag] = [(); 3].map(|()| scope.new_variable(item));
    let goals = [
        of("$free_variables", &[&list(mentioned, item), &list(hidden, item), &free]),
        of("findall", &[&of("-", &[&free, item]), &inner, &pairs]),
        of("$bag", &[&free, &pairs, &bag]),
    ];
    let last = of(if name == "setof" { "sort" } else { "=" }, &[&bag, items]);
    goals.iter().rfold(last, |rest, goal| of(",", &[goal, &rest]))
}

/// A `_` is a free variable like any other.
fn with_named_blanks(node: &Node, scope: &mut Frame) -> Node {
    let mut named = |node| with_named_blanks(node, scope);
    let kind = match &node.kind {
        Kind::Variable(name) if name == "_" => return scope.new_variable(node),
        Kind::Compound(name, arguments) => Kind::Compound(name.clone(), arguments.iter().map(named).collect()),
        Kind::List(items, tail) => {
            Kind::List(items.iter().map(&mut named).collect(), tail.as_deref().map(named).map(Box::new))
        }
        other => other.clone(),
    };
    node.like(kind)
}
