//! Beginning and ending the setting up of a position.

use super::{Arrangement, Model, Screen};
use crate::game::Setup;
use crate::storage::{Record, Seats};

impl Model {
    pub fn set_up(&mut self) {
        self.arrangement =
            self.table.rules().zip(self.table.ply()).map(|(rules, ply)| Arrangement::new(rules, &ply.state));
        self.screen = Screen::Play;
    }

    /// It stays open until the rules have taken the position.
    pub fn finish_setting_up(&mut self) {
        let Some(Arrangement { ply, state, .. }) = &self.arrangement else { return };
        let start = Some(Setup { board: ply.state.board.to_string(), turn: ply.state.turn, state: state.clone() });
        let Record { game, options, .. } = self.table.record().clone();
        self.open(Record { start, ..Record::new(game, options, Seats::TWO_PLAYERS) });
    }
}
