//! Running the hooks once on all boards, so that in play they are only looked up.
//!
//! A hook that counts, floods or collects has too many ways to go for that. It is given up within a
//! bound on steps, and the machine answers it position by position.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::gates::{Gates, Probe};
use crate::game::{Move, Penalty, Placement, Side};
use crate::native::compiler::hooks::{CompiledRules, HookCall, PlayHook};
use crate::native::vm::formula::{ALWAYS, Condition, Formulas, NEVER};
use crate::native::vm::heap::Supposed;
use crate::native::vm::machine::Vm;
use crate::native::vm::term::{Array, Tagged, TermView};
use crate::rules::Hook;

const STEPS: u64 = 2_500_000;
const MOST_STATES: usize = 200;

/// What a move does.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Effect {
    pub played: Move,
    /// Cells, and the numbers of their new pieces.
    pub changes: Vec<Placement>,
    /// Packed.
    pub state: Vec<Tagged>,
}

/// A way to win, or to get nearer to that, that is only a number of cells.
#[derive(Debug, Clone)]
pub struct WinningLine {
    pub probe: Probe,
    pub needs: Vec<Placement>,
}

/// When a move is legal: the part that all states share, and the rest for each state that allows it.
struct Preconditions {
    shared: Condition,
    by_state: Vec<(usize, Condition)>,
}

type Masks = Vec<(Probe, Vec<u64>)>;
type AnswerProbes = Vec<(Probe, Tagged)>;

#[derive(Debug, Default)]
pub struct Circuit {
    pub gates: Gates,
    /// Every move that there can be, with the number of its state. Its bit holds what it needs in any state.
    pub effects: Vec<(Effect, usize)>,
    /// Each side's words of bits. Without them, the machine lists the moves.
    pub words: Option<[std::ops::Range<usize>; 2]>,
    pub states: HashMap<Vec<Tagged>, usize>,
    /// By state and side, the moves that are legal if their bits are set, and what else those need there.
    pub masks: Vec<[Masks; 2]>,
    /// By question and side, each answer with its condition. The first that holds counts.
    pub answers: [[Option<AnswerProbes>; 2]; 4],
    pub lines: [Vec<WinningLine>; 2],
    /// Whether the lines are the smaller wins that a win is made of.
    pub lines_are_parts: bool,
}

struct Grounder<'a> {
    rules: &'a CompiledRules,
    machine: Vm,
    board: Tagged,
    states: Vec<Vec<Tagged>>,
}

