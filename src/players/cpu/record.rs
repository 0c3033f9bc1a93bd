//! Every position of a recorded game, ready to be shown.

use crate::engine::{Error, Result, Walked};
use crate::game::{Cancel, IllegalMove, Simulation, State, Transcript};
use crate::native::Position;
use crate::players::Cpu;
use crate::players::requests::Ply;
use crate::rules::Hook;

impl Cpu {
    /// The start and the position after each move that is legal, and what all come to or why the next is not.
    pub fn plies(
        &self,
        given: &Transcript,
        cancel: &Cancel,
    ) -> Result<(Vec<Ply>, std::result::Result<Walked, IllegalMove>)> {
        let (mut plies, mut compiled): (Vec<Ply>, _) = (vec![], None);
        let walked = self.engine.walk(given, cancel, |state| {
            let state = match plies.last().map(|ply| &ply.state) {
                Some(before) if state.legal.is_empty() && !state.outcome.is_over() => {
                    let position = compiled.take().or_else(|| self.lister_at(before));
                    match position.and_then(|position| follow(position, state)) {
                        Some((position, State { legal, weights, .. })) => {
                            compiled = Some(position);
                            State { legal, weights, ..state.clone() }
                        }
                        None => self.engine.judge(state.clone(), cancel)?,
                    }
                }
                _ => {
                    compiled = compiled.take().and_then(|position| Some(follow(position, state)?.0));
                    state.clone()
                }
            };
            plies.push(Ply::new(&self.engine, state, cancel)?);
            Ok(())
        });
        match walked {
            Err(Error::Illegal(illegal)) => Ok((plies, Err(*illegal))),
            walked => {
                let walked = walked?;
                // A foul ends the game where the rules would go on.
                plies.last_mut().into_iter().for_each(|last| last.state = walked.state.clone());
                Ok((plies, Ok(walked)))
            }
        }
    }

    /// The compiled rules, if the legal moves are all that an unjudged position lacks.
    fn lister_at(&self, state: &State) -> Option<Position> {
        let has_owners = self.rules().features().has(Hook::SubBoardOwner);
        (!has_owners).then(|| self.engine.compiled_at(state))?
    }
}

/// The compiled game after the move that led to `state`, and its own judgement, if it comes to the same position.
fn follow(mut position: Position, state: &State) -> Option<(Position, State)> {
    position.play_named(state.previous?)?;
    let own = position.judged();
    let agrees = (&own.board, own.turn, own.outcome) == (&state.board, state.turn, state.outcome);
    (agrees && !position.has_failed()).then_some((position, own))
}
