//! A compiled game, ready to be played by any number of threads.

use crate::game::{Action, Layout, Placement, Side, State};
use crate::native::circuit::grounding::{Circuit, Effect};
use crate::native::compiler::hooks::{CompiledRules, Needs};
use crate::native::compiler::{Tables, Unsupported};
use crate::native::graph::Stock;
use crate::native::vm::term::Tagged;
use crate::rules::{RuleFile, Toolkit};

#[derive(Debug)]
pub struct NativeGame {
    pub(super) rules: CompiledRules,
    pub(super) circuit: Circuit,
    pub(super) first_state: Vec<Tagged>,
    /// Of each of the circuit's moves.
    pub(super) move_ids: Vec<u32>,
    /// By cell: the bit of its row, counted from 1.
    pub(super) row_bits: Vec<u32>,
    /// By side and cell: the moves that change it, and the lines that need it.
    pub(super) changing: [Vec<Vec<Action>>; 2],
    pub(super) lines_through: [Vec<Vec<u32>>; 2],
    /// The bits of the moves that win whenever they are legal.
    pub(super) winning: Vec<u64>,
    pub(super) graphs: Stock,
    /// Whether the graphs list the moves. They do not where nearly every position would take a new path.
    pub(super) lists_by_graph: bool,
    /// Whether they answer the other hooks.
    pub(super) asks_graphs: bool,
    /// By cell and piece.
    pub(super) keys: Vec<u64>,
}

impl NativeGame {
    pub fn compile(
        toolkit: &Toolkit,
        file: &RuleFile,
        tables: &Tables,
        layout: &Layout,
        start: &State,
    ) -> Result<Self, Unsupported> {
        let rules = CompiledRules::new(toolkit, file, tables, layout, Needs::Play)?;
        let first_state =
            rules.read_state(&start.memory).ok_or(Unsupported { span: 0..0, what: "a state of that form".into() })?;
        let (circuit, area) = (Circuit::new(&rules, &first_state), layout.size.area());
        let move_ids = circuit.effects.iter().map(|(effect, _)| rules.move_id(effect.played) as u32).collect();
        let (mut changing, mut lines_through) =
            ([(); 2].map(|()| vec![vec![]; area]), [(); 2].map(|()| vec![vec![]; area]));
        let mut winning = vec![0; circuit.effects.len() / 64];
        for side in Side::BOTH {
            for (number, line) in (0..).zip(&circuit.lines[side]) {
                line.needs.iter().for_each(|&(cell, _)| lines_through[side][usize::from(cell)].push(number));
            }
            for action in circuit.words.iter().flat_map(|words| 64 * words[side].start..64 * words[side].end) {
                let Effect { changes, .. } = &circuit.effects[action].0;
                changes.iter().for_each(|&(cell, _)| changing[side][usize::from(cell)].push(action as Action));
                let wins = |&change: &Placement| {
                    lines_through[side][usize::from(change.0)]
                        .iter()
                        .any(|&line| circuit.lines[side][line as usize].needs == [change])
                };
                winning[action / 64] |= u64::from(changes.iter().any(wins)) << (action % 64);
            }
        }
        let keys = (0..area).flat_map(|place| rules.marks.iter().map(move |mark| mark.zobrist(place))).collect();
        Ok(Self {
            lists_by_graph: rules.suits_graphs(),
            asks_graphs: rules.suits_graphs(),
            rules,
            circuit,
            first_state,
            move_ids,
            row_bits: (0..area).map(|cell| 2 << (cell / usize::from(layout.size.columns()))).collect(),
            changing,
            lines_through,
            winning,
            graphs: Stock::default(),
            keys,
        })
    }
}
