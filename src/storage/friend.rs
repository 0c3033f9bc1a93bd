//! A game that two people play by sending each other links.

use super::record::Record;

/// How a game that has come by link stands to the copy that was kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Continuity {
    /// It has no move that the copy lacks.
    Known,
    GoesOn,
    /// From the move with this number.
    Changed(usize),
}

impl Record {
    pub fn is_same_correspondence(&self, other: &Self) -> bool {
        self.friend.as_ref().zip(other.friend.as_ref()).is_some_and(|(own, other)| own.id == other.id)
    }

    pub fn continuity(&self, kept: &Self) -> Continuity {
        let common = self.moves.iter().zip(&kept.moves).take_while(|(own, other)| own == other).count();
        match () {
            () if (&self.game, &self.options, &self.start) != (&kept.game, &kept.options, &kept.start) => {
                Continuity::Changed(1)
            }
            () if common == self.moves.len() => Continuity::Known,
            () if common == kept.moves.len() => Continuity::GoesOn,
            () => Continuity::Changed(common + 1),
        }
    }
}
