//! Questions to a game's rules and CPU, as values.

use std::sync::Arc;
use std::time::Duration;

use super::cpu::swap2;
use crate::engine::{Answers, Commentary, Engine, Error, Reason, Result, SearchTree};
use crate::game::{
    Cancel, Cell, Game, Level, Limits, Mark, Move, Outcome, Rating, Side, State, Strength, Style, Value, Writing,
};
use crate::platform::{Portable, Task};
use crate::players::{Cpu, Player, Playout, Thinker, Thought};

pub trait Request: Portable {
    type Reply: Portable;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Self::Reply>;
}

/// A request, and whom it is put to.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Ask<R>(#[cfg_attr(web, serde(with = "super::cpu::portable"))] pub Arc<Cpu>, pub R);

impl<R: Request> Task for Ask<R> {
    type Reply = R::Reply;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<R::Reply> {
        self.1.answer(&self.0, cancel)
    }
}

/// A position, ready to be shown.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Ply {
    pub state: State,
    pub winning_lines: Vec<Vec<Cell>>,
    pub commentary: Commentary,
}

impl Ply {
    pub fn new(engine: &Engine, state: State, cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            winning_lines: engine.winning_lines(&state, cancel)?,
            commentary: engine.commentary(&state, cancel)?,
            state,
        })
    }

    /// The move that has led here from `before`, as its players write it.
    pub fn written(&self, before: &State, style: &Style) -> String {
        let sign = match self.state.outcome {
            _ if style.notation.writing != Writing::Algebraic => "",
            Outcome::Won(winner) if winner == before.turn => "#",
            _ if self.commentary.prompt.as_deref() == Some("check") => "+",
            _ => "",
        };
        self.state.previous.map(|played| style.write(before, played) + sign).unwrap_or_default()
    }
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Played {
    pub played: Move,
    pub ply: Ply,
    pub thought: Option<Thought>,
}

/// One turn of a game.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum TakeTurn {
    /// A person's move, or an outcome that the table has drawn.
    Given(State, Move),
    /// With a seed.
    Cpu(State, Strength, u64),
    /// One of the moves that open a game under Swap2.
    Opening(State, Strength, u64),
}

impl Request for TakeTurn {
    type Reply = Played;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Played> {
        match self {
            Self::Given(state, chosen) => take_turn(cpu, state, chosen, cancel),
            Self::Cpu(state, strength, seed) => take_turn(cpu, state, Thinker { cpu, strength, seed }, cancel),
            Self::Opening(state, strength, seed) => {
                let (chosen, effort) = swap2::place(cpu, &state, strength, seed, cancel)?;
                Ok(Played {
                    thought: Some((cpu.search(strength.search), effort)),
                    ..take_turn(cpu, state, chosen, cancel)?
                })
            }
        }
    }
}

/// The side that the CPU takes under Swap2.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct TakeSide(pub State, pub Strength);

impl Request for TakeSide {
    type Reply = Side;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Side> {
        Ok(swap2::choose(cpu, &self.0, self.1, cancel)?.map_or(self.0.turn.other(), |_| self.0.turn))
    }
}

fn take_turn(cpu: &Cpu, state: State, player: impl Player, cancel: &Cancel) -> Result<Played> {
    let mut game = Playout::from(cpu, state, player, cancel);
    let turn = game.step()?.ok_or(Error::GameOver)?;
    Ok(Played { played: turn.played, ply: Ply::new(&cpu.engine, game.state, cancel)?, thought: turn.thought })
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Hint(pub State, pub Strength);

impl Request for Hint {
    type Reply = Move;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Move> {
        Ok(cpu.best_move(&self.0, self.1.search, self.1.at_its_best().limits(0), cancel)?.0)
    }
}

/// Every legal move with its value, best first.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Rate(pub State, pub Strength);

impl Request for Rate {
    type Reply = Vec<(Move, Rating)>;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Self::Reply> {
        cpu.ratings(&self.0, self.1.search, self.1.at_its_best().limits(0), cancel)
    }
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct FirstChoices(pub State);

impl Request for FirstChoices {
    type Reply = Vec<(Move, f32)>;

    fn answer(self, cpu: &Cpu, _: &Cancel) -> Result<Self::Reply> {
        Ok(cpu.first_choices(&self.0))
    }
}

/// How far a line is shown where nothing is proved.
const GUESSED_LINE: u32 = 6;
const LONGEST_LINE: u32 = 15;
const LINE_TIME_PER_MOVE: Duration = Duration::from_millis(150);

/// One move of a line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct LineMove {
    pub played: Move,
    pub mover: Side,
    /// What then stands on the move's cell.
    pub left: Mark,
    pub written: String,
}

impl LineMove {
    fn new(cpu: &Cpu, before: &State, played: Move, after: &State) -> Self {
        let left = played.target().map_or(Mark::Empty, |cell| after.board.get(cell));
        Self { played, mover: after.mover, left, written: cpu.rules().layout.style.write(before, played) }
    }
}

/// The best line that starts with a rated move.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Line(pub State, pub Strength, pub (Move, Value));

impl Request for Line {
    type Reply = Vec<LineMove>;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Vec<LineMove>> {
        let Self(state, strength, (first, value)) = self;
        let length =
            value.plies().unwrap_or(if value.is_proved() { LONGEST_LINE } else { GUESSED_LINE }).min(LONGEST_LINE);
        let time = if value.plies().is_some() { strength.time } else { LINE_TIME_PER_MOVE };
        let thinker = Thinker { cpu, strength: Strength { time, ..strength.at_its_best() }, seed: 0 };
        let mut game = Playout::from(&cpu.engine, cpu.engine.play(&state, first, cancel)?, thinker, cancel);
        let mut line = vec![LineMove::new(cpu, &state, first, &game.state)];
        while line.len() < length as usize
            && !game.state.is_chance()
            && let Some(turn) = game.step()?
        {
            line.push(LineMove::new(cpu, &turn.before, turn.played, &game.state));
        }
        Ok(line)
    }
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Query {
    pub goal: String,
    pub state: State,
    pub most: usize,
    pub time: Duration,
}

impl Request for Query {
    type Reply = Answers;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Answers> {
        cpu.engine.query(&self.goal, &self.state, self.most, self.time, cancel)
    }
}

/// Why the move is refused or, without one, why the game is over.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Why(pub State, pub Option<Move>);

impl Request for Why {
    type Reply = Option<Reason>;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Self::Reply> {
        match self.1 {
            Some(tried) => cpu.engine.why_refused(&self.0, tried, cancel),
            None => self.0.outcome.is_over().then(|| cpu.engine.why_over(&self.0, cancel)).transpose(),
        }
    }
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct GrowTree(pub State, pub Level);

impl Request for GrowTree {
    type Reply = SearchTree;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<SearchTree> {
        let limits = Limits::new(self.1, SearchTree::usual_time(self.0.board.size()), 0);
        cpu.engine.search_tree(&self.0, limits, SearchTree::USUAL_NODES, cancel)
    }
}