impl Grounder<'_> {
    fn formulas(&mut self) -> &mut Formulas {
        &mut self.machine.heap.supposed.get_or_insert_default().formulas
    }

    /// Gives each answer with its condition. `state` is a number of `states`, or none where it must not matter.
    fn each_answer<T>(
        &mut self,
        state: Option<usize>,
        ask: impl FnOnce(&mut Vm, [Tagged; 2]) -> Option<HookCall>,
        mut read: impl FnMut(&mut Vm, &HookCall) -> Option<T>,
    ) -> Option<Vec<(T, Condition)>> {
        let (marks, area) = (self.machine.heap.marks(), self.rules.size.area());
        let term = state.map_or(Tagged::unknown(area), |state| {
            self.machine.heap.unpack(&mut self.states[state].iter(), &mut vec![])
        });
        let mut found = vec![];
        if let Some(asked) = ask(&mut self.machine, [self.board, term]) {
            self.machine.solve(&self.rules.program, asked.procedure, |machine| match read(machine, &asked) {
                Some(answer) => {
                    found.push((answer, machine.heap.condition_since(0)));
                    machine.take_steps(1)
                }
                None => machine.heap.stop(),
            });
        }
        self.machine.heap.go_back(marks);
        self.machine.heap.halt.take().is_none().then_some(found)
    }

    /// Each side's moves, in every state that they lead to.
    fn moves(&mut self) -> Option<[Vec<(Effect, Preconditions)>; 2]> {
        let rules = self.rules;
        let mut found = [vec![], vec![]];
        let (mut places, mut state) = (HashMap::new(), 0);
        self.machine.steps_left = STEPS;
        while state < self.states.len() {
            for side in Side::BOTH {
                let ask = |machine: &mut Vm, position| Some(rules.ask_moves(machine, position, side));
                for (effect, condition) in
                    self.each_answer(Some(state), ask, |machine, asked| effect_of(rules, machine, asked))?
                {
                    if !self.states.contains(&effect.state) {
                        self.states.push(Some(effect.state.clone()).filter(|_| self.states.len() < MOST_STATES)?);
                    }
                    let own = &mut found[side];
                    let place = *places.entry((side, effect.clone())).or_insert(own.len());
                    own.extend((place == own.len()).then_some((effect, vec![])));
                    own[place].1.push((state, condition));
                }
            }
            state += 1;
            // At this rate, the states that are known already would take too long.
            ((STEPS - self.machine.steps_left) / state as u64 * self.states.len() as u64 <= STEPS).then_some(())?;
        }
        found.iter().all(|own| self.are_told_apart(own)).then(|| {
            found.map(|own| {
                own.into_iter().filter_map(|(effect, cases)| Some((effect, self.legality(&cases)?))).collect()
            })
        })
    }

    /// Whether no position has two effects of one move, which would count as two moves.
    fn are_told_apart(&mut self, effects: &[(Effect, Vec<(usize, Condition)>)]) -> bool {
        let mut alike: HashMap<(Move, usize), Vec<(&Effect, Condition)>> = HashMap::new();
        for (effect, cases) in effects {
            for &(state, condition) in cases {
                let earlier = alike.entry((effect.played, state)).or_default();
                let has_time = self.machine.take_steps(earlier.len() as u64);
                let formulas = &*self.formulas();
                if !has_time || !earlier.iter().all(|&(twin, own)| twin == effect || formulas.exclude(own, condition)) {
                    self.machine.heap.halt = None;
                    return false;
                }
                earlier.push((effect, condition));
            }
        }
        true
    }

    /// Keeping the state out of the circuit spares it a gate for every move in every state.
    fn legality(&mut self, cases: &[(usize, Condition)]) -> Option<Preconditions> {
        let formulas = self.formulas();
        let in_state = |run: &[(usize, Condition)]| {
            let legal = formulas.any(&run.iter().map(|case| case.1).collect::<Vec<_>>());
            (legal != NEVER).then(|| (run[0].0, formulas.parts(legal)))
        };
        let each: Vec<_> = cases.chunk_by(|a, b| a.0 == b.0).filter_map(in_state).collect();
        let mut shared = each.first()?.1.clone();
        shared.retain(|part| each.iter().all(|(_, parts)| parts.contains(part)));
        let rest = |(state, parts): (usize, Vec<Condition>)| {
            (state, formulas.all(parts.into_iter().filter(|part| !shared.contains(part))))
        };
        Some(Preconditions { by_state: each.into_iter().map(rest).collect(), shared: formulas.all(shared) })
    }

    fn answers(&mut self, hook: PlayHook, side: Side, knows_states: bool) -> Option<Vec<(Tagged, Condition)>> {
        let rules = self.rules;
        let answers_in = |grounder: &mut Self, state| {
            let read = |machine: &mut Vm, asked: &HookCall| {
                Some(machine.heap.follow(asked.answer)).filter(|answer| answer.is_constant())
            };
            grounder.each_answer(state, |machine, position| rules.ask(machine, hook, position, side), read)
        };
        self.machine.steps_left = STEPS;
        let found = answers_in(self, None).or_else(|| {
            let each = (0..self.states.len()).map(|state| {
                let (found, formulas) = (knows_states.then(|| answers_in(self, Some(state)))??, self.formulas());
                let given = if rules.mover == Hook::Move { ALWAYS } else { formulas.holds(rules.size.area(), state) };
                Some(
                    found
                        .into_iter()
                        .map(|(answer, condition)| (answer, formulas.all([given, condition])))
                        .collect::<Vec<_>>(),
                )
            });
            Some(each.collect::<Option<Vec<_>>>()?.concat())
        })?;
        let merge = |run: &[(Tagged, Condition)]| {
            (run[0].0, self.formulas().any(&run.iter().map(|answer| answer.1).collect::<Vec<_>>()))
        };
        Some(found.chunk_by(|a, b| a.0 == b.0).map(merge).collect())
    }
}

