//! Conditions on a position, as a graph of ands and nots in which equal parts are shared.

use rustc_hash::{FxHashMap, FxHashSet};

/// The limits of [`Formulas::simplified`].
const FEW_CELLS: usize = 3;
const FEW_PIECES: usize = 4;
const SHALLOW: usize = 4;

/// A gate, or its opposite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Condition(u32);

pub const ALWAYS: Condition = Condition(0);
pub const NEVER: Condition = Condition(1);

impl Condition {
    pub fn number(self) -> u32 {
        self.0
    }

    pub fn numbered(number: u32) -> Self {
        Self(number)
    }

    pub fn gate(self) -> usize {
        self.0 as usize >> 1
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Gate {
    /// A cell holds the piece of that number. One past the last cell stands for the state.
    Holds(usize, usize),
    All(Vec<Condition>),
}

#[derive(Debug, Clone)]
pub struct Formulas {
    pub gates: Vec<Gate>,
    numbers: FxHashMap<Gate, Condition>,
}

impl Default for Formulas {
    fn default() -> Self {
        Self { gates: vec![Gate::All(vec![])], numbers: FxHashMap::default() }
    }
}

impl Formulas {
    fn add(&mut self, gate: Gate) -> Condition {
        *self.numbers.entry(gate).or_insert_with_key(|gate| {
            self.gates.push(gate.clone());
            Condition((self.gates.len() as u32 - 1) << 1)
        })
    }

    pub fn holds(&mut self, place: usize, value: usize) -> Condition {
        self.add(Gate::Holds(place, value))
    }

    /// The place and the value, if the condition or its opposite is just that.
    pub fn as_holds(&self, condition: Condition) -> Option<(usize, usize)> {
        if let Gate::Holds(place, value) = self.gates[condition.gate()] { Some((place, value)) } else { None }
    }

    /// The conditions that together are `condition`.
    pub fn parts(&self, condition: Condition) -> Vec<Condition> {
        match &self.gates[condition.gate()] {
            Gate::All(parts) if !condition.is_negated() => parts.clone(),
            _ => vec![condition],
        }
    }

    /// The conditions of which any one is `condition`.
    pub fn cases(&self, condition: Condition) -> Vec<Condition> {
        self.parts(!condition).into_iter().map(|part| !part).collect()
    }

    /// Whether the two plainly never hold together.
    pub fn exclude(&self, one: Condition, other: Condition) -> bool {
        let (ones, others) = (self.parts(one), self.parts(other));
        let denies = |parts: &[Condition], denied: &[Condition]| {
            parts.iter().any(|&part| self.parts(!part).iter().all(|opposite| denied.contains(opposite)))
        };
        let held = |parts: &[Condition]| {
            Vec::from_iter(parts.iter().filter(|part| !part.is_negated()).filter_map(|&part| self.as_holds(part)))
        };
        let elsewhere = held(&others);
        denies(&ones, &others)
            || denies(&others, &ones)
            || held(&ones).iter().any(|a| elsewhere.iter().any(|b| a.0 == b.0 && a.1 != b.1))
    }

    /// The rows of three or more cells that help to make `goal` true, however far inside it they are.
    pub fn stepping_stones(&self, goal: Condition) -> Vec<Condition> {
        let (mut pending, mut seen, mut found) = (vec![goal], FxHashSet::default(), vec![]);
        while let Some(condition) = pending.pop() {
            let parts = if condition.is_negated() { self.cases(condition) } else { self.parts(condition) };
            let is_row = !condition.is_negated()
                && parts.len() > 2
                && parts.iter().all(|&part| !part.is_negated() && self.as_holds(part).is_some());
            found.extend(is_row.then_some(condition));
            pending.extend(parts.into_iter().filter(|&part| seen.insert(part)));
        }
        found
    }

    /// What a condition comes to where `cell` holds `piece`, if a few gates down settle that. Each gate costs a step.
    pub fn given(
        &self,
        condition: Condition,
        [cell, piece]: [usize; 2],
        depth: usize,
        steps: &mut u64,
    ) -> Option<bool> {
        *steps = steps.checked_sub(1)?;
        let holds = match &self.gates[condition.gate()] {
            Gate::Holds(place, value) => (*place == cell).then_some(*value == piece)?,
            Gate::All(parts) => {
                let (depth, mut all) = (depth.checked_sub(1)?, Some(true));
                for &part in parts {
                    match self.given(part, [cell, piece], depth, steps) {
                        Some(false) => return Some(condition.is_negated()),
                        part => all = all.and(part),
                    }
                }
                all?
            }
        };
        Some(holds != condition.is_negated())
    }

    /// A condition on three cells as the few boards that meet it, if that is simpler. So three cells that are
    /// equal and not empty become a line for each player.
    pub fn simplified(&mut self, condition: Condition, cells: usize, pieces: usize) -> Condition {
        let mut read = vec![];
        let is_plain = self.parts(condition).iter().all(|&part| self.as_holds(part).is_some());
        if is_plain
            || pieces > FEW_PIECES
            || !self.reads_few(condition, SHALLOW, &mut read)
            || read.iter().any(|&cell| cell >= cells)
        {
            return condition;
        }
        let board =
            |number: usize| read.iter().zip(0..).map(move |(&cell, place)| (cell, number / pieces.pow(place) % pieces));
        let boards = (0..pieces.pow(read.len() as u32)).map(|number| Vec::from_iter(board(number)));
        let boards: Vec<_> = boards.filter(|board| self.holds_on(condition, board)).collect();
        if boards.len() > pieces {
            return condition;
        }
        let line = |board: Vec<(usize, usize)>| {
            let parts: Vec<_> = board.into_iter().map(|(cell, piece)| self.holds(cell, piece)).collect();
            self.all(parts)
        };
        let lines: Vec<_> = boards.into_iter().map(line).collect();
        self.any(&lines)
    }

    fn reads_few(&self, condition: Condition, depth: usize, read: &mut Vec<usize>) -> bool {
        match &self.gates[condition.gate()] {
            Gate::Holds(place, _) => {
                read.extend((!read.contains(place)).then_some(place));
                read.len() <= FEW_CELLS
            }
            Gate::All(parts) => depth > 0 && parts.iter().all(|&part| self.reads_few(part, depth - 1, read)),
        }
    }

    fn holds_on(&self, condition: Condition, board: &[(usize, usize)]) -> bool {
        condition.is_negated()
            != match &self.gates[condition.gate()] {
                Gate::Holds(place, value) => board.contains(&(*place, *value)),
                Gate::All(parts) => parts.iter().all(|&part| self.holds_on(part, board)),
            }
    }

    pub fn all(&mut self, conditions: impl IntoIterator<Item = Condition>) -> Condition {
        let mut parts: Vec<Condition> = conditions.into_iter().flat_map(|condition| self.parts(condition)).collect();
        parts.sort_unstable();
        parts.dedup();
        match parts.as_slice() {
            _ if parts.first() == Some(&NEVER) || parts.windows(2).any(|pair| pair[0] == !pair[1]) => NEVER,
            [] => ALWAYS,
            [only] => *only,
            _ => self.add(Gate::All(parts)),
        }
    }

    /// What all the cases share is taken out, so that a change there reaches one gate and not many.
    pub fn any(&mut self, cases: &[Condition]) -> Condition {
        let cases: Vec<Vec<Condition>> =
            cases.iter().filter(|&&case| case != NEVER).map(|&case| self.parts(case)).collect();
        let Some(first) = cases.first() else { return NEVER };
        let common: Vec<Condition> =
            first.iter().copied().filter(|part| cases.iter().all(|case| case.binary_search(part).is_ok())).collect();
        let mut rests: Vec<Condition> =
            cases.iter().map(|case| self.all(case.iter().copied().filter(|part| !common.contains(part)))).collect();
        // "A, or not A and B" is "A or B". A cut leaves many of those.
        if rests.len() <= 64 {
            for place in 0..rests.len() {
                let parts = self.parts(rests[place]).into_iter().filter(|&part| !rests[..place].contains(&!part));
                rests[place] = self.all(parts.collect::<Vec<_>>());
            }
        }
        let none = self.all(rests.into_iter().map(|rest| !rest));
        self.all(common.into_iter().chain([!none]))
    }
}
