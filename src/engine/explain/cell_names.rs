//! Showing the cells in a goal by their names, where the rules have numbers.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::goal::holds_cells;
use crate::engine::Rules;
use crate::game::Cell;
use crate::prolog::Term;
use crate::rules::lint::{goal_arguments, goals_in};
use crate::syntax::{Node, Predicate};

/// How many calls deep a cell is followed.
const ROUNDS: usize = 4;

pub struct CellNames<'a> {
    rules: &'a Rules,
    /// Whether an argument holds cells, by its name or by its use.
    known: RefCell<BTreeMap<(Predicate, usize), bool>>,
}

impl<'a> CellNames<'a> {
    /// An argument holds cells if a clause uses it as one, or if every call gives it one.
    pub fn new(rules: &'a Rules) -> Self {
        let (file, names) = (rules.game_file(), Self { rules, known: RefCell::default() });
        for _ in 0..ROUNDS {
            let (mut used, mut given) = (BTreeSet::new(), BTreeMap::new());
            for clause in file.predicates.values().flatten() {
                let goals = clause.body().map(|body| goals_in(file, body)).unwrap_or_default();
                let all = goals.iter().copied().chain([clause.head()]).flat_map(arguments);
                let mut cells = BTreeSet::new();
                for (_, argument) in all.filter(|((predicate, place), _)| names.holds_cells(predicate, *place)) {
                    let count = match argument.compound() {
                        Some(("slide", [_, _])) => 2,
                        Some(("put", [_, _])) => 1,
                        _ => 0,
                    };
                    cells.extend(argument.arguments()[..count].iter().chain([argument]).filter_map(Node::variable));
                }
                let is_cell = |node: &Node| node.variable().is_some_and(|name| name != "_" && cells.contains(name));
                used.extend(arguments(clause.head()).filter(|(_, node)| is_cell(node)).map(|(key, _)| key));
                for (key, node) in goals.iter().copied().flat_map(arguments).filter(|((own, _), _)| file.defines(own)) {
                    *given.entry(key).or_insert(true) &= is_cell(node);
                }
            }
            let found = given.into_iter().filter_map(|(key, always)| always.then_some(key)).chain(used);
            names.known.borrow_mut().extend(found.map(|key| (key, true)));
        }
        names
    }

    fn holds_cells(&self, predicate: &Predicate, place: usize) -> bool {
        let mut known = self.known.borrow_mut();
        *known.entry((predicate.clone(), place)).or_insert_with(|| holds_cells(predicate, place, self.rules))
    }

    pub fn in_goal(&self, goal: &Term) -> Term {
        let Term::Compound(name, arguments) = goal else { return goal.clone() };
        let (predicate, inner) = (Predicate::new(name, arguments.len()), goal_arguments(name, arguments.len()));
        let is_board_lookup = name == "nth1" && matches!(arguments.get(1), Some(Term::Written(_)));
        let shown = |(place, argument)| match place {
            _ if inner.contains(&(place, 0)) => self.in_goal(argument),
            _ if self.holds_cells(&predicate, place) || (is_board_lookup && place == 0) => self.named(argument),
            _ => argument.clone(),
        };
        Term::apply(name, arguments.iter().enumerate().map(shown))
    }

    fn named(&self, term: &Term) -> Term {
        let all = |terms: &[Term]| terms.iter().map(|term| self.named(term)).collect::<Vec<_>>();
        match (term, term.parts()) {
            (Term::Integer(_), _) => {
                term.read::<Cell>(self.rules.layout.size).map_or(term.clone(), |cell| Term::Atom(cell.to_string()))
            }
            (Term::List(items), _) => Term::List(all(items)),
            (_, Some(("slide", cells @ [_, _]))) => Term::apply("slide", all(cells)),
            (_, Some(("put", [cell, piece]))) => Term::apply("put", [self.named(cell), piece.clone()]),
            _ => term.clone(),
        }
    }
}

fn arguments(goal: &Node) -> impl Iterator<Item = ((Predicate, usize), &Node)> {
    let numbered = goal.arguments().iter().enumerate();
    numbered.filter_map(move |(place, argument)| Some(((Predicate::of(goal, 0)?, place), argument)))
}