/// The move that the machine has just found.
pub fn effect_of(rules: &CompiledRules, machine: &mut Vm, asked: &HookCall) -> Option<Effect> {
    let mut effect = Effect { played: rules.move_of(&mut machine.heap, asked.played)?, changes: vec![], state: vec![] };
    read_changes(rules, machine, asked, &mut effect.changes, &mut effect.state)?;
    Some(effect)
}

#[inline]
pub fn read_changes(
    rules: &CompiledRules,
    machine: &mut Vm,
    asked: &HookCall,
    changes: &mut Vec<Placement>,
    state: &mut Vec<Tagged>,
) -> Option<()> {
    let (heap, board) = (&mut machine.heap, rules.board());
    let next = heap.array(heap.follow(asked.next)).filter(|next| next.length == board.length)?;
    let mut cell = 0;
    while let Some(same) = heap.words[board.places()][cell..]
        .iter()
        .zip(&heap.words[next.places()][cell..])
        .position(|(old, new)| old != new)
    {
        cell += same + 1;
        let (old, new) = (heap.words[board.start + cell - 1], heap.at(next.start + cell - 1));
        if new != old {
            let piece = heap.known(new)?;
            changes.push((cell as u16 - 1, rules.piece_number(heap, piece)?));
        }
    }
    let mut variables = vec![];
    heap.pack(asked.answer, 0, &mut variables, state);
    (variables.is_empty() && !state.iter().any(|word| matches!(word.view(), TermView::Unknown(_) | TermView::Float(_))))
        .then_some(())
}

impl Circuit {
    pub fn new(rules: &CompiledRules, first_state: &[Tagged]) -> Self {
        let (mut machine, board) = (rules.machine(), Array { is_flat: true, ..rules.board() });
        board.places().zip(0..).for_each(|(address, cell)| machine.heap.words[address] = Tagged::unknown(cell));
        machine.heap.supposed =
            Some(Box::new(Supposed { pieces: rules.pieces.clone(), cells: board.length, ..Supposed::default() }));
        let mut grounder = Grounder { rules, machine, board: Tagged::array(board), states: vec![first_state.to_vec()] };
        // A cell is compared with a piece as one word, which a piece such as king(cross) is not.
        if !rules.board().is_flat { None } else { Self::ground(&mut grounder) }.unwrap_or_else(|| {
            let gates =
                Gates::new(&Formulas::default(), &[], &[], board.length + 1, rules.pieces.len()).unwrap_or_default();
            Self { gates, ..Self::default() }
        })
    }

