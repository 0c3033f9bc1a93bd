//! Whether `win/2` runs backwards truly.
//!
//! On a board of unbound cells, unification and `dif/2` lose no answer. Any goal that looks at whether
//! such a cell is bound, or that commits to one way of binding it, can. So the clauses are walked with
//! what is known of each variable, and the first such goal that may meet a cell is reported.

use std::collections::{BTreeMap, BTreeSet};

use super::memory::{may_change_clauses, memory};
use crate::rules::contract::Hook;
use crate::rules::file::{Clause, RuleFile};
use crate::syntax::{Kind, Node, Predicate};

const PURE: &str = "= dif at member append nth0 nth1 length select reverse same_length permutation last nextto transpose \
    =.. arg functor pairs_keys_values pairs_keys pairs_values in_a_row shape place line_of_three board_rows other \
    write writeln writeq print format #= #\\=";
/// These give only numbers or atoms. On an unbound cell they throw, which is no silent mistake.
const GROUNDING: &str = "is < > =< >= =:= =\\= between numlist succ plus other cell_at board_size option_value size turned \
    cell_name direction step neighbour on_edge";
/// Deeper than this, a chain of calls is not followed.
const DEEPEST: usize = 100;

fn among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}

/// The first goal that keeps `win/2` from listing exactly its ways to win.
pub fn impurity(file: &RuleFile) -> Option<&Node> {
    let mut walk = Walk { file, exits: BTreeMap::new(), depth: 0 };
    let win = Hook::Win.predicate();
    let asserted = file.dynamic.contains(&win) && may_change_clauses(file);
    let first = || file.clauses(Hook::Win).first().map(Clause::head).or(file.goals.first()).filter(|_| asserted);
    memory(file).or_else(first).or_else(|| walk.predicate(&win, &[Mode::Cells, Mode::Ground]).err())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Ground,
    /// Perhaps unbound, but nothing to do with the board.
    Open,
    /// It may hold an unbound cell.
    Cells,
}

/// What is known of a clause's variables at one point of its body.
#[derive(Clone, Default)]
struct Scope<'a> {
    modes: BTreeMap<&'a str, Mode>,
    /// Sets of variables that may share a part.
    shared: Vec<BTreeSet<&'a str>>,
    /// The clause may have chosen what some cell holds.
    has_chosen: bool,
}

fn variables<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    nodes.into_iter().for_each(|node| node.walk(&mut |node| names.extend(node.variable().filter(|name| *name != "_"))));
    names
}

impl<'a> Scope<'a> {
    fn mode(&self, node: &Node) -> Mode {
        let mut mode = Mode::Ground;
        node.walk(&mut |node| {
            mode = mode.max(node.variable().map_or(mode, |name| self.modes.get(name).copied().unwrap_or(Mode::Open)));
        });
        mode
    }

    fn meets_cells(&self, nodes: impl IntoIterator<Item = &'a Node>) -> bool {
        nodes.into_iter().any(|node| self.mode(node) == Mode::Cells)
    }

    fn ground(&mut self, node: &'a Node) {
        self.modes.extend(variables([node]).into_iter().map(|name| (name, Mode::Ground)));
    }

    /// The terms may have been unified with each other, and with cells if `with_cells`.
    fn join(&mut self, nodes: impl IntoIterator<Item = &'a Node>, with_cells: bool) {
        let mut names = variables(nodes);
        names.retain(|name| self.modes.get(name) != Some(&Mode::Ground));
        let touching: Vec<_> = self.shared.extract_if(.., |group| !group.is_disjoint(&names)).collect();
        names.extend(touching.into_iter().flatten().filter(|name| self.modes.get(name) != Some(&Mode::Ground)));
        if with_cells || names.iter().any(|name| self.modes.get(name) == Some(&Mode::Cells)) {
            self.modes.extend(names.iter().map(|&name| (name, Mode::Cells)));
        }
        self.shared.push(names);
    }

    /// False unless it is a call whose effect on its arguments is known.
    fn follow_library_call(&mut self, name: &str, arguments: &[&'a Node]) -> bool {
        match (name, arguments) {
            _ if among(GROUNDING, name) => arguments.iter().for_each(|node| self.ground(node)),
            ("=" | "member", &[part, whole]) if self.mode(whole) == Mode::Ground => self.ground(part),
            ("=", &[whole, part]) if self.mode(whole) == Mode::Ground => self.ground(part),
            ("nth0" | "nth1" | "arg", &[number, whole, part]) => {
                self.ground(number);
                if self.mode(whole) == Mode::Ground { self.ground(part) } else { self.join([whole, part], false) }
            }
            ("at", &[whole, number, part]) => {
                self.ground(number);
                self.join([whole, part], false);
            }
            _ => return false,
        }
        true
    }

    /// After either this branch or the other.
    fn merge(&mut self, other: Self) {
        for name in self.modes.keys().chain(other.modes.keys()).copied().collect::<Vec<_>>() {
            let [own, others] = [&*self, &other].map(|scope| scope.modes.get(name).copied().unwrap_or(Mode::Open));
            self.modes.insert(name, own.max(others));
        }
        let new: Vec<_> = other.shared.into_iter().filter(|group| !self.shared.contains(group)).collect();
        for mut group in new {
            let touching: Vec<_> = self.shared.extract_if(.., |own| !own.is_disjoint(&group)).collect();
            group.extend(touching.into_iter().flatten());
            self.shared.push(group);
        }
        self.has_chosen |= other.has_chosen;
    }
}

struct Walk<'a> {
    file: &'a RuleFile,
    /// For each way that a predicate is called, what its arguments are afterwards.
    exits: BTreeMap<(Predicate, Vec<Mode>), Vec<Mode>>,
    depth: usize,
}

