//! Conditions kept up to date as cells change. Each gate counts its parts that do not hold, so a
//! move costs only the gates that it reaches.

use crate::native::vm::formula::{Condition, Formulas, Gate};

#[derive(Debug, Clone, Default)]
pub struct Gates {
    /// For each gate, where its gates start in `edges`, where its bits start, and where those end.
    spans: Vec<[u32; 3]>,
    /// A gate and whether it wants the opposite, or a bit.
    edges: Vec<u32>,
    /// By place and value. 0, the gate that always holds, is none.
    inputs: Vec<u32>,
    values: usize,
    /// By gate of the formulas.
    numbers: Vec<u32>,
    /// With no cell holding anything.
    pub blank: Signals,
}

#[derive(Debug, Default)]
pub struct Signals {
    pub missing: Vec<u16>,
    /// One for each condition that was given as a bit.
    pub bits: Vec<u64>,
}

impl Clone for Signals {
    fn clone(&self) -> Self {
        Self { missing: self.missing.clone(), bits: self.bits.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.missing.clone_from(&source.missing);
        self.bits.clone_from(&source.bits);
    }
}

/// A condition, by its gate.
#[derive(Debug, Clone, Copy)]
pub struct Probe {
    pub gate: u32,
    is_negated: bool,
}

impl Signals {
    #[inline(always)]
    pub fn holds(&self, probe: Probe) -> bool {
        (self.missing[probe.gate as usize] == 0) != probe.is_negated
    }
}

impl Gates {
    /// Keeps the gates that `probed` and `bits` need. `None` if one has too many parts to count.
    pub fn new(
        formulas: &Formulas,
        probed: &[Condition],
        bits: &[Condition],
        places: usize,
        values: usize,
    ) -> Option<Self> {
        let mut is_needed = vec![false; formulas.gates.len()];
        probed.iter().chain(bits).map(|condition| condition.gate()).chain([0]).for_each(|gate| is_needed[gate] = true);
        for (gate, kind) in formulas.gates.iter().enumerate().rev() {
            if let (true, Gate::All(parts)) = (is_needed[gate], kind) {
                parts.iter().for_each(|part| is_needed[part.gate()] = true);
            }
        }
        let mut gates =
            Self { inputs: vec![0; places * values], values, numbers: vec![0; is_needed.len()], ..Self::default() };
        let mut fans: Vec<[Vec<u32>; 2]> = vec![];
        for (gate, kind) in formulas.gates.iter().enumerate().filter(|(gate, _)| is_needed[*gate]) {
            let number = fans.len() as u32;
            gates.numbers[gate] = number;
            fans.push(Default::default());
            let missing = match kind {
                Gate::Holds(place, value) => {
                    gates.inputs[place * values + value] = number;
                    1
                }
                Gate::All(parts) => {
                    parts.iter().for_each(|part| {
                        fans[gates.numbers[part.gate()] as usize][0].push(number << 1 | u32::from(part.is_negated()))
                    });
                    parts.iter().filter(|&&part| !gates.blank.holds(gates.probe(part))).count()
                }
            };
            u16::try_from(formulas.parts(Condition::numbered((gate as u32) << 1)).len()).ok()?;
            gates.blank.missing.push(missing as u16);
        }
        gates.blank.bits = vec![0; bits.len().div_ceil(64)];
        for (bit, &condition) in bits.iter().enumerate() {
            fans[gates.numbers[condition.gate()] as usize][1].push(bit as u32);
            gates.blank.bits[bit / 64] |= u64::from(gates.blank.holds(gates.probe(condition))) << (bit % 64);
        }
        for [targets, bits] in fans {
            let start = gates.edges.len();
            gates
                .spans
                .push([start, start + targets.len(), start + targets.len() + bits.len()].map(|place| place as u32));
            gates.edges.extend(targets.into_iter().chain(bits));
        }
        Some(gates)
    }

    pub fn probe(&self, condition: Condition) -> Probe {
        Probe { gate: self.numbers[condition.gate()], is_negated: condition.is_negated() }
    }

    /// `place` begins or ceases to hold `value`.
    #[inline(always)]
    pub fn set(&self, signals: &mut Signals, place: usize, value: usize, holds: bool) {
        let gate = self.inputs[place * self.values + value] as usize;
        if gate != 0 {
            signals.missing[gate] = u16::from(!holds);
            self.spread(&mut signals.missing, &mut signals.bits, gate, holds);
        }
    }

    fn spread(&self, missing: &mut [u16], bits: &mut [u64], gate: usize, holds: bool) {
        let [start, middle, end] = self.spans[gate].map(|place| place as usize);
        for &bit in &self.edges[middle..end] {
            bits[bit as usize / 64] ^= 1 << (bit % 64);
        }
        for &edge in &self.edges[start..middle] {
            let (target, is_met) = (edge as usize >> 1, holds != (edge & 1 == 1));
            let before = missing[target];
            missing[target] = before + 1 - 2 * u16::from(is_met);
            if before == u16::from(is_met) {
                self.spread(missing, bits, target, is_met);
            }
        }
    }
}
