//! Following a game that is written down. In a long one, Scryer checks many moves in one question, and lists no others.

use crate::engine::session::Question;
use crate::engine::{Engine, Error, Result};
use crate::game::{
    Cancel, Cause, Game, IllegalMove, Mark, Move, NotationError, Ruling, Setup, Side, State, Transcript, Written,
};
use crate::prolog::{Term, ToTerm};

/// Fewer moves are not worth the loading of one more question, unless they have so many cells in all.
const LONG_GAME: usize = 400;
const MANY_CELLS: usize = 20_000;
const MOVES_PER_QUESTION: usize = 100;

/// What a transcript comes to under the rules.
#[derive(Debug, Clone)]
pub struct Walked {
    pub start: Option<Setup>,
    pub moves: Vec<Move>,
    /// After all of them.
    pub state: State,
    pub ruling: Option<Ruling>,
    pub has_variations: bool,
}

/// The moves that one engine was last given, and what they came to.
#[derive(Default)]
pub struct Replayed(Option<(Vec<Written>, Walked)>);

/// What a written move means in a position.
enum Reading {
    Moves(Vec<Move>),
    /// One that was left out before it.
    Pass(Move),
    Resignation(Side),
    /// A pass or a resignation after the end.
    Nothing,
}

impl Engine {
    /// Reads a move list, a board, or a board and the moves from it.
    pub fn parse_position(&self, text: &str, cancel: &Cancel) -> Result<State> {
        Ok(self.walk(&Transcript::typed(text), cancel, |_| Ok(()))?.state)
    }

    /// Gives `each` the start and the position after every move. In a long game, most come unjudged: the game goes
    /// on there, but they list no legal moves. An illegal move is named by its number.
    pub fn walk(&self, given: &Transcript, cancel: &Cancel, each: impl FnMut(&State) -> Result<()>) -> Result<Walked> {
        self.walk_after(&mut Replayed::default(), given, cancel, each)
    }

    /// The same, but a game that is given again with more moves costs only those.
    pub fn walk_after(
        &self,
        last: &mut Replayed,
        given: &Transcript,
        cancel: &Cancel,
        mut each: impl FnMut(&State) -> Result<()>,
    ) -> Result<Walked> {
        let transcript = self.read_text(given, cancel)?;
        let Transcript { start, moves, ruling, has_variations, .. } = transcript.clone();
        let goes_on = |(earlier, walked): &(Vec<Written>, Walked)| {
            moves.starts_with(earlier) && walked.start == start && walked.ruling.is_none()
        };
        let (done, played, state) = match last.0.take().filter(goes_on) {
            Some((earlier, walked)) => (earlier.len(), walked.moves, walked.state),
            None => {
                (0, vec![], start.as_ref().map_or_else(|| self.start(cancel), |setup| self.set_up_at(setup, cancel))?)
            }
        };
        each(&state)?;
        let mut walked = Walked { start, moves: played, state, ruling, has_variations };
        self.walk_on(&mut walked, &transcript, done, cancel, each)?;
        if let Some(foul) = walked.ruling.filter(|ruling| ruling.cause == Cause::Foul) {
            (walked.state.outcome, walked.state.legal) = (foul.outcome(), vec![]);
        }
        Ok(last.0.insert((moves, walked)).1.clone())
    }

    /// From the position after so many of the written moves.
    fn walk_on(
        &self,
        walked: &mut Walked,
        Transcript { moves: written, fouls_lose, .. }: &Transcript,
        mut done: usize,
        cancel: &Cancel,
        mut each: impl FnMut(&State) -> Result<()>,
    ) -> Result<()> {
        let (left, mut has_passed) = (written.len() - done, false);
        let mut may_skim = left >= LONG_GAME || left * self.size().area() >= MANY_CELLS;
        while let Some(next) = written.get(done) {
            let (number, is_last) = (done as u32 + 1, done + 1 == written.len());
            let reading = self.reading(next, &walked.state, is_last, !has_passed);
            let reading = reading.map_err(|error| NotationError(format!("move {number}: {error}")))?;
            has_passed = matches!(reading, Reading::Pass(_));
            let moves = match reading {
                Reading::Moves(moves) => moves,
                Reading::Pass(pass) => vec![pass],
                Reading::Resignation(loser) => {
                    let winner = walked.ruling.map_or(Some(loser.other()), |stated| stated.winner);
                    walked.ruling = Some(Ruling { winner, cause: Cause::Resignation });
                    vec![]
                }
                Reading::Nothing => vec![],
            };
            if may_skim
                && !has_passed
                && plain(next).is_some_and(|(own, _)| moves == [own] && walked.state.legal.contains(&own))
            {
                let mut states = self.skim(&walked.state, &written[done..], cancel)?;
                // Move by move, a fault of the rules gets its usual message.
                may_skim = !states.is_empty();
                if let Some(last) = states.pop() {
                    states.push(self.judge(last, cancel)?);
                    done += states.len();
                    states.into_iter().try_for_each(|state| walked.reach(state, &mut each))?;
                    continue;
                }
            }
            for chosen in moves {
                match walked.state.require_legal(chosen) {
                    Ok(legal) => walked.reach(self.apply(&walked.state, legal, cancel)?, &mut each)?,
                    Err(_)
                        if *fouls_lose
                            && is_last
                            && let Some(foul) = walked.foul(chosen) =>
                    {
                        walked.ruling = Some(foul)
                    }
                    Err(illegal) => {
                        return Err(self.explain(
                            &walked.state,
                            IllegalMove { number: Some(number), ..illegal },
                            cancel,
                        ));
                    }
                }
            }
            done += usize::from(!has_passed);
        }
        Ok(())
    }

