//! One position of a compiled game, and moving on from it.

use std::sync::Arc;

use super::game::NativeGame;
use super::listed::ListedMoves;
use super::path::Path;
use crate::game::{Action, Board, Ending, Move, Outcome, Placement, Side, Simulation, State};
use crate::native::circuit::gates::Signals;
use crate::native::compiler::hooks::{CompiledRules, PLAY_HOOKS, PlayHook};
use crate::native::graph::{Graphs, Lease};
use crate::native::vm::heap::DEEPEST;
use crate::native::vm::machine::{STEPS, Vm};
use crate::native::vm::term::{DRAW, NIL, SIDES, Tagged};

/// In a game that is nearly all circuit, a hook that its graph could not answer is run so often without asking that.
const SKIPS: u8 = 200;

/// All that changes with a move.
#[derive(Debug, Clone)]
pub struct Snapshot {
    pub(super) cells: Vec<u8>,
    pub(super) state: Vec<Tagged>,
    pub(super) signals: Signals,
    pub(super) now: Now,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Now {
    pub turn: Side,
    pub mover: Side,
    /// Nobody wins on the empty board before the first move.
    pub is_blank: bool,
    pub state_number: usize,
    pub board_key: u64,
    /// How many keys there are in the path.
    pub length: usize,
    pub occurrences: u8,
    /// A key for all the positions so far, where the rules need that.
    pub history: u64,
}

/// The rows that have changed since each last saw the board, as bits that count from 1.
#[derive(Debug, Clone, Copy)]
pub(super) struct Unshown {
    machine: u32,
    graphs: u32,
}

pub(super) const WHOLE_BOARD: Unshown = Unshown { machine: u32::MAX, graphs: u32::MAX };

#[derive(Debug, Clone)]
pub struct Position {
    pub(super) game: Arc<NativeGame>,
    pub(super) machine: Vm,
    pub(super) graphs: Lease,
    pub(super) at: Snapshot,
    pub(super) unshown: Unshown,
    pub(super) listed: ListedMoves,
    pub(super) path: Path,
    /// The first position in which a rule went wrong. Every result since is meaningless.
    pub failed_at: Option<State>,
    pub(super) scratch: Scratch,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Scratch {
    /// For taking back a move that was only tried.
    pub before: Option<Snapshot>,
    pub legal: Vec<u64>,
    /// Places among the graphs' candidates.
    pub untried: Vec<u32>,
    pub skips: [u8; PLAY_HOOKS.len()],
    pub actions: Vec<Action>,
    pub threats: [Vec<u32>; 2],
}

impl Position {
    pub(super) fn new(game: Arc<NativeGame>) -> Self {
        let now = Now {
            turn: Side::Cross,
            mover: Side::Nought,
            is_blank: false,
            state_number: 0,
            board_key: 0,
            length: 0,
            occurrences: 1,
            history: 0,
        };
        Self {
            machine: game.rules.machine(),
            graphs: Lease::new(game.graphs.clone()),
            at: Snapshot { cells: vec![], state: game.first_state.clone(), signals: Signals::default(), now },
            unshown: WHOLE_BOARD,
            listed: ListedMoves::default(),
            path: Path::default(),
            failed_at: None,
            scratch: Scratch {
                legal: vec![0; game.circuit.words.iter().flatten().map(|words| words.len()).max().unwrap_or(0)],
                ..Scratch::default()
            },
            game,
        }
    }

    /// `None` if the compiled rules have no words for it.
    pub fn set_up(&mut self, state: &State) -> Option<()> {
        self.path.truncate(0);
        (self.failed_at, self.listed, self.at.now.history) = Default::default();
        for earlier in state.seen.earlier(self.game.rules.repetition) {
            self.remember(self.game.likeness(
                earlier.board,
                earlier.turn,
                &self.game.rules.read_state(&earlier.memory)?,
            ));
        }
        self.put(&state.board, state.turn, &state.memory)?;
        (self.at.now.mover, self.at.now.is_blank) =
            (state.mover, state.previous.is_none() && state.board.pieces().next().is_none());
        self.remember(self.likeness());
        Some(())
    }

    fn put(&mut self, board: &Board, turn: Side, memory: &str) -> Option<()> {
        let (game, at) = (&*self.game, &mut self.at);
        let number = |mark| game.rules.marks.iter().position(|known| known == mark).map(|number| number as u8);
        (at.cells, at.state) =
            (board.marks().iter().map(number).collect::<Option<_>>()?, game.rules.read_state(memory)?);
        at.signals.clone_from(&game.circuit.gates.blank);
        (at.now.turn, at.now.board_key) = (turn, 0);
        for (cell, &piece) in at.cells.iter().enumerate() {
            game.circuit.gates.set(&mut at.signals, cell, piece.into(), true);
            at.now.board_key ^= game.keys[cell * game.rules.pieces.len() + usize::from(piece)];
        }
        if game.circuit.words.is_some() {
            at.now.state_number = *game.circuit.states.get(&at.state)?;
            game.circuit.gates.set(&mut at.signals, at.cells.len(), at.now.state_number, true);
        }
        self.unshown = WHOLE_BOARD;
        Some(())
    }

