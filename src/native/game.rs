//! A compiled game, ready to be played by any number of threads.

use std::collections::{HashMap, HashSet};

use super::circuit::{Circuit, Effect};
use super::compiler::Unsupported;
use super::rules::{AskingOne, CompiledRules};
use super::term::Term;
use crate::game::{Action, Layout, Move, State};
use crate::rules::{RuleFile, Toolkit};

#[derive(Debug)]
pub struct NativeGame {
    pub(super) rules: CompiledRules,
    pub(super) circuit: Circuit,
    pub(super) first_state: Vec<Term>,
    /// The slot of each of the circuit's moves, and those of them that are not cells.
    pub(super) slots: Vec<u32>,
    pub(super) named_slots: HashMap<Move, u32>,
    /// Where the machine lists the moves and can answer for one: every move that there can be, with its slot.
    pub(super) candidates: Vec<(Term, usize)>,
    /// By side and cell: the moves that change it, and the lines that need it.
    pub(super) changing: [Vec<Vec<Action>>; 2],
    pub(super) lines_through: [Vec<Vec<u32>>; 2],
    /// The bits of the moves that win whenever they are legal.
    pub(super) winning: Vec<u64>,
    /// By cell and piece.
    pub(super) keys: Vec<u64>,
}

/// A move's number for statistics: a cell's own, or the next free one.
pub fn slot_of(played: Move, rules: &CompiledRules, named: &mut HashMap<Move, u32>) -> u32 {
    let next = (rules.size.area() + named.len()) as u32;
    match played {
        Move::At(cell) => rules.size.index(cell).unwrap_or(0) as u32,
        _ => *named.entry(played).or_insert(next),
    }
}

impl NativeGame {
    pub fn compile(toolkit: &Toolkit, file: &RuleFile, layout: &Layout, start: &State) -> Result<Self, Unsupported> {
        let rules = CompiledRules::new(toolkit, file, layout)?;
        let first_state =
            rules.read_state(&start.memory).ok_or(Unsupported { span: 0..0, what: "a state of that form".into() })?;
        let (circuit, area) = (Circuit::new(&rules, &first_state), layout.size.area());
        let mut named_slots = HashMap::new();
        let slots =
            circuit.effects.iter().map(|(effect, _)| slot_of(effect.played, &rules, &mut named_slots)).collect();
        let mut candidates = vec![];
        if let Some(AskingOne { named, .. }) = rules.one_move.as_ref().filter(|_| circuit.words.is_none()) {
            let (mut heap, mut seen) = (rules.machine().heap, HashSet::new());
            for term in (1..=area as i64).map(Term::integer).chain(named.iter().copied()) {
                let played = rules.move_of(&mut heap, term).filter(|&played| seen.insert(played));
                candidates.extend(played.map(|played| (term, slot_of(played, &rules, &mut named_slots) as usize)));
            }
        }
        let (mut changing, mut lines_through) =
            ([(); 2].map(|()| vec![vec![]; area]), [(); 2].map(|()| vec![vec![]; area]));
        let mut winning = vec![0; circuit.effects.len() / 64];
        for side in 0..2 {
            for (number, line) in (0..).zip(&circuit.lines[side]) {
                line.needs.iter().for_each(|&(cell, _)| lines_through[side][usize::from(cell)].push(number));
            }
            for action in circuit.words.iter().flat_map(|words| 64 * words[side].start..64 * words[side].end) {
                let Effect { changes, .. } = &circuit.effects[action].0;
                changes.iter().for_each(|&(cell, _)| changing[side][usize::from(cell)].push(action as Action));
                let wins = |&change: &(u16, u8)| {
                    lines_through[side][usize::from(change.0)]
                        .iter()
                        .any(|&line| circuit.lines[side][line as usize].needs == [change])
                };
                winning[action / 64] |= u64::from(changes.iter().any(wins)) << (action % 64);
            }
        }
        let mut rng = fastrand::Rng::with_seed(1);
        let keys = (0..area * rules.pieces.len()).map(|_| rng.u64(..)).collect();
        Ok(Self { rules, circuit, first_state, slots, named_slots, candidates, changing, lines_through, winning, keys })
    }

    /// Whether the moves, and the ways to end the game, are looked up rather than run.
    pub(super) fn is_circuit(&self) -> bool {
        self.circuit.words.is_some() && self.circuit.answers.iter().flatten().all(Option::is_some)
    }
}
