//! A position as the command line takes it: moves, a board, or the file of a saved game.

use std::path::Path;

use anyhow::{Context, Result};

use super::changes;
use super::options::GameArgs;
use crate::engine::{self, Engine, Error, Replayed};
use crate::game::{Cancel, IllegalMove, Move, State};
use crate::rules::BuiltIn;
use crate::storage::Record;
use crate::storage::psq::Rule;
use crate::storage::saved_game::SavedGame;
use crate::workshop::handout;

pub struct GivenPosition {
    /// A file says what the options leave open.
    pub game: GameArgs,
    /// A move list or a board.
    pub text: String,
    file: Option<(String, Record)>,
}

impl GivenPosition {
    pub fn is_file(text: &str) -> bool {
        let path = Path::new(text);
        let is_named_so = |kind| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
        is_named_so("json") || is_named_so("psq") || (Move::parse_list(text).is_err() && path.is_file())
    }

    pub fn read(text: &str, given: &GameArgs, built_in: BuiltIn) -> Result<Self> {
        let mut game = given.clone();
        if !Self::is_file(text) {
            return Ok(Self { game, text: text.into(), file: None });
        }
        let SavedGame { record, rule_file, .. } = SavedGame::read(Path::new(text), Rule::USUAL)?;
        if game.game.is_none() {
            let library = game.rules.library(built_in)?;
            let name =
                rule_file.map_or(Some(record.game.clone()), |rules| handout::on_shelf(&record.game, &rules, &library));
            game.game = Some(name.filter(|name| library.games().contains(name)).with_context(|| {
                format!(
                    "{text}: its rules, `{}`, are not on the shelf; open it in the window, or name them with --game",
                    record.game
                )
            })?);
        }
        let is_same = given.game.is_none() || given.id().name() == record.game;
        let saved = record.options.iter().filter(|(name, _)| is_same || ["columns", "rows"].contains(&name.as_str()));
        game.option.splice(..0, saved.map(|(name, value)| (name.clone(), vec![value.clone()])));
        Ok(Self { game, text: Move::format_list(record.standing_moves()), file: Some((text.into(), record)) })
    }

    pub fn state(&self, engine: &Engine, cancel: &Cancel) -> engine::Result<State> {
        self.state_after(engine, &mut Replayed::default(), cancel)
    }

    pub fn state_after(&self, engine: &Engine, last: &mut Replayed, cancel: &Cancel) -> engine::Result<State> {
        let state = engine.parse_next_position(&self.text, last, cancel);
        if let Some((file, saved)) = &self.file {
            changes::note(file, saved, engine.rules(), state.as_ref().ok().map(|state| state.outcome));
        }
        state.map_err(|error| match (error, &self.file) {
            (Error::Illegal(illegal), Some((file, _))) => {
                let reason = format!("{}, in {file} under the rules of {}", illegal.reason, self.game.id().name());
                IllegalMove { reason: reason.into(), ..*illegal }.into()
            }
            (error, _) => error,
        })
    }
}
