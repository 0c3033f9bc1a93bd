//! Ways to win, as Prolog lists them when `win/2` runs backwards.

use std::collections::HashMap;

use super::{Board, Cell, Mark, Side};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Pattern {
    pub winner: Side,
    /// Cells that must hold that player's mark. Sorted.
    pub needs: Vec<(Cell, Side)>,
    /// Cells that must not hold that player's mark. Sorted.
    pub bans: Vec<(Cell, Side)>,
}

impl Pattern {
    /// `None` when the conditions contradict each other.
    pub fn new(winner: Side, mut needs: Vec<(Cell, Side)>, mut bans: Vec<(Cell, Side)>) -> Option<Self> {
        for list in [&mut needs, &mut bans] {
            list.sort_unstable();
            list.dedup();
        }
        if needs.windows(2).any(|pair| pair[0].0 == pair[1].0) || needs.iter().any(|need| bans.contains(need)) {
            return None;
        }
        bans.retain(|(banned, _)| needs.iter().all(|(needed, _)| needed != banned));
        Some(Self { winner, needs, bans })
    }

    pub fn matches(&self, board: &Board) -> bool {
        let holds = |&(cell, player): &(Cell, Side)| board.get(cell) == Mark::Of(player);
        self.needs.iter().all(holds) && !self.bans.iter().any(holds)
    }

    /// The same shape with the marks swapped if need be, so that X is the winner.
    pub fn as_cross(&self) -> Self {
        let swap = |list: &[(Cell, Side)]| {
            let as_cross = |player| if player == self.winner { Side::Cross } else { Side::Nought };
            let mut list: Vec<_> = list.iter().map(|&(cell, player)| (cell, as_cross(player))).collect();
            list.sort_unstable();
            list
        };
        Self { winner: Side::Cross, needs: swap(&self.needs), bans: swap(&self.bans) }
    }

    /// Turned or mirrored by one of the eight symmetries of a square, then moved against a1.
    fn turned(&self, symmetry: u8) -> Self {
        let turn = |cell: Cell| {
            let (x, y) = (i16::from(cell.column), i16::from(cell.row));
            let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
            (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y })
        };
        let points = || self.needs.iter().chain(&self.bans).map(|&(cell, _)| turn(cell));
        let left = points().map(|point| point.0).min().unwrap_or(0);
        let bottom = points().map(|point| point.1).min().unwrap_or(0);
        let shift = |list: &[(Cell, Side)]| {
            let mut list: Vec<_> = list
                .iter()
                .map(|&(cell, player)| {
                    let (x, y) = turn(cell);
                    (Cell { column: (x - left) as u8, row: (y - bottom) as u8 }, player)
                })
                .collect();
            list.sort_unstable();
            list
        };
        Self { winner: self.winner, needs: shift(&self.needs), bans: shift(&self.bans) }
    }
}

/// A pattern that stands for all its shifted, rotated and mirrored copies.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagram {
    /// The first copy that the rules listed.
    pub example: Pattern,
    /// The number of copies for X and for O.
    pub copies: [usize; 2],
}

/// Groups patterns into diagrams, in the order in which the rules list them.
pub fn diagrams(patterns: &[Pattern]) -> Vec<Diagram> {
    let mut places = HashMap::new();
    let mut diagrams: Vec<Diagram> = Vec::new();
    for pattern in patterns {
        let shape = pattern.as_cross();
        let key = (0..8).map(|symmetry| shape.turned(symmetry)).min();
        let place = *places.entry(key).or_insert_with(|| {
            diagrams.push(Diagram { example: pattern.clone(), copies: [0; 2] });
            diagrams.len() - 1
        });
        diagrams[place].copies[pattern.winner] += 1;
    }
    diagrams
}
