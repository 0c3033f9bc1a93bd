//! One position of a compiled game, and moving on from it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::game::NativeGame;
use crate::game::{Action, Board, Ending, Move, Outcome, Placement, Side, Simulation, State};
use crate::native::circuit::gates::Signals;
use crate::native::circuit::grounding::{Effect, effect_of};
use crate::native::compiler::hooks::{CompiledRules, PlayHook};
use crate::native::graph::{Graphs, Lease, Wanted};
use crate::native::vm::heap::DEEPEST;
use crate::native::vm::machine::{STEPS, Vm};
use crate::native::vm::term::{DRAW, NIL, SIDES, Tagged};

const MOST_MOVES: usize = 20_000;
/// In a game that is nearly all circuit, a hook that its graph could not answer is run so often without asking that.
const SKIPS: u8 = 200;
const FILTER: usize = 4096;
const TURN_KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];
/// What reading and keeping a listed move costs, in steps.
const LISTED_MOVE_STEPS: u64 = 12;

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
}

#[derive(Debug, Clone)]
pub struct Position {
    pub(super) game: Arc<NativeGame>,
    pub(super) machine: Vm,
    pub(super) graphs: Lease,
    pub(super) at: Snapshot,
    /// Whether the machine must be shown the board, as it need not in a game that is all circuit.
    pub(super) needs_machine: bool,
    /// About how many steps the last whole list of moves took.
    pub(super) listing_steps: u64,
    /// The moves that the machine has listed, with their ids.
    pub(super) effects: Vec<(Effect, u32)>,
    pub(super) effect_numbers: FxHashMap<Effect, Action>,
    /// The keys of the game so far, and how many of them end in each few bits.
    path: Vec<u64>,
    filter: Vec<u16>,
    /// The first position in which a rule went wrong. Every result since is meaningless.
    pub failed_at: Option<State>,
    pub(super) scratch: Scratch,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Scratch {
    /// For taking back a move that was only tried.
    pub before: Option<Snapshot>,
    pub legal: Vec<u64>,
    /// Places in the game's candidates, as the last random move left them.
    pub order: Vec<usize>,
    /// Places among the graphs' candidates.
    pub untried: Vec<u32>,
    pub changes: Vec<Placement>,
    pub state: Vec<Tagged>,
    pub skips: [u8; 6],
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
        };
        Self {
            machine: game.rules.machine(),
            graphs: Lease::new(game.graphs.clone()),
            at: Snapshot { cells: vec![], state: game.first_state.clone(), signals: Signals::default(), now },
            needs_machine: !game.is_circuit(),
            listing_steps: 0,
            effects: vec![],
            effect_numbers: FxHashMap::default(),
            path: vec![],
            filter: vec![0; FILTER],
            failed_at: None,
            scratch: Scratch {
                legal: vec![0; game.circuit.words.iter().flatten().map(|words| words.len()).max().unwrap_or(0)],
                order: (0..game.candidates.len()).collect(),
                ..Scratch::default()
            },
            game,
        }
    }

    /// `None` if the compiled rules have no words for it.
    pub fn set_up(&mut self, state: &State) -> Option<()> {
        self.forget_after(0);
        (self.failed_at, self.effects, self.effect_numbers) = Default::default();
        for (board, turn, memory) in state.seen.twice().map(|seen| (&seen.board, seen.turn, &seen.memory)) {
            self.put(board, turn, memory)?;
            // The position itself is counted below.
            let is_current = (board, turn, memory) == (&state.board, state.turn, &state.memory);
            (0..if is_current && state.seen.third_time().is_none() { 1 } else { 2 }).for_each(|_| self.remember());
        }
        self.put(&state.board, state.turn, &state.memory)?;
        (self.at.now.mover, self.at.now.is_blank) =
            (state.mover, state.previous.is_none() && state.board.pieces().next().is_none());
        self.remember();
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
        self.show_board();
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
        let mut actions = vec![];
        let outcome = self.actions(&mut actions);
        State { outcome, legal: actions.into_iter().map(|action| self.name(action)).collect(), ..self.state() }
    }

    /// `None` if it is not legal.
    pub fn play_named(&mut self, played: Move) -> Option<()> {
        let mut actions = vec![];
        self.actions(&mut actions);
        actions.into_iter().find(|&action| self.name(action) == played).map(|action| self.take(action))
    }

    pub(super) fn show_board(&mut self) {
        let rules = &self.game.rules;
        let words = &mut self.machine.heap.words[rules.board().places()];
        words.iter_mut().zip(&self.at.cells).for_each(|(word, &piece)| *word = rules.pieces[usize::from(piece)]);
        self.machine.forget_board(u32::MAX);
    }

    #[inline(always)]
    pub(super) fn full_key(&self) -> u64 {
        // SplitMix64's finaliser: each bit of a word reaches every bit of the key before the next word does.
        let mix = |key: u64, word: &Tagged| {
            let key = key ^ word.0;
            let key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            key ^ key >> 31
        };
        self.at.now.board_key ^ self.at.state.iter().fold(TURN_KEYS[self.at.now.turn], mix)
    }

    #[inline(always)]
    fn remember(&mut self) {
        let key = self.full_key();
        let alike = &mut self.filter[key as usize % FILTER];
        *alike = alike.wrapping_add(1);
        self.path.push(key);
        self.at.now.occurrences =
            if *alike == 1 { 1 } else { self.path.iter().filter(|&&earlier| earlier == key).take(3).count() as u8 };
        self.at.now.length = self.path.len();
    }

    pub(super) fn forget_after(&mut self, length: usize) {
        for key in self.path.drain(length..) {
            self.filter[key as usize % FILTER] = self.filter[key as usize % FILTER].wrapping_sub(1);
        }
    }

    /// The board and the state, with nothing else left in the heap.
    #[inline(always)]
    pub(super) fn terms(&mut self) -> [Tagged; 2] {
        let board = self.game.rules.board();
        self.machine.heap.words.truncate(board.places().end);
        self.machine.steps_left = STEPS;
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
    fn ask(&mut self, hook: PlayHook, side: Side) -> Option<Tagged> {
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
        if !self.needs_machine {
            self.show_board();
        }
        let rules = &self.game.rules;
        let graphs = self.graphs.get(rules);
        graphs.show(&self.machine.heap.words[rules.program.board().places()], &self.at.state);
        (graphs, rules)
    }

    /// `None` if the hook must be run.
    #[inline]
    fn ask_graph(&mut self, hook: PlayHook, side: Side) -> Option<Option<Tagged>> {
        let skips = &mut self.scratch.skips[hook as usize];
        if *skips > 0 || !self.machine.costs.is_empty() {
            *skips = skips.saturating_sub(1);
            return None;
        }
        let (graphs, rules) = self.shown_graphs();
        let answer = graphs.ask(rules, hook, side);
        self.scratch.skips[hook as usize] =
            if answer.is_none() && self.game.circuit.words.is_some() { SKIPS } else { 0 };
        answer
    }

    /// Adds up to `most` of the legal moves. `None` if the hook must be run.
    fn list_by_graph(&mut self, most: usize, actions: &mut Vec<Action>) -> Option<()> {
        (self.game.lists_by_graph && self.machine.costs.is_empty()).then_some(())?;
        let (turn, wanted) = (self.at.now.turn, if most == 1 { Wanted::First } else { Wanted::Sole });
        self.shown_graphs();
        let rules = &self.game.rules;
        let graphs = self.graphs.get(rules);
        for place in 0..graphs.list(rules, turn).filter(|&count| count < MOST_MOVES)? {
            if actions.len() < most && graphs.try_candidate(rules, place, wanted)? {
                let ((played, id), found) = (graphs.candidate(place), &graphs.found);
                let effect = Effect { played, changes: found.changes.clone(), state: found.state.clone() };
                actions.push(*self.effect_numbers.entry(effect).or_insert_with_key(|effect| {
                    self.effects.push((effect.clone(), id as u32));
                    self.effects.len() as Action - 1
                }));
            }
        }
        Some(())
    }

    fn run<T>(&mut self, hook: PlayHook, side: Side, read: impl Fn(&mut Vm, Tagged) -> Option<T>) -> Option<T> {
        if !self.needs_machine {
            self.show_board();
        }
        let (position, rules, mut found) = (self.terms(), &self.game.rules, None);
        let asked = rules.ask(&mut self.machine, hook, position, side)?;
        self.machine.solve(&rules.program, asked.procedure, |machine| {
            found = read(machine, asked.answer);
            found.is_none() && machine.heap.stop()
        });
        self.note_failure();
        found
    }

    /// The game's `evaluate/3`, for the player to move.
    pub(super) fn run_evaluation(&mut self) -> Option<f64> {
        match self.ask_graph(PlayHook::Evaluate, self.at.now.turn).map(|answer| answer.map(Tagged::as_integer)) {
            Some(None) => return None,
            Some(Some(Some(score))) => return Some(score as f64),
            _ => {}
        }
        let game = self.game.clone();
        let read = |machine: &mut Vm, answer| {
            machine.heap.number(&game.rules.program.atoms, answer, DEEPEST).map(|number| number.real())
        };
        self.run(PlayHook::Evaluate, self.at.now.turn, read)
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
    pub(super) fn declared(&mut self) -> Outcome {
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

    /// Leaves the bits of the legal moves in the scratch and gives the action of the first, if the circuit has them.
    #[inline(always)]
    pub(super) fn look_up_legal(&mut self) -> Option<usize> {
        let (circuit, Snapshot { signals, now, .. }) = (&self.game.circuit, &self.at);
        let words = circuit.words.as_ref()?[now.turn].clone();
        let (legal, bits) = (&mut self.scratch.legal[..words.len()], &signals.bits[words.clone()]);
        let mut kept = 0;
        for (_, mask) in circuit.masks[now.state_number][now.turn].iter().filter(|(rest, _)| signals.holds(*rest)) {
            legal
                .iter_mut()
                .zip(bits.iter().zip(mask))
                .for_each(|(legal, (bits, mask))| *legal = *legal & kept | bits & mask);
            kept = u64::MAX;
        }
        if kept == 0 {
            legal.fill(0);
        }
        self.scratch.legal[words.len()..].iter_mut().for_each(|word| *word = 0);
        Some(64 * words.start)
    }

    /// Adds up to `most` of the legal moves, each once.
    pub(super) fn list(&mut self, most: usize, actions: &mut Vec<Action>) {
        if let Some(first) = self.look_up_legal() {
            for (mut word, first) in self.scratch.legal.iter().copied().zip((first as Action..).step_by(64)) {
                while word != 0 && actions.len() < most {
                    actions.push(first + word.trailing_zeros());
                    word &= word - 1;
                }
            }
            return;
        }
        if self.list_by_graph(most, actions).is_none() {
            actions.clear();
            self.list_by_machine(most, actions);
        }
        actions.sort_unstable_by_key(|&action| {
            (self.effects[action as usize].1, self.effects[action as usize].0.played, action)
        });
        actions.dedup();
        // One move with two boards.
        _ = actions
            .windows(2)
            .any(|pair| self.effects[pair[0] as usize].0.played == self.effects[pair[1] as usize].0.played)
            && self.machine.heap.stop();
        self.note_failure();
    }

    fn list_by_machine(&mut self, most: usize, actions: &mut Vec<Action>) {
        let (position, rules) = (self.terms(), &self.game.rules);
        let asked = rules.ask_moves(&mut self.machine, position, self.at.now.turn);
        self.machine.solve(&rules.program, asked.procedure, |machine| {
            let Some(effect) = effect_of(rules, machine, &asked).filter(|_| actions.len() < MOST_MOVES) else {
                return machine.heap.stop();
            };
            let action = *self.effect_numbers.entry(effect).or_insert_with_key(|effect| {
                self.effects.push((effect.clone(), rules.move_id(effect.played) as u32));
                self.effects.len() as Action - 1
            });
            actions.push(action);
            actions.len() < most
        });
        if most == usize::MAX {
            self.listing_steps = STEPS - self.machine.steps_left + LISTED_MOVE_STEPS * actions.len() as u64;
        }
    }

    #[inline(always)]
    pub(super) fn effect(&self, action: Action) -> &Effect {
        self.game
            .circuit
            .effects
            .get(action as usize)
            .map_or_else(|| &self.effects[action as usize].0, |(effect, _)| effect)
    }

    #[inline(always)]
    pub(super) fn take(&mut self, action: Action) {
        let (effect, number) = match self.game.circuit.effects.get(action as usize) {
            Some((effect, number)) => (effect, *number),
            None => (&self.effects[action as usize].0, 0),
        };
        self.at.change(
            &self.game,
            self.needs_machine.then_some(&mut self.machine),
            &effect.changes,
            &effect.state,
            number,
        );
        self.end_move();
    }

    #[inline(always)]
    pub(super) fn end_move(&mut self) {
        let mover = self.at.now.turn;
        let turn = if self.ask(PlayHook::Again, mover).is_some() { mover } else { mover.other() };
        self.at.now = Now { turn, mover, is_blank: false, ..self.at.now };
        self.remember();
    }
}

impl Snapshot {
    #[inline(always)]
    pub(super) fn change(
        &mut self,
        game: &NativeGame,
        mut machine: Option<&mut Vm>,
        changes: &[Placement],
        state: &[Tagged],
        number: usize,
    ) {
        let (gates, pieces) = (&game.circuit.gates, &game.rules.pieces);
        for (cell, new) in changes.iter().map(|&(cell, piece)| (usize::from(cell), usize::from(piece))) {
            let old = usize::from(std::mem::replace(&mut self.cells[cell], new as u8));
            self.now.board_key ^= game.keys[cell * pieces.len() + old] ^ game.keys[cell * pieces.len() + new];
            gates.set(&mut self.signals, cell, old, false);
            gates.set(&mut self.signals, cell, new, true);
            if let Some(machine) = &mut machine {
                machine.heap.words[game.rules.program.constants.len() + cell] = pieces[new];
                machine.forget_board(2 << (cell as u32 / u32::from(game.rules.size.columns())));
            }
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
    }
}
