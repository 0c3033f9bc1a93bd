//! Nothing that a native search claims is called proved until Scryer has played the line behind it.
//!
//! The line is made with the search's own idea of the rules: its patterns, or the compiled rules.
//! Scryer shares neither. It must allow each move, count as many moves after it, and give the same end.

use std::time::Duration;

use super::cpu::Cpu;
use super::every_defence::EveryDefence;
use crate::engine::{Error, Result};
use crate::game::{Aim, Cancel, Level, Limits, Mark, Move, Outcome, Pattern, Side, Simulation, State, Value};
use crate::native::Position;
use crate::platform::Instant;
use crate::search::general;

/// A replay may take this long, and twice the search's time. What it has not reached by then is a guess.
const LEAST_TIME: Duration = Duration::from_secs(1);
/// For each move of a line. The search has proved it already, and need only find it again.
const STEP_POSITIONS: u64 = 500;
const STEP_TIME: Duration = Duration::from_millis(3);
/// In moves.
const LONGEST_DRAW: u32 = 30;

/// `values` with a guess in place of each claim that does not hold up. `None` if Scryer differs.
pub fn confirm(
    cpu: &Cpu,
    state: &State,
    mut values: Vec<(Move, Value)>,
    limits: Limits,
    cancel: &Cancel,
) -> Result<Option<Vec<(Move, Value)>>> {
    let replay = Replay { cpu, start: state, deadline: Instant::now() + LEAST_TIME + 2 * limits.time, cancel };
    // The best move comes first, and then the shortest claims, which cost least.
    let mut claims: Vec<_> = values.iter_mut().enumerate().filter(|(_, (_, value))| value.is_proved()).collect();
    claims.sort_by_key(|(place, (_, value))| (*place > 0, value.plies().unwrap_or(LONGEST_DRAW)));
    for (place, claim) in claims {
        let is_wanted = place == 0 || limits.focus.is_none_or(|focus| focus == claim.0);
        let may_hold = is_wanted && !cpu.rules().features().has_memory && Instant::now() < replay.deadline;
        if !(may_hold && replay.holds(*claim)?) {
            claim.1 = claim.1.as_guess();
        }
    }
    Ok(cpu.why_not_compiled().is_none().then_some(values))
}

struct Replay<'a> {
    cpu: &'a Cpu,
    start: &'a State,
    deadline: Instant,
    cancel: &'a Cancel,
}

/// The rules as a search takes them to be.
enum Belief<'a> {
    Patterns(&'a [Pattern]),
    Compiled(Box<Position>),
}

impl<'a> Belief<'a> {
    fn of_patterns(cpu: &'a Cpu) -> Option<Self> {
        cpu.rules().patterns().as_deref().ok().filter(|_| cpu.is_all_patterns()).map(Self::Patterns)
    }

    /// `None` if there is no such move.
    fn after(&mut self, state: &State, played: Move) -> Option<State> {
        match self {
            Self::Compiled(position) => position.play_named(played).map(|()| position.judged()),
            Self::Patterns(patterns) => {
                let (mut next, cell) = (state.clone(), played.target()?);
                next.board.set(cell, Mark::Of(state.turn));
                next.legal.retain(|&legal| legal != played);
                (next.mover, next.turn) = (state.turn, state.turn.other());
                if patterns.iter().any(|pattern| pattern.winner == state.turn && pattern.matches(&next.board)) {
                    (next.outcome, next.legal) = (Outcome::Won(state.turn), vec![]);
                } else if next.legal.is_empty() {
                    next.outcome = Outcome::Draw;
                }
                Some(next)
            }
        }
    }
}

fn claimed_outcome(value: Value, mover: Side) -> Outcome {
    match value {
        Value::Win(_) => Outcome::Won(mover),
        Value::Loss(_) => Outcome::Won(mover.other()),
        Value::Draw => Outcome::Draw,
        Value::Estimate(_) | Value::Unknown => Outcome::Ongoing,
    }
}

impl Replay<'_> {
    fn holds(&self, (first, value): (Move, Value)) -> Result<bool> {
        let Self { cpu, start, deadline, cancel } = *self;
        let search = cpu.patterns();
        let compiled = || Some(Belief::Compiled(Box::new(cpu.compiled().at(&cpu.engine, start)?)));
        let Some(mut belief) = Belief::of_patterns(cpu).or_else(compiled) else { return Ok(false) };
        let (expected, most) = (claimed_outcome(value, start.turn), value.plies().unwrap_or(LONGEST_DRAW));
        if let (Some(search), Belief::Compiled(position)) =
            (search.filter(|search| search.can_play(start)), &mut belief)
            && !(EveryDefence { search, expected, deadline, cancel }).confirms(position, first, most)
        {
            return Ok(false);
        }
        // Whether each move so far is one that the search proves to keep the result.
        let (mut state, mut played, mut is_backed) = (start.clone(), first, true);
        let (mut line, mut counts) = (vec![], vec![]);
        loop {
            let Some(next) = belief.after(&state, played) else { return Ok(false) };
            state = next;
            line.push(played);
            counts.push(state.legal.len() as u32);
            let left = most.saturating_sub(line.len() as u32);
            // Scryer is not told of a position that recurs within the line.
            let is_repeated = matches!(&belief, Belief::Compiled(position) if position.is_repeated());
            if state.outcome.is_over() || left == 0 || is_repeated {
                is_backed &= state.outcome.is_over() || (left == 0 && expected != Outcome::Draw);
                break;
            }
            let value;
            (played, value) = self.best(&mut belief, &state);
            let outcome = claimed_outcome(value, state.turn);
            if is_backed && value.plies().is_some() && outcome != expected {
                return Ok(false);
            }
            is_backed &= outcome == expected && value.plies().is_none_or(|plies| plies <= left);
        }
        if let Belief::Compiled(position) = &belief
            && !cpu.compiled().require_sound(&cpu.engine, position, cancel)?
        {
            return Ok(false);
        }
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if cpu.engine.play_line(start, &line, cancel)? != (counts, state.outcome) {
            let line = Move::format_list(&line);
            cpu.rules().note_difference(format_args!("the moves {line} from the board {}", start.board));
            return Ok(false);
        }
        Ok(!is_backed || state.outcome == expected)
    }

    /// The game must not be over.
    fn best(&self, belief: &mut Belief, state: &State) -> (Move, Value) {
        let limits = Limits { positions: Some(STEP_POSITIONS), ..Limits::new(Level::Max, STEP_TIME, 0) };
        let values = match (self.cpu.patterns().filter(|search| search.can_play(state)), belief) {
            (Some(search), _) => search.run(Aim::BestMove, state, limits, self.cancel).0,
            (None, Belief::Compiled(position)) => {
                general::search(&mut **position, &state.board, None, Aim::BestMove, limits, self.cancel).0
            }
            (None, Belief::Patterns(_)) => vec![],
        };
        values.first().copied().unwrap_or((state.legal[0], Value::Unknown))
    }
}
