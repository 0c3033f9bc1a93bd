//! Asking the hook that lists the moves about one of them, where its clauses show that this is sound.
//!
//! Calling the hook with its move given is another question than listing and picking: a cut, a
//! condition or `var/1` can tell the two apart. So the hook runs as written, with the move unbound, up
//! to the goal that chooses the move. Only there, behind every cut, is the move bound to the one that
//! is wanted. That goal is a relation which gives the same answers either way, and whatever follows it
//! sees a bound move in both cases.

use std::collections::BTreeMap;

use crate::rules::{Hook, RuleFile};
use crate::syntax::{Kind, Node, Predicate};

/// The library's relations that choose a whole number, with the place of that argument.
const CHOOSERS: [(&str, usize, usize); 6] =
    [("place", 4, 1), ("drop", 4, 1), ("at", 3, 1), ("nth1", 3, 0), ("between", 3, 2), ("cell_at", 3, 2)];
/// Of calls between the hook and the goal that chooses.
const DEEPEST: usize = 16;

pub type Clauses = Vec<(Node, Option<Node>)>;

pub struct OneMove<'a> {
    file: &'a RuleFile,
    /// Copies of the file's predicates with a last argument more, the wanted move. `None` where there can be none.
    pub copies: BTreeMap<Predicate, Option<Clauses>>,
    /// Every move that the clauses can give is a whole number, or one of these.
    pub written: Vec<Node>,
    /// Whether each such number is an empty cell of the board.
    pub cells_are_empty: bool,
}

fn conjuncts<'a>(goal: &'a Node, found: &mut Vec<&'a Node>) {
    match goal.compound() {
        Some((",", both @ [_, _])) => both.iter().for_each(|part| conjuncts(part, found)),
        _ => found.push(goal),
    }
}

fn holds(node: &Node, is_it: impl Fn(&Node) -> bool) -> bool {
    let mut found = false;
    node.walk(&mut |part| found |= is_it(part));
    found
}

fn is_ground(node: &Node) -> bool {
    !holds(node, |part| part.variable().is_some())
}

fn wanted(like: &Node) -> Node {
    like.like(Kind::Variable("$wanted".into()))
}

/// Which arguments of a predicate are the move and, if it has that, the position's board.
#[derive(Clone, Copy)]
struct Places {
    chosen: usize,
    board: Option<usize>,
}

/// The same in a clause.
#[derive(Clone, Copy)]
struct MoveVariables<'a> {
    chosen: &'a Node,
    board: Option<&'a Node>,
    depth: usize,
}

fn is_same(a: &Node, b: &Node) -> bool {
    a.variable().is_some_and(|name| name != "_") && a.kind == b.kind
}

impl<'a> OneMove<'a> {
    /// With the name of the hook's copy.
    pub fn new(file: &'a RuleFile, hook: Hook) -> Option<(Self, Predicate)> {
        let mut found = Self { file, copies: BTreeMap::new(), written: vec![], cells_are_empty: true };
        let (chosen, board) = (if hook == Hook::Move { 2 } else { 3 }, Some(usize::from(hook == Hook::MoveAfter)));
        let copy = found.copy(&hook.predicate(), Places { chosen, board }, DEEPEST)?;
        found.cells_are_empty &= found.written.iter().all(|written| written.integer().is_none());
        Some((found, copy))
    }

    fn copy(&mut self, predicate: &Predicate, Places { chosen, board }: Places, depth: usize) -> Option<Predicate> {
        let copy = Predicate::new(&format!("$one {chosen} {board:?} {}", predicate.name), predicate.arity + 1);
        if !self.copies.contains_key(&copy) {
            let (clauses, depth) = (self.file.predicates.get(predicate)?, depth.checked_sub(1)?);
            // A recursive call finds no copy.
            self.copies.insert(copy.clone(), None);
            let narrowed = clauses.iter().map(|clause| {
                let (head, yes) = (clause.head(), clause.head().apply("true", []));
                let given = Some(head.arguments()).filter(|_| clause.hidden_arguments() == 0)?;
                let scope = MoveVariables { chosen: &given[chosen], board: board.map(|board| &given[board]), depth };
                let body = self.narrowed(clause.body().unwrap_or(&yes), scope)?;
                Some((head.apply(&copy.name, given.iter().cloned().chain([wanted(head)])), Some(body)))
            });
            let narrowed = narrowed.collect::<Option<_>>().filter(|_| !self.file.dynamic.contains(predicate));
            self.copies.insert(copy.clone(), narrowed);
        }
        self.copies[&copy].is_some().then_some(copy)
    }

    /// `body` with only the answers whose move is the wanted one.
    fn narrowed(&mut self, body: &Node, scope: MoveVariables) -> Option<Node> {
        let mut parts = vec![];
        conjuncts(body, &mut parts);
        let last_cut = parts.iter().rposition(|goal| holds(goal, |part| part.atom() == Some("!")));
        let (first, mut goals) = (last_cut.map_or(0, |cut| cut + 1), Vec::from_iter(parts.into_iter().cloned()));
        if is_ground(scope.chosen) {
            self.written.push(scope.chosen.clone());
            goals.insert(first, body.apply("=", [scope.chosen.clone(), wanted(body)]));
        } else {
            let (place, goal) =
                (first..goals.len()).find_map(|place| Some((place, self.choice(&goals[place], scope)?)))?;
            goals[place] = goal;
        }
        goals.into_iter().rev().reduce(|rest, goal| body.apply(",", [goal, rest]))
    }

    /// The same for one goal without a cut, if each of its answers binds the move.
    fn choice(&mut self, goal: &Node, scope: MoveVariables) -> Option<Node> {
        let (name, arguments) = goal.compound()?;
        let predicate = Predicate::new(name, arguments.len());
        let is_chosen = |&place: &usize| is_same(&arguments[place], scope.chosen);
        let board = scope.board.and_then(|board| arguments.iter().position(|argument| is_same(argument, board)));
        let bind = goal.apply("=", [scope.chosen.clone(), wanted(goal)]);
        match (name, arguments) {
            _ if self.file.defines(&predicate) => {
                let mut places = (0..arguments.len()).filter(is_chosen);
                let copy = places.find_map(|chosen| self.copy(&predicate, Places { chosen, board }, scope.depth))?;
                Some(goal.apply(&copy.name, arguments.iter().cloned().chain([wanted(goal)])))
            }
            // A condition is left as it is, and an if-then-else stays one.
            ("->", [condition, then]) => Some(goal.apply(name, [condition.clone(), self.narrowed(then, scope)?])),
            (";", [one, other]) => Some(goal.apply(name, [self.narrowed(one, scope)?, self.narrowed(other, scope)?])),
            ("=", [_, value]) if is_chosen(&0) && is_ground(value) => {
                self.written.push(value.clone());
                Some(goal.apply(",", [goal.clone(), bind]))
            }
            _ => {
                CHOOSERS
                    .iter()
                    .find(|(known, arity, place)| (*known, *arity) == (name, arguments.len()) && is_chosen(place))?;
                self.cells_are_empty &= match (name, board) {
                    ("place" | "drop", Some(0)) => true,
                    ("at", Some(0)) | ("nth1", Some(1)) => arguments[2].atom() == Some("empty"),
                    _ => false,
                };
                Some(goal.apply(",", [goal.apply("integer", [wanted(goal)]), goal.apply(",", [bind, goal.clone()])]))
            }
        }
    }
}
