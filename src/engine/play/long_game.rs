//! Following a long game. Scryer checks every move, but many in one question, and lists no others.

use crate::engine::session::Question;
use crate::engine::{Engine, Result};
use crate::game::{Cancel, Game, IllegalMove, Move, State};
use crate::prolog::{Term, ToTerm};

/// Fewer moves are not worth the loading of one more question.
const LONG_GAME: usize = 400;
const MOVES_PER_QUESTION: usize = 100;

impl Engine {
    /// Gives `each` the start and the position after every move, and returns the last. In a long game, most come
    /// unjudged: the game goes on there, but they list no legal moves. An illegal move is named by its number.
    pub fn walk(&self, moves: &[Move], cancel: &Cancel, mut each: impl FnMut(&State) -> Result<()>) -> Result<State> {
        let (mut state, mut done, mut may_skim) = (self.start(cancel)?, 0, moves.len() >= LONG_GAME);
        each(&state)?;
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

    /// The unjudged positions after `moves`, up to the end of the game or to one that is illegal. None after a fault.
    fn skim(&self, state: &State, moves: &[Move], cancel: &Cancel) -> Result<Vec<State>> {
        let term = Term::apply("boards_after", [self.position_with(state, &[]), moves.to_vec().to_term(self.size())]);
        let answer = self.session().try_ask(&Question::prompt(term, self.mover(), cancel))?;
        let steps: Vec<Term> = answer.ok().and_then(|steps| steps.read(self.size()).ok()).unwrap_or_default();
        let mut states: Vec<State> = vec![];
        for (step, &played) in steps.iter().zip(moves) {
            let before = states.last().unwrap_or(state);
            if before.seen.third_time().is_some() {
                break;
            }
            states.push(self.read_moved(before, played, step)?);
        }
        Ok(states)
    }
}