impl<'a> Walk<'a> {
    fn predicate(&mut self, predicate: &Predicate, entry: &[Mode]) -> Result<Vec<Mode>, &'a Node> {
        let key = (predicate.clone(), entry.to_vec());
        if let Some(exit) = self.exits.get(&key) {
            return Ok(exit.clone());
        }
        // A recursive call assumes the worst.
        let worst = entry.iter().copied().max().unwrap_or(Mode::Ground);
        self.exits
            .insert(key.clone(), entry.iter().map(|&mode| if mode == Mode::Ground { mode } else { worst }).collect());
        let mut exit = vec![Mode::Ground; entry.len()];
        for clause in self.file.predicates.get(predicate).into_iter().flatten() {
            exit.iter_mut().zip(self.clause(clause, entry)?).for_each(|(mode, found)| *mode = found.max(*mode));
        }
        if self.file.dynamic.contains(predicate) {
            return Ok(self.exits[&key].clone());
        }
        self.exits.insert(key, exit.clone());
        Ok(exit)
    }

    fn clause(&mut self, clause: &'a Clause, entry: &[Mode]) -> Result<Vec<Mode>, &'a Node> {
        let (mut scope, head) = (Scope::default(), clause.head().arguments());
        let has_cells = entry.contains(&Mode::Cells);
        if self.depth > DEEPEST || (clause.hidden_arguments() > 0 && has_cells) {
            return Err(clause.head());
        } else if clause.hidden_arguments() > 0 {
            return Ok(entry.to_vec());
        }
        let given = |mode| head.iter().zip(entry).filter(move |(_, given)| **given == mode).map(|(node, _)| node);
        // Matching a cell against anything but a new variable chooses what it holds.
        let is_plain = |node: &Node| {
            node.variable()
                .is_some_and(|name| head.iter().filter(|other| variables([*other]).contains(name)).count() <= 1)
        };
        scope.has_chosen = !given(Mode::Cells).all(is_plain);
        given(Mode::Ground).for_each(|node| scope.ground(node));
        scope.join(given(Mode::Open), false);
        scope.join(given(Mode::Cells), true);
        self.depth += 1;
        clause.body().map(|body| self.goal(body, &[], &mut scope)).transpose()?;
        self.depth -= 1;
        Ok(head
            .iter()
            .zip(entry)
            .map(|(node, &mode)| if mode == Mode::Open { scope.mode(node) } else { mode })
            .collect())
    }

    /// `extra` are arguments that a caller such as `maplist` adds.
    fn goal(&mut self, goal: &'a Node, extra: &[&'a Node], scope: &mut Scope<'a>) -> Result<(), &'a Node> {
        let (name, own) = goal.compound().unwrap_or(("", &[]));
        let arguments: Vec<&Node> = own.iter().chain(extra.iter().copied()).collect();
        let meets_cells = scope.meets_cells(extra.iter().copied().chain([goal]));
        let predicate = Predicate::new(name, arguments.len());
        match (name, arguments.as_slice()) {
            (",", &[first, second]) => {
                return self.goal(first, &[], scope).and_then(|()| self.goal(second, &[], scope));
            }
            (";", &[first, second]) => {
                let mut other = scope.clone();
                self.goal(first, &[], scope)?;
                self.goal(second, &[], &mut other)?;
                scope.merge(other);
                return Ok(());
            }
            ("->" | "*->", &[condition, _]) if scope.meets_cells([condition]) => return Err(goal),
            ("->" | "*->", &[condition, then]) => {
                return self.goal(condition, &[], scope).and_then(|()| self.goal(then, &[], scope));
            }
            ("!", []) if scope.has_chosen => return Err(goal),
            // What is asserted may be a rule of any kind.
            _ if meets_cells && self.file.dynamic.contains(&predicate) && may_change_clauses(self.file) => {
                return Err(goal);
            }
            _ if self.file.defines(&predicate) => {
                let entry: Vec<Mode> = arguments.iter().map(|node| scope.mode(node)).collect();
                let exit = self.predicate(&predicate, &entry)?;
                let leaving =
                    |mode| arguments.iter().zip(&exit).filter(move |(_, left)| **left == mode).map(|(node, _)| *node);
                leaving(Mode::Ground).for_each(|node| scope.ground(node));
                scope.join(leaving(Mode::Open), false);
                scope.join(leaving(Mode::Cells), true);
            }
            _ if scope.follow_library_call(name, &arguments) => {}
            ("length", &[_, number]) => {
                scope.ground(number);
                return Ok(());
            }
            ("call" | "maplist" | "foldl", &[closure, ref rest @ ..]) if meets_cells => {
                // Each item may have met the others.
                if name != "call" {
                    scope.join(rest.iter().copied(), false);
                }
                let open: Vec<_> = rest.iter().copied().filter(|node| scope.mode(node) != Mode::Ground).collect();
                self.goal(closure, rest, scope)?;
                scope.join(open, false);
            }
            (">>", &[parameters, body, ref given @ ..]) if meets_cells && !scope.meets_cells([body]) => {
                let Kind::List(parameters, None) = &parameters.kind else { return Err(goal) };
                let mut inner = scope.clone();
                for (parameter, &argument) in parameters.iter().zip(given) {
                    inner.join([parameter, argument], false);
                }
                self.goal(body, given.get(parameters.len()..).unwrap_or_default(), &mut inner)?;
                scope.join(given.iter().copied(), true);
            }
            ("format", [_, _, _]) if meets_cells => return Err(goal),
            _ if meets_cells && !among(PURE, name) => return Err(goal),
            _ => scope.join(arguments, false),
        }
        scope.has_chosen |= meets_cells;
        Ok(())
    }
}