    fn reading(&self, next: &Written, state: &State, is_last: bool, may_pass: bool) -> Result<Reading> {
        let pass = state.legal.iter().copied().find(|legal| legal.is_named("pass"));
        let forced = pass.filter(|_| may_pass && state.legal.len() == 1);
        let (chosen, side) = match *next {
            Written::Exact(chosen) => return Ok(Reading::Moves(vec![chosen])),
            Written::Word(_) if let Some(pass) = forced => return Ok(Reading::Pass(pass)),
            Written::Word(ref word) if state.outcome.is_over() => {
                let why = if state.seen.is_penalised(self.repetition()) { " by repetition" } else { "" };
                return Err(NotationError::new(word, &format!("legal: the game is over{why}")).into());
            }
            Written::Word(ref word) => return Ok(Reading::Moves(self.rules.layout.style.read(state, word)?)),
            Written::Loose(chosen, side) => (chosen, side.unwrap_or(state.turn)),
        };
        let resigns = is_last && (chosen.is_named("resign") || chosen.is_named("resigns"));
        Ok(match pass {
            _ if state.legal.contains(&chosen) && side == state.turn => Reading::Moves(vec![chosen]),
            _ if state.outcome.is_over() && (resigns || chosen.is_named("pass")) => Reading::Nothing,
            _ if resigns => Reading::Resignation(side),
            Some(pass) if chosen.is_named("pa") => Reading::Moves(vec![pass]),
            Some(pass) if forced.is_some() => Reading::Pass(pass),
            _ if side == state.turn || state.outcome.is_over() => Reading::Moves(vec![chosen]),
            _ => {
                let [given, due] = [side, state.turn].map(|side| self.rules.about.side(side, "en"));
                return Err(Error::Notation(NotationError(format!("{given} makes it, but it is {due}'s turn"))));
            }
        })
    }

    /// The unjudged positions after the next moves, up to the end of the game, a move that is not plainly legal or
    /// a repetition. None after a fault.
    fn skim(&self, state: &State, written: &[Written], cancel: &Cancel) -> Result<Vec<State>> {
        let (moves, sides): (Vec<Move>, Vec<_>) = written.iter().take(MOVES_PER_QUESTION).map_while(plain).unzip();
        let term = Term::apply("boards_after", [self.bare_position(state), moves.to_term(self.size())]);
        let answer = self.session().try_ask(&Question::prompt(term, self.mover(), cancel))?;
        let steps: Vec<Term> = answer.ok().and_then(|steps| steps.read(self.size()).ok()).unwrap_or_default();
        let mut states: Vec<State> = vec![];
        for ((step, played), side) in steps.iter().zip(moves).zip(sides) {
            let before = states.last().unwrap_or(state);
            let next = self.read_moved(before, played, step)?;
            // Scryer has been told nothing of repetitions.
            if next.seen.is_penalised(self.repetition()) || side.is_some_and(|side| side != before.turn) {
                break;
            }
            states.push(next);
        }
        Ok(states)
    }
}

fn plain(written: &Written) -> Option<(Move, Option<Side>)> {
    match *written {
        Written::Exact(chosen) => Some((chosen, None)),
        Written::Loose(chosen, side) => Some((chosen, side)),
        Written::Word(_) => None,
    }
}

impl Walked {
    fn reach(&mut self, state: State, each: &mut impl FnMut(&State) -> Result<()>) -> Result<()> {
        self.moves.extend(state.previous);
        self.state = state;
        each(&self.state)
    }

    /// The loss for a move that is illegal though its cell is free, unless the record names another result.
    fn foul(&self, chosen: Move) -> Option<Ruling> {
        let State { board, turn, outcome, .. } = &self.state;
        let is_free =
            matches!(chosen, Move::At(cell) if board.size().index(cell).is_some() && board.get(cell) == Mark::Empty);
        let foul = Ruling { winner: Some(turn.other()), cause: Cause::Foul };
        (is_free && !outcome.is_over() && self.ruling.is_none_or(|stated| stated.winner == foul.winner)).then_some(foul)
    }
}
