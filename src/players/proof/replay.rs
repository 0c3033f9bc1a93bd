//! Nothing that a native search claims is called proved until Scryer has played the line behind it.
//!
//! The line is made with the search's own idea of the rules: its patterns, or the compiled rules.
//! Scryer shares neither. It must allow each move, count as many moves after it, and give the same end.

use std::time::Duration;

use super::every_defence::EveryDefence;
use crate::engine::{Engine, Error, Result};
use crate::game::{Aim, Cancel, Level, Limits, Mark, Move, Outcome, Pattern, Side, Simulation, State, Value};
use crate::native::Position;
use crate::platform::Instant;
use crate::search::{PatternSearch, SearchRequest, Searches};

/// A replay may take this long, and twice the search's time. What it has not reached by then is a guess.
const LEAST_TIME: Duration = Duration::from_secs(1);
/// For each move of a line. The search has proved it already, and need only find it again.
const STEP_POSITIONS: u64 = 500;
const STEP_TIME: Duration = Duration::from_millis(3);
/// In moves.
const LONGEST_DRAW: u32 = 30;

/// `values` with a guess in place of each claim that does not hold up. `None` if Scryer differs.
pub fn confirm(
    searches: &Searches,
    SearchRequest { engine, state, limits, cancel, .. }: SearchRequest,
    mut values: Vec<(Move, Value)>,
) -> Result<Option<Vec<(Move, Value)>>> {
    let replay =
        Replay { engine, searches, start: state, deadline: Instant::now() + LEAST_TIME + 2 * limits.time, cancel };
    // The best move comes first, and then the shortest claims, which cost least.
    let mut claims: Vec<_> = values.iter_mut().enumerate().filter(|(_, (_, value))| value.is_proved()).collect();
    claims.sort_by_key(|(place, (_, value))| (*place > 0, value.plies().unwrap_or(LONGEST_DRAW)));
    for (place, claim) in claims {
        let is_wanted = place == 0 || limits.focus.is_none_or(|focus| focus == claim.0);
        let may_hold = is_wanted && !engine.rules().features().has_memory && Instant::now() < replay.deadline;
        if !(may_hold && replay.holds(*claim)?) {
            claim.1 = claim.1.as_guess();
        }
    }
    Ok(searches.why_not_compiled(engine).is_none().then_some(values))
}

struct Replay<'a> {
    engine: &'a Engine,
    searches: &'a Searches,
    start: &'a State,
    deadline: Instant,
    cancel: &'a Cancel,
}

/// The rules as a search takes them to be.
enum Belief<'a> {
    Patterns(&'a [Pattern]),
    Compiled(Box<Position>),
}

impl Belief<'_> {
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

/// A line of best play, as the search believes it to go.
struct Variation {
    moves: Vec<Move>,
    /// Of the legal moves after each.
    counts: Vec<u32>,
    outcome: Outcome,
    /// Whether the search proves each move to keep the result.
    is_backed: bool,
}

impl Replay<'_> {
    fn holds(&self, (first, value): (Move, Value)) -> Result<bool> {
        let Self { engine, start, deadline, cancel, .. } = *self;
        let Some(mut belief) = self.belief() else { return Ok(false) };
        let (expected, most) = (claimed_outcome(value, start.turn), value.plies().unwrap_or(LONGEST_DRAW));
        if let (Some(search), Belief::Compiled(position)) = (self.pattern_search(start), &mut belief)
            && !(EveryDefence { search, expected, deadline, cancel }).confirms(position, first, most)
        {
            return Ok(false);
        }
        let Some(line) = self.variation(&mut belief, first, expected, most) else { return Ok(false) };
        if let Belief::Compiled(position) = &belief
            && !engine.require_sound(position, cancel)?
        {
            return Ok(false);
        }
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if engine.play_line(start, &line.moves, cancel)? != (line.counts, line.outcome) {
            let moves = Move::format_list(&line.moves);
            engine.rules().note_difference(format_args!("the moves {moves} from the board {}", start.board));
            return Ok(false);
        }
        Ok(!line.is_backed || line.outcome == expected)
    }

    fn belief(&self) -> Option<Belief<'_>> {
        let patterns = self.engine.rules().patterns().as_deref().ok().filter(|_| self.searches.is_all_patterns());
        patterns
            .map(Belief::Patterns)
            .or_else(|| Some(Belief::Compiled(Box::new(self.engine.compiled_at(self.start)?))))
    }

    fn pattern_search(&self, state: &State) -> Option<&PatternSearch> {
        self.searches.patterns.as_ref().filter(|search| search.can_play(state))
    }

    /// Of up to `most` moves. `None` if the search itself contradicts the `expected` outcome.
    fn variation(&self, belief: &mut Belief, first: Move, expected: Outcome, most: u32) -> Option<Variation> {
        let (mut state, mut played, mut is_backed) = (self.start.clone(), first, true);
        let (mut moves, mut counts) = (vec![], vec![]);
        loop {
            state = belief.after(&state, played)?;
            moves.push(played);
            counts.push(state.legal.len() as u32);
            let left = most.saturating_sub(moves.len() as u32);
            // Scryer is not told of a position that recurs within the line.
            let is_repeated = matches!(&belief, Belief::Compiled(position) if position.is_repeated());
            if state.outcome.is_over() || left == 0 || is_repeated {
                is_backed &= state.outcome.is_over() || (left == 0 && expected != Outcome::Draw);
                return Some(Variation { moves, counts, outcome: state.outcome, is_backed });
            }
            let value;
            (played, value) = self.best(belief, &state);
            let outcome = claimed_outcome(value, state.turn);
            if is_backed && value.plies().is_some() && outcome != expected {
                return None;
            }
            is_backed &= outcome == expected && value.plies().is_none_or(|plies| plies <= left);
        }
    }

    /// The game must not be over.
    fn best(&self, belief: &mut Belief, state: &State) -> (Move, Value) {
        let limits = Limits { positions: Some(STEP_POSITIONS), ..Limits::new(Level::Max, STEP_TIME, 0) };
        let values = match (self.pattern_search(state), belief) {
            (Some(search), _) => search.run(Aim::BestMove, state, limits, self.cancel).0,
            (None, Belief::Compiled(position)) => {
                self.searches.general.run(position, Aim::BestMove, limits, self.cancel).0
            }
            (None, Belief::Patterns(_)) => vec![],
        };
        values.first().copied().unwrap_or((state.legal[0], Value::Unknown))
    }
}
