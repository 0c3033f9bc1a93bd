//! Compiling the terms and the sums of a clause.

use std::collections::HashMap;

use super::procedures::{Compilation, Compiler, Frame, Unsupported};
use crate::native::vm::bytecode::{Expression, Operation, Sum, Template};
use crate::native::vm::term::{Array, Functor, LIST_NAMES, NIL, Tagged};
use crate::syntax::{Kind, Node};

impl Compiler<'_> {
    /// A term that has no variables.
    pub fn constant(&mut self, node: &Node) -> Option<Tagged> {
        let origin = Unsupported { span: 0..0, what: String::new() };
        let mut scope = Frame { unit: 0, origin, slots: HashMap::new(), size: 0, uses: HashMap::new() };
        if let Ok(Template::Fixed(term)) = self.pattern(node, &mut scope) { Some(term) } else { None }
    }

    pub(super) fn pattern(&mut self, node: &Node, scope: &mut Frame) -> Compilation<Template> {
        self.template(node, scope, Template::Slot)
    }

    /// `first` is what a variable becomes where it is first mentioned.
    pub(super) fn template(
        &mut self,
        node: &Node,
        scope: &mut Frame,
        first: fn(usize) -> Template,
    ) -> Compilation<Template> {
        let is_games = scope.unit == self.game();
        let mut all = |nodes: &mut dyn Iterator<Item = &Node>| {
            nodes.map(|node| self.template(node, scope, first)).collect::<Compilation<Vec<_>>>()
        };
        let fixed = |patterns: &[Template]| {
            patterns
                .iter()
                .map(|pattern| if let Template::Fixed(term) = pattern { Some(*term) } else { None })
                .collect::<Option<Vec<_>>>()
        };
        Ok(match &node.kind {
            Kind::Variable(name) => match scope.slots.get(name) {
                Some(&slot) => Template::Slot(slot),
                None => {
                    let slot = scope.new_slot();
                    scope.slots.extend((name != "_").then(|| (name.clone(), slot)));
                    first(slot)
                }
            },
            Kind::Number(digits) => {
                Template::Fixed(match (node.integer().and_then(Tagged::checked), digits.parse::<f64>()) {
                    (Some(integer), _) => integer,
                    (_, Ok(float)) if digits.contains('.') => Tagged::float(self.keep([Tagged(float.to_bits())])),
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
                Template::Fixed(Tagged::atom(self.program.atoms.add(name)))
            }
            Kind::Compound(name, arguments) => {
                let arguments = all(&mut arguments.iter())?;
                let functor = Functor { name: self.program.atoms.add(name), arity: arguments.len() };
                if LIST_NAMES.contains(&functor.name) {
                    return Err(Unsupported { span: node.span.clone(), what: format!("a compound called `{name}`") });
                }
                match fixed(&arguments) {
                    Some(terms) => {
                        Template::Fixed(Tagged::compound(self.keep([functor.word()].into_iter().chain(terms))))
                    }
                    None => Template::Compound(functor, arguments.into()),
                }
            }
            Kind::List(items, tail) => {
                let mut items = all(&mut items.iter().chain(tail.as_deref()))?;
                let tail = tail.as_ref().and_then(|_| items.pop());
                match (fixed(&items), tail) {
                    (Some(terms), None) => {
                        let (length, is_flat) = (terms.len(), terms.iter().all(|term| term.is_flat()));
                        Template::Fixed(Tagged::array(Array { start: self.keep(terms), length, is_flat }))
                    }
                    (_, tail) => Template::List(items.into(), Box::new(tail.unwrap_or(Template::Fixed(NIL)))),
                }
            }
        })
    }

    pub(super) fn keep(&mut self, words: impl IntoIterator<Item = Tagged>) -> usize {
        let start = self.program.constants.len();
        self.program.constants.extend(words);
        start
    }

    pub(super) fn expression(&mut self, node: &Node, scope: &mut Frame) -> Compilation<Expression> {
        fn sum(node: &Node, scope: &Frame) -> Sum {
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
        let whole = self.pattern(node, scope)?;
        Ok(Expression { quick: sum(node, scope), whole })
    }
}
