//! Keeping the options on a card to those that the game will be played with.

use super::{Model, Notice, Screen};
use crate::game::Options;
use crate::players::Pending;
use crate::rules::GameId;
use crate::storage::Seats;
use crate::workshop::options::{FitOptions, nearer};

/// What a game makes of the options that were chosen for it.
pub struct Fit {
    pub wanted: Options,
    pub given: Pending<Options>,
}

impl Model {
    /// Waits, if the game has yet to answer about its options.
    pub fn start_when_fitted(&mut self, game: GameId, seats: Seats) {
        self.starting = Some((game, seats));
        self.tick_options();
    }

    pub fn start(&mut self, game: GameId, seats: Seats, screen: Screen) {
        let mut options = self.settings.game_options.get(&game.name()).cloned().unwrap_or_default();
        if let Some(given) = self.fit(&game.name()).and_then(|fit| fit.given.get()) {
            options = given.clone().into_iter().filter(|(name, _)| options.contains_key(name)).collect();
        }
        self.table.start(game, options, seats);
        (self.screen, self.paused) = (screen, false);
    }

    /// For the options that are chosen now.
    pub fn fit(&self, game: &str) -> Option<&Fit> {
        self.fits.get(game).filter(|fit| self.settings.game_options.get(game) == Some(&fit.wanted))
    }

    /// Where the rules no longer allow the options of the game on the table, nearer ones.
    pub fn nearer_options(&self) -> Option<Options> {
        nearer(&self.table.record().options, self.table.game_problem.as_ref()?)
    }

    pub fn start_with_nearer_options(&mut self) {
        let Some(options) = self.nearer_options() else { return };
        self.notices.push(Notice::info(t!("options-moved")));
        self.table.start(self.table.game().clone(), options, self.table.record().first_seats());
    }

    fn is_unfitted(&self, game: &str) -> bool {
        self.settings.game_options.contains_key(game) && self.fit(game).is_none()
    }

    pub(super) fn is_fitting(&self) -> bool {
        self.fits.values().any(|fit| fit.given.is_busy())
    }

    pub(super) fn tick_options(&mut self) {
        if !self.table.record().has_begun() {
            self.start_with_nearer_options();
        }
        self.fits.values_mut().for_each(|fit| fit.given.tick());
        let chosen = self.starting.as_ref().map(|(game, _)| game.name());
        // The cards are seen to one at a time, and after the game on the table.
        let has_time = self.screen == Screen::Home && !self.table.is_loading() && !self.is_fitting();
        let cards = self.shelf.iter().filter(|_| has_time).map(|entry| entry.name.clone());
        if let Some(name) = chosen.clone().into_iter().chain(cards).find(|name| self.is_unfitted(name)) {
            let (library, wanted) = (self.library.clone(), self.settings.game_options[&name].clone());
            let task = FitOptions { library, game: GameId::Named(name.clone()), wanted: wanted.clone() };
            self.fits.insert(name, Fit { wanted, given: Pending::new(&self.waker, task) });
        }
        let waits = chosen.and_then(|name| self.fit(&name)).is_some_and(|fit| fit.given.is_busy());
        if let Some((game, seats)) = self.starting.take_if(|_| !waits) {
            self.start(game, seats, Screen::Play);
        }
    }
}