    /// Not judged, and with no history.
    pub fn state(&self) -> State {
        let rules = &self.game.rules;
        let mut board = Board::empty(rules.size);
        rules
            .size
            .cells()
            .zip(&self.at.cells)
            .for_each(|(cell, &piece)| board.set(cell, rules.marks[usize::from(piece)]));
        State {
            mover: self.at.now.mover,
            ..State::unjudged(board, self.at.now.turn, rules.write_state(&mut self.at.state.iter()))
        }
    }

    /// With the outcome and the legal moves, but no history.
    pub fn judged(&mut self) -> State {
        let (mut actions, listed) = (vec![], self.listed.count());
        let outcome = self.actions(&mut actions);
        let legal = actions.iter().map(|&action| self.name(action)).collect();
        let weights = actions.iter().map(|&action| self.weight(action)).filter(|&weight| weight > 0).collect();
        self.listed.truncate(listed);
        State { outcome, legal, weights, ..self.state() }
    }

    /// `None` if it is not legal.
    pub fn play_named(&mut self, played: Move) -> Option<()> {
        let (mut actions, listed) = (vec![], self.listed.count());
        self.actions(&mut actions);
        self.take(actions.into_iter().find(|&action| self.name(action) == played)?);
        self.listed.truncate(listed);
        Some(())
    }

    /// The board and the state, with nothing else left in the heap.
    #[inline(always)]
    pub(super) fn terms(&mut self) -> [Tagged; 2] {
        let board = self.game.rules.board();
        self.machine.heap.words.truncate(board.places().end);
        self.machine.steps_left = STEPS;
        if self.unshown.machine != 0 {
            self.game.rules.show_rows(
                &self.at.cells,
                self.unshown.machine,
                &mut self.machine.heap.words[board.places()],
            );
            self.machine.forget_board(std::mem::take(&mut self.unshown.machine));
        }
        let state = match self.at.state[..] {
            [constant] => constant,
            _ => self.machine.heap.unpack(&mut self.at.state.iter(), &mut vec![]),
        };
        [Tagged::array(board), state]
    }

    #[inline(always)]
    pub(super) fn note_failure(&mut self) {
        if self.machine.heap.halt.take().is_some() && self.failed_at.is_none() {
            self.failed_at = Some(self.state());
        }
    }

    #[inline(always)]
    pub(super) fn ask(&mut self, hook: PlayHook, side: Side) -> Option<Tagged> {
        match self.game.circuit.answers.get(hook as usize).and_then(|sides| sides[side].as_ref()) {
            Some(answers) => answers.iter().find(|(probe, _)| self.at.signals.holds(*probe)).map(|&(_, answer)| answer),
            None if self.game.rules.has(hook) => match self.ask_graph(hook, side) {
                Some(answer) => answer,
                None => self.run(hook, side, |machine, answer| Some(machine.heap.follow(answer))),
            },
            None => None,
        }
    }

    /// The graphs, which have been shown this position.
    #[inline(always)]
    pub(super) fn shown_graphs(&mut self) -> (&mut Graphs, &CompiledRules) {
        let rules = &self.game.rules;
        let graphs = self.graphs.get(rules);
        graphs.unshown |= std::mem::take(&mut self.unshown.graphs);
        graphs.show(rules, &self.at.cells, &self.at.state);
        (graphs, rules)
    }

    /// `None` if the hook must be run.
    #[inline(always)]
    fn ask_graph(&mut self, hook: PlayHook, side: Side) -> Option<Option<Tagged>> {
        let skips = &mut self.scratch.skips[hook as usize];
        if *skips > 0 || !self.game.asks_graphs || !self.machine.costs.is_empty() {
            *skips = skips.saturating_sub(1);
            return None;
        }
        let (graphs, rules) = self.shown_graphs();
        let answer = graphs.ask(rules, hook, side);
        self.scratch.skips[hook as usize] =
            if answer.is_none() && self.game.circuit.words.is_some() { SKIPS } else { 0 };
        answer
    }

    fn run<T>(&mut self, hook: PlayHook, side: Side, read: impl Fn(&mut Vm, Tagged) -> Option<T>) -> Option<T> {
        let (position, rules, mut found) = (self.terms(), &self.game.rules, None);
        let asked = rules.ask(&mut self.machine, hook, position, side)?;
        self.machine.solve(&rules.program, asked.procedure, |machine| {
            found = read(machine, asked.answer);
            found.is_none() && machine.heap.stop()
        });
        self.note_failure();
        found
    }

