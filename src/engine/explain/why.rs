//! Why a game has ended as it has, and why a move is refused, in the rule file's own goals.

use std::time::Duration;

use super::cell_names::CellNames;
use super::goal::Goal;
use super::ports::{Port, PortKind};
use crate::engine::{Engine, Result};
use crate::game::{Cancel, IllegalMove, Move, Outcome, State};
use crate::prolog::ToTerm;
use crate::rules::Hook;
use crate::rules::instrument::{Origin, goal_with_ports, is_prohibition};
use crate::syntax::{Kind, Node, Predicate};

const TIME: Duration = Duration::from_secs(10);
/// How many of a file's negations are tried as the reason for a refusal.
const MOST_WAIVED: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Reason {
    /// `None` where the question was about the result.
    pub refusal: Option<IllegalMove>,
    /// A proof, or the goals that failed, each inside the last, and what held inside a negation that failed.
    /// Empty where no clause of the file decides.
    pub steps: Vec<Port>,
}

impl Reason {
    /// The clause that matched, or the goal that is to blame.
    pub fn crux(&self) -> Option<&Port> {
        let mut placed = self.steps.iter().filter(|step| step.spot.is_some());
        if self.refusal.is_some() { placed.rfind(|step| step.kind == PortKind::Fail) } else { placed.next() }
    }
}

impl Engine {
    /// The game must be over.
    pub fn why_over(&self, state: &State, cancel: &Cancel) -> Result<Reason> {
        let written = |side: crate::game::Side| side.to_term(self.size()).to_string();
        let winner = if let Outcome::Won(winner) = state.outcome { written(winner) } else { "draw".into() };
        let (memory, mover, is_drawn) = (&state.memory, written(state.mover), state.outcome == Outcome::Draw);
        let goals = [
            (Hook::Result, format!("game_result(Board, {memory}, {mover}, {winner})")),
            if is_drawn { (Hook::Draw, "draw(Board)".into()) } else { (Hook::Win, format!("win(Board, {winner})")) },
            (Hook::Stuck, format!("game_stuck(Board, {memory}, Player, {winner})")),
        ];
        let goals = goals.into_iter().filter(|(hook, _)| self.rules.features().has(*hook)).map(|(_, goal)| goal);
        let goal = goals.reduce(|first, second| format!("{first} ; {second}")).unwrap_or("fail".into());
        let mut steps = self.ports_of(&goal, "proof", "$tell_proof", state, cancel)?;
        // A clause says all that the goal before it did.
        steps.dedup_by(|clause, goal| {
            let is_its_clause = clause.kind == PortKind::Clause && goal.kind != PortKind::Clause;
            if is_its_clause {
                *goal = Port { level: goal.level, ..clause.clone() };
            }
            is_its_clause
        });
        Ok(Reason { refusal: None, steps })
    }

    /// `None` if the move is legal.
    pub fn why_refused(&self, state: &State, tried: Move, cancel: &Cancel) -> Result<Option<Reason>> {
        let Err(illegal) = state.require_legal(tried) else { return Ok(None) };
        let (features, played, memory) = (self.rules.features(), tried.to_term(self.size()), &state.memory);
        let goal = match features.mover() {
            Hook::GameMove => format!("game_move(Board, {memory}, Player, {played}, _, _)"),
            Hook::MoveAfter => format!("move_after({memory}, Board, Player, {played}, _)"),
            _ => format!("move(Board, Player, {played}, _)"),
        };
        let is_the_rules_doing = features.has_own_moves() && !state.outcome.is_over() && !state.is_chance();
        let mut steps =
            if is_the_rules_doing { self.ports_of(&goal, "failure", "$tell_failure", state, cancel)? } else { vec![] };
        // What fails inside a negation or a findall/3 is not why that fails.
        let is_own = |step: &Port| {
            step.goal
                .parts()
                .is_some_and(|(name, given)| self.rules.game_file().defines(&Predicate::new(name, given.len())))
        };
        let failed = 1 + steps.iter().take_while(|step| is_own(step)).count();
        steps.truncate(failed + usize::from(steps.get(failed).is_some_and(|step| step.kind == PortKind::Exit)));
        Ok(Some(Reason { refusal: Some(self.refusal(state, illegal, cancel)?), steps }))
    }

    /// Runs `teller` after a goal has succeeded, for a proof, or else after it has failed.
    fn ports_of(&self, goal: &str, mode: &str, teller: &str, state: &State, cancel: &Cancel) -> Result<Vec<Port>> {
        let mut goal = Goal::read(goal, &self.rules)?;
        let (like, traced) = (&goal.node, goal_with_ports(&goal.node, Origin::Query));
        let tried = like.apply(if mode == "proof" { "once" } else { "\\+" }, [traced]);
        let told = like.apply(",", [tried, like.apply(teller, [])]);
        let mut whole = like.apply(",", [like.apply("$ports", [like.apply(mode, [])]), told]);
        if mode == "failure" {
            whole = like.apply(",", [self.seeking_decisive_negation(like), whole]);
        }
        (goal.node, goal.is_traced) = (whole, true);
        let (ports, names) = (self.run_goal(&goal, state, 1, TIME, cancel)?.ports, CellNames::new(&self.rules));
        Ok(ports.into_iter().map(|port| Port { goal: names.in_goal(&port.goal), ..port }).collect())
    }

    /// A goal that blames the first of the game's negations without which `failing` would succeed.
    fn seeking_decisive_negation(&self, failing: &Node) -> Node {
        let file = self.rules.game_file();
        let bodies = file.predicates.values().flatten().filter_map(|clause| clause.body());
        let mut starts = Vec::new();
        bodies.for_each(|body| body.walk(&mut |node| starts.extend(is_prohibition(node).then_some(node.span.start))));
        starts.truncate(MOST_WAIVED);
        let (atom, number) =
            (|name| failing.apply(name, []), |number: usize| failing.like(Kind::Number(number.to_string())));
        let (both, not) = (|a, b| failing.apply(",", [a, b]), |goal| failing.apply("\\+", [goal]));
        let succeeds =
            failing.apply("catch", [failing.clone(), failing.like(Kind::Variable("_".into())), atom("fail")]);
        starts.into_iter().rfold(atom("true"), |otherwise, start| {
            let decides = not(not(both(failing.apply("$waive", [number(start)]), succeeds.clone())));
            failing.apply(";", [failing.apply("->", [decides, failing.apply("$blame", [number(start)])]), otherwise])
        })
    }
}
