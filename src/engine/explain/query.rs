//! A user's own goal, run in a worker that is thrown away afterwards.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::goal::Goal;
use super::ports::Port;
use crate::engine::session::blame::{describe, undefined};
use crate::engine::session::{Question, Recipe, Session};
use crate::engine::worker::timing::{Fault, Timing, Transcript};
use crate::engine::{Engine, Result};
use crate::game::{Cancel, Layout, Limits, Move, State};
use crate::platform::lock;
use crate::prolog::{Sandbox, Term, ToTerm};
use crate::rules::Hook;
use crate::rules::instrument::{Origin, goal_with_ports};
use crate::rules::reference::Wanted;
use crate::syntax::{Kind, Node, Predicate};

const MOST_PORTS: usize = 2000;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Answers {
    pub layout: Layout,
    /// For each answer, the variables that it binds.
    pub bindings: Vec<Vec<(String, Term)>>,
    pub has_more: bool,
    pub output: String,
    /// Why the goal stopped early.
    pub error: Option<String>,
    /// The answer of `listing/1` or `help/1`.
    pub reference: Option<String>,
    pub trace: Vec<Port>,
    pub is_trace_cut: bool,
    cells: BTreeSet<String>,
}

impl Answers {
    /// A variable's value as players write it, if it is a cell or a move.
    pub fn move_named(&self, variable: &str, value: &Term) -> Option<Move> {
        value
            .read::<Move>(self.layout.size)
            .ok()
            .filter(|named| named.target().is_some() && self.cells.contains(variable))
    }
}

/// What a goal did.
pub(crate) struct QueryRun {
    pub bindings: Vec<Vec<(String, Term)>>,
    pub fault: Option<Fault>,
    pub output: String,
    pub ports: Vec<Port>,
}

impl Engine {
    /// The first answers to `text`, in which `Board`, `Player` and `Position` stand for `state`.
    pub fn query(&self, text: &str, state: &State, most: usize, time: Duration, cancel: &Cancel) -> Result<Answers> {
        let mut goal = Goal::read(text, &self.rules)?;
        let mut answers = Answers {
            layout: self.rules.layout.clone(),
            bindings: vec![],
            has_more: false,
            output: String::new(),
            error: None,
            reference: None,
            trace: vec![],
            is_trace_cut: false,
            cells: goal.cells.clone(),
        };
        match self.look_up(&goal.node) {
            Some(Ok(text)) => return Ok(Answers { reference: Some(text), ..answers }),
            Some(Err(why)) => return Ok(Answers { error: Some(why), ..answers }),
            None => {}
        }
        if goal.is_traced {
            let node = &goal.node;
            let mode = node.apply("trace", [node.like(Kind::Number(MOST_PORTS.to_string()))]);
            goal.node = node.apply(",", [node.apply("$ports", [mode]), goal_with_ports(node, Origin::Query)]);
        }
        let run = self.run_goal(&goal, state, most + 1, time, cancel)?;
        (answers.has_more, answers.is_trace_cut) = (run.bindings.len() > most, run.ports.len() > MOST_PORTS);
        (answers.bindings, answers.trace, answers.output) = (run.bindings, run.ports, run.output);
        answers.bindings.truncate(most);
        answers.trace.truncate(MOST_PORTS);
        answers.error = run.fault.map(|fault| match fault {
            Fault::TimedOut => format!("the query did not finish within {} s", time.as_secs_f32()),
            _ => {
                let near =
                    undefined(&fault).and_then(|name| self.rules.toolkit().suggest(self.rules.game_file(), &name));
                format!("the query {}{}", describe(&fault), near.map(|near| format!("; {near}")).unwrap_or_default())
            }
        });
        Ok(answers)
    }

    /// Answers `listing/1` and `help/1` from the files. Only Scryer knows what a dynamic predicate holds.
    fn look_up(&self, goal: &Node) -> Option<std::result::Result<String, String>> {
        let game = self.rules.game_file();
        let (command, arguments) =
            goal.compound().filter(|(name, given)| !game.defines(&Predicate::new(name, given.len())))?;
        let wanted = match (command, arguments) {
            (",", [first, second]) => {
                return Some(
                    self.look_up(first)?
                        .and_then(|first| Ok(first + "\n" + &self.look_up(second).unwrap_or(Err(ALONE.into()))?)),
                );
            }
            ("help", []) => return Some(Ok(HELP.into())),
            ("help" | "listing", [subject]) => match subject.compound()? {
                ("/", [name, arity]) => Wanted(name.atom()?, Some(arity.integer()?.try_into().ok()?)),
                (name, given) => Wanted(name, Some(given.len()).filter(|&arity| arity > 0)),
            },
            _ => return None,
        };
        if command == "listing" && game.dynamic.iter().chain(&game.changed()).any(|own| own.name == wanted.0) {
            return None;
        }
        let files = [game].into_iter().chain(self.rules.cpu_file()).chain(self.rules.toolkit().definitions());
        let found = if command == "help" { wanted.help(files) } else { wanted.listing(files) };
        Some(found.ok_or_else(|| {
            let named = Predicate::new(wanted.0, wanted.1.unwrap_or(0));
            let near = self.rules.toolkit().suggest(game, &named).map(|near| format!("; {near}")).unwrap_or_default();
            format!("no rule file defines `{}`{near}", if wanted.1.is_some() { named.to_string() } else { named.name })
        }))
    }

