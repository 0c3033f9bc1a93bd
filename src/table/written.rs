//! The table's moves as the game's players write them.

use super::Table;
use crate::game::{Side, Writing};

impl Table {
    /// The move after so many others.
    pub fn written(&self, place: usize) -> String {
        match (self.rules(), self.plies.get(place..place + 2), self.record.moves.get(place)) {
            (Some(rules), Some([before, after]), _) => after.written(&before.state, &rules.layout.style),
            (Some(rules), _, Some(&played)) => rules.notation().spell(played),
            (.., played) => played.map(ToString::to_string).unwrap_or_default(),
        }
    }

    /// Chess and draughts give one number to a move of each side, and `…` to the second.
    pub fn move_number(&self, place: usize) -> String {
        let Some(rules) = self.rules().filter(|rules| rules.notation().writing != Writing::Coordinates) else {
            return format!("{}.", place + 1);
        };
        let first: Option<Side> = self.record.start.as_ref().map(|setup| setup.turn);
        let place = place + usize::from(first == Some(rules.start.turn.other()));
        format!("{}{}", place / 2 + 1, [".", "…"][place % 2])
    }

    /// The whole game, as it can be typed or pasted.
    pub fn as_text(&self) -> String {
        let start = self.rules().zip(self.record.start.as_ref()).map(|(rules, setup)| rules.setup_text(setup));
        Vec::from_iter(start.into_iter().chain((0..self.record.moves.len()).map(|place| self.written(place)))).join(" ")
    }
}
