//! Following a long game. Scryer checks every move, but many in one question, and lists no others.

use crate::engine::session::Question;
use crate::engine::{Engine, Result};
use crate::game::{Cancel, Game, IllegalMove, Move, State};
use crate::prolog::{Term, ToTerm};

/// Fewer moves are not worth the loading of one more question.
const LONG_GAME: usize = 400;
const MOVES_PER_QUESTION: usize = 100;

/// A list of moves, and the position that one engine gave it.
#[derive(Default)]
pub struct Replayed(Option<(Vec<Move>, State)>);

impl Engine {
    /// Gives `each` the start and the position after every move, and returns the last. In a long game, most come
    /// unjudged: the game goes on there, but they list no legal moves. An illegal move is named by its number.
    pub fn walk(&self, moves: &[Move], cancel: &Cancel, mut each: impl FnMut(&State) -> Result<()>) -> Result<State> {
        let start = self.start(cancel)?;
        each(&start)?;
        self.walk_on((0, start), moves, cancel, each)
    }

    /// The position after `moves`. It goes on from the `last` game that was replayed, if that is their beginning.
    pub(super) fn replay_after(&self, last: &mut Replayed, moves: Vec<Move>, cancel: &Cancel) -> Result<State> {
        let state = match last.0.take().filter(|(earlier, _)| moves.starts_with(earlier)) {
            Some((earlier, state)) => self.walk_on((earlier.len(), state), &moves, cancel, |_| Ok(())),
            None => self.replay(&moves, cancel),
        };
        Ok(last.0.insert((moves, state?)).1.clone())
    }

    /// From the position after so many of the moves.
    fn walk_on(
        &self,
        (mut done, mut state): (usize, State),
        moves: &[Move],
        cancel: &Cancel,
        mut each: impl FnMut(&State) -> Result<()>,
    ) -> Result<State> {
        let mut may_skim = moves.len() - done >= LONG_GAME;
        while let Some(&chosen) = moves.get(done) {
            let refuse = |illegal| self.explain(&state, IllegalMove { number: Some(done + 1), ..illegal }, cancel);
            let legal = state.require_legal(chosen).map_err(refuse)?;
            let next = &moves[done..moves.len().min(done + MOVES_PER_QUESTION)];
            let mut states = if may_skim { self.skim(&state, next, cancel)? } else { vec![] };
            // Move by move, a fault of the rules gets its usual message.
            may_skim &= !states.is_empty();
            state = states.pop().map_or_else(|| self.apply(&state, legal, cancel), |last| self.judge(last, cancel))?;
            states.iter().chain([&state]).try_for_each(&mut each)?;
            done += states.len() + 1;
        }
        Ok(state)
    }

    /// The unjudged positions after `moves`, up to the end of the game, an illegal move or a repetition. None after a fault.
    fn skim(&self, state: &State, moves: &[Move], cancel: &Cancel) -> Result<Vec<State>> {
        let term = Term::apply("boards_after", [self.bare_position(state), moves.to_vec().to_term(self.size())]);
        let answer = self.session().try_ask(&Question::prompt(term, self.mover(), cancel))?;
        let steps: Vec<Term> = answer.ok().and_then(|steps| steps.read(self.size()).ok()).unwrap_or_default();
        let mut states: Vec<State> = vec![];
        for (step, &played) in steps.iter().zip(moves) {
            let before = states.last().unwrap_or(state);
            let next = self.read_moved(before, played, step)?;
            // Scryer has been told nothing of repetitions.
            if next.seen.is_penalised(self.repetition()) {
                break;
            }
            states.push(next);
        }
        Ok(states)
    }
}