    pub(crate) fn run_goal(
        &self,
        goal: &Goal,
        state: &State,
        most: usize,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<QueryRun> {
        let size = self.size();
        // In a game without a state, `State` is a variable like any other.
        let given = [
            ("Board", Some(state.board.to_term(size))),
            ("Player", Some(state.turn.to_term(size))),
            ("State", self.rules.features().has(Hook::GameMove).then(|| Term::Written(state.memory.clone()))),
            ("Position", goal.is_position_bound().then(|| self.position_term(state))),
        ];
        let (mut names, values): (Vec<&str>, Vec<Term>) =
            given.into_iter().filter_map(|(name, value)| Some((name, value?))).unzip();
        let (toolkit, count) = (self.rules.toolkit(), values.len());
        let mut sandbox = Sandbox::for_game(toolkit, self.rules.game_file());
        let body = sandbox.link_query(toolkit, self.rules.cpu_file(), &goal.node, &mut names);
        let variable = |place: usize| Term::Variable(format!("_V{place}"));
        let given = Term::apply("=", [Term::List((0..count).map(variable).collect()), Term::List(values)]);
        let shown = names.iter().enumerate().skip(count).filter(|(_, name)| !name.starts_with('_'));
        let (variables, shown_names): (_, Vec<&str>) = shown.map(|(place, name)| (variable(place), *name)).unzip();
        let term =
            Term::apply("query", [Term::apply(",", [given, body]), Term::List(variables), Term::Integer(most as i64)]);

        let mut recipe = Recipe { query: Some(goal.node.clone()), ..self.rules.recipe.clone() };
        recipe.game_setup.append(&mut recipe.cpu_setup);
        if goal.is_traced {
            recipe.game = Arc::new(recipe.game.with_ports(Origin::Game));
            recipe.cpu = recipe.cpu.map(|cpu| Arc::new(cpu.with_ports(Origin::Cpu)));
        }
        let suspect = if goal.calls_cpu && recipe.cpu.is_some() { Hook::BestMove } else { Hook::Win };
        let mut session = Session::new(recipe);
        session.warm_up(suspect.is_cpu(), cancel)?;
        lock(&session.output()).clear();
        let stop_after = goal.calls_cpu.then(|| Limits::DEFAULT_TIME.min(time / 2));
        let (timing, mut heard) =
            (Timing { stop_after, patience: time, give_up_after: Some(time) }, Transcript::default());
        let result = session.attempt(&Question { term, suspect, timing, cancel }, &mut heard)?;
        session.keep_output(&heard.output);
        let mut run = QueryRun {
            bindings: vec![],
            fault: result.as_ref().err().cloned(),
            output: lock(&session.output()).clone(),
            ports: Port::all(&heard, &self.rules, &state.board),
        };
        for reply in result.ok().and_then(|replies| replies.read::<Vec<Term>>(size).ok()).unwrap_or_default() {
            match reply.parts() {
                Some(("ok", [Term::List(values)])) => run.bindings.push(bindings(&shown_names, values)),
                _ => run.fault = Some(Fault::Threw(reply.fields::<1>("thrown").map_or(&reply, |[ball]| ball).clone())),
            }
        }
        Ok(run)
    }
}

/// An unbound variable takes the first of the goal's names for it.
fn bindings(names: &[&str], values: &[Term]) -> Vec<(String, Term)> {
    let unbound = names.iter().zip(values).rev().filter_map(|(name, value)| match value {
        Term::Variable(own) => Some((own.clone(), name.to_string())),
        _ => None,
    });
    let mut named = values.to_vec();
    Term::name_variables(&mut named, unbound.collect());
    let pairs = names.iter().map(|name| name.to_string()).zip(named);
    pairs.filter(|(name, value)| !matches!(value, Term::Variable(own) if own == name)).collect()
}

const ALONE: &str = "`help` and `listing` cannot be joined to other goals";
const HELP: &str = "\
Board, Player, Position   stand for the position; a cell may be written as b2
help(place)               what a predicate means
listing(win/2)            its clauses
trace, win(Board, Who)    each Call, Exit, Redo and Fail of a goal
best_move(Position, 2, M) the CPU's predicates can be called too";