    /// The answer of a hook that gives a number.
    pub(super) fn measure(&mut self, hook: PlayHook, side: Side) -> Option<f64> {
        self.game.rules.has(hook).then_some(())?;
        match self.ask_graph(hook, side).map(|answer| answer.map(Tagged::as_integer)) {
            Some(None) => return None,
            Some(Some(Some(score))) => return Some(score as f64),
            _ => {}
        }
        let game = self.game.clone();
        let read = |machine: &mut Vm, answer| {
            machine.heap.number(&game.rules.program.atoms, answer, DEEPEST).map(|number| number.real())
        };
        self.run(hook, side, read)
    }

    fn outcome_of(&mut self, winner: Tagged) -> Outcome {
        if winner != DRAW && !SIDES.contains(&winner) {
            self.machine.heap.stop();
            self.note_failure();
        }
        Side::BOTH.into_iter().find(|&side| SIDES[side] == winner).map_or(Outcome::Draw, Outcome::Won)
    }

    /// The result, as far as it does not rest on there being a move.
    #[inline(always)]
    pub(super) fn ask_outcome(&mut self) -> Outcome {
        let Now { mover, is_blank, .. } = self.at.now;
        let outcome = match self.ask(PlayHook::Result, mover) {
            Some(winner) => self.outcome_of(winner),
            None if self.ask(PlayHook::Win, mover) == Some(NIL) => Outcome::Won(mover),
            None if self.ask(PlayHook::Win, mover.other()) == Some(NIL) => Outcome::Won(mover.other()),
            None if self.ask(PlayHook::Draw, mover).is_some() || self.failed_at.is_some() => Outcome::Draw,
            None => Outcome::Ongoing,
        };
        if is_blank && outcome != Outcome::Draw { Outcome::Ongoing } else { outcome }
    }

    /// What has ended a game that is over.
    pub fn ending(&mut self) -> Ending {
        let (Now { mover, turn, .. }, mut actions) = (self.at.now, vec![]);
        if self.ask(PlayHook::Result, mover).is_some() {
            return Ending::Result;
        }
        if [mover, mover.other()].into_iter().any(|side| self.ask(PlayHook::Win, side) == Some(NIL)) {
            return Ending::Win;
        }
        if self.ask(PlayHook::Draw, mover).is_some() {
            return Ending::Draw;
        }
        self.list(1, &mut actions);
        match actions[..] {
            [] if self.ask(PlayHook::Stuck, turn).is_some() => Ending::Stuck,
            [] => Ending::NoMove,
            _ => Ending::Repetition,
        }
    }

    pub(super) fn stuck(&mut self) -> Outcome {
        self.ask(PlayHook::Stuck, self.at.now.turn).map_or(Outcome::Draw, |winner| self.outcome_of(winner))
    }

    #[inline(always)]
    pub(super) fn take(&mut self, action: Action) {
        let ((changes, state), number) = match self.game.circuit.effects.get(action as usize) {
            Some((effect, number)) => ((&effect.changes[..], &effect.state[..]), *number),
            None => (self.listed.effect(action), 0),
        };
        let changed = self.at.change(&self.game, changes, state, number);
        self.end_move(changed);
    }

    #[inline(always)]
    pub(super) fn end_move(&mut self, Changed { rows, board_before }: Changed) {
        self.unshown = Unshown { machine: self.unshown.machine | rows, graphs: self.unshown.graphs | rows };
        let mover = self.at.now.turn;
        let turn = if self.ask(PlayHook::Again, mover).is_some() { mover } else { mover.other() };
        self.at.now = Now { turn, mover, is_blank: false, ..self.at.now };
        self.remember_move(board_before);
    }
}

/// What a move has done to the board.
pub(super) struct Changed {
    rows: u32,
    board_before: u64,
}

impl Snapshot {
    #[inline(always)]
    pub(super) fn change(
        &mut self,
        game: &NativeGame,
        changes: &[Placement],
        state: &[Tagged],
        number: usize,
    ) -> Changed {
        let (board_before, state) = (self.now.board_key, if game.rules.has_chance { &state[2..] } else { state });
        let (gates, pieces, mut rows) = (&game.circuit.gates, &game.rules.pieces, 0);
        for (cell, new) in changes.iter().map(|&(cell, piece)| (usize::from(cell), usize::from(piece))) {
            let old = usize::from(std::mem::replace(&mut self.cells[cell], new as u8));
            self.now.board_key ^= game.keys[cell * pieces.len() + old] ^ game.keys[cell * pieces.len() + new];
            gates.set(&mut self.signals, cell, old, false);
            gates.set(&mut self.signals, cell, new, true);
            rows |= game.row_bits[cell];
        }
        if number != self.now.state_number {
            gates.set(
                &mut self.signals,
                self.cells.len(),
                std::mem::replace(&mut self.now.state_number, number),
                false,
            );
            gates.set(&mut self.signals, self.cells.len(), number, true);
        }
        match (state, &mut self.state[..]) {
            ([new], [old]) => *old = *new,
            _ => state.clone_into(&mut self.state),
        }
        Changed { rows, board_before }
    }
}