    fn ground(grounder: &mut Grounder) -> Option<Self> {
        let rules = grounder.rules;
        // Its bits know nothing of weights, nor of the boards that a game has been through.
        let is_plain = !rules.has_chance && rules.repetition.penalty != Penalty::Illegal;
        let moves = is_plain.then(|| grounder.moves()).flatten();
        let answers = [PlayHook::Result, PlayHook::Win, PlayHook::Draw, PlayHook::Again].map(|hook| {
            let first = grounder.answers(hook, Side::Cross, moves.is_some());
            let second = first.as_ref().and_then(|_| grounder.answers(hook, Side::Nought, moves.is_some()));
            [first, second]
        });
        let states: HashMap<_, _> =
            std::mem::take(&mut grounder.states).into_iter().zip(0..).filter(|_| moves.is_some()).collect();
        let MoveBits { effects, bits, masks, words } = MoveBits::new(moves, &states);
        let formulas = std::mem::take(grounder.formulas());
        let ways = answers[PlayHook::Win as usize]
            .clone()
            .map(|own| own.iter().flatten().flat_map(|&(_, wins)| formulas.cases(wins)).collect::<Vec<_>>());
        let probed: Vec<Condition> = answers
            .iter()
            .flatten()
            .flatten()
            .flatten()
            .map(|&(_, condition)| condition)
            .chain(ways.concat())
            .chain(masks.iter().flatten().flat_map(BTreeMap::keys).copied())
            .collect();
        let gates = Gates::new(&formulas, &probed, &bits, rules.size.area() + 1, rules.pieces.len().max(states.len()))?;
        let (lines, lines_are_parts) = winning_lines(ways, &formulas, &gates, rules.size.area());
        let probes = |own: Option<Vec<(Tagged, Condition)>>| {
            Some(own?.into_iter().map(|(answer, condition)| (gates.probe(condition), answer)).collect())
        };
        let probed_masks =
            |own: BTreeMap<_, _>| own.into_iter().map(|(rest, mask)| (gates.probe(rest), mask)).collect();
        let masks = masks.into_iter().map(|sides| sides.map(probed_masks)).collect();
        Some(Self {
            answers: answers.map(|sides| sides.map(probes)),
            gates,
            effects,
            words,
            states,
            masks,
            lines,
            lines_are_parts,
        })
    }
}

/// A bit for each move that there can be.
struct MoveBits {
    effects: Vec<(Effect, usize)>,
    bits: Vec<Condition>,
    masks: Vec<[BTreeMap<Condition, Vec<u64>>; 2]>,
    words: Option<[std::ops::Range<usize>; 2]>,
}

impl MoveBits {
    fn new(moves: Option<[Vec<(Effect, Preconditions)>; 2]>, states: &HashMap<Vec<Tagged>, usize>) -> Self {
        let (mut effects, mut bits) = (vec![], vec![]);
        let mut masks: Vec<[BTreeMap<Condition, Vec<u64>>; 2]> = vec![Default::default(); states.len()];
        let words = moves.map(|moves| {
            Side::BOTH.map(|side| {
                let (own, start, length) = (&moves[side], bits.len() / 64, moves[side].len().div_ceil(64));
                for (place, (_, legality)) in own.iter().enumerate() {
                    for &(state, rest) in &legality.by_state {
                        masks[state][side].entry(rest).or_insert_with(|| vec![0; length])[place / 64] |=
                            1 << (place % 64);
                    }
                }
                // Each side starts a word. The moves that fill the gap are never legal.
                let padding = own.last().map(|(effect, _)| (effect, NEVER)).into_iter().cycle();
                for (effect, legal) in
                    own.iter().map(|(effect, legality)| (effect, legality.shared)).chain(padding).take(64 * length)
                {
                    bits.push(legal);
                    effects.push((effect.clone(), states[&effect.state]));
                }
                start..start + length
            })
        });
        Self { effects, bits, masks, words }
    }
}

/// Each side's ways to win as lines, and whether they are only parts of those.
fn winning_lines(
    ways: [Vec<Condition>; 2],
    formulas: &Formulas,
    gates: &Gates,
    area: usize,
) -> ([Vec<WinningLine>; 2], bool) {
    let line = |way: Condition| {
        let held = formulas
            .parts(way)
            .into_iter()
            .filter(|part| !part.is_negated())
            .filter_map(|part| formulas.as_holds(part));
        let needs: Vec<_> =
            held.filter(|&(cell, _)| cell < area).map(|(cell, piece)| (cell as u16, piece as u8)).collect();
        (!needs.is_empty() && !way.is_negated()).then(|| WinningLine { probe: gates.probe(way), needs })
    };
    let mut lines_are_parts = false;
    let lines = ways.map(|own| match own.iter().copied().filter_map(line).collect::<Vec<_>>() {
        whole if whole.is_empty() => {
            lines_are_parts = true;
            let stones: BTreeSet<_> = own.into_iter().flat_map(|way| formulas.stepping_stones(way)).collect();
            stones.into_iter().filter_map(line).collect()
        }
        whole => whole,
    });
    (lines, lines_are_parts)
}
