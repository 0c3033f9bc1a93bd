//! A position as the command line takes it: moves, a board, a link, or the file of a saved game or a record.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::changes;
use super::options::GameArgs;
use crate::engine::{self, Engine, Error, Replayed, Walked};
use crate::game::{Cancel, IllegalMove, Move, NotationError, Options, State, Transcript};
use crate::platform::files::has_extension;
use crate::records::{self, Import, Listed};
use crate::rules::{BuiltIn, CLASSIC};
use crate::storage::Record;
use crate::storage::psq::Rule;
use crate::storage::saved_game::SavedGame;
use crate::workshop::{handout, link};

/// Of the games of a file, in the message that asks for one.
const MOST_LISTED: usize = 20;

pub struct GivenPosition {
    /// A file says what the options leave open.
    pub game: GameArgs,
    transcript: Transcript,
    file: Option<(String, Record)>,
}

/// `games.pgn#3` is the third game of that file.
fn path_and_number(text: &str) -> (&Path, Option<usize>) {
    let numbered = text.rsplit_once('#').and_then(|(path, number)| Some((Path::new(path), Some(number.parse().ok()?))));
    numbered.filter(|_| !Path::new(text).is_file()).unwrap_or((Path::new(text), None))
}

fn choose(path: &Path, mut games: Vec<Listed>, number: Option<usize>) -> Result<Import> {
    let (name, count) = (path.display(), games.len());
    let Some(number) = number.or((count == 1).then_some(1)).filter(|number| (1..=count).contains(number)) else {
        let lines =
            games.iter().zip(1..).take(MOST_LISTED).map(|(game, number)| format!("\n  {number}. {}", game.title));
        let more = if count > MOST_LISTED { "\n  ..." } else { "" };
        bail!("{name} holds games 1 to {count}; choose one, as in '{name}#1'{}{more}", String::from_iter(lines));
    };
    games.swap_remove(number - 1).import.map_err(|why| anyhow!("{name}: {why}"))
}

impl GivenPosition {
    /// Whether it names its own game.
    pub fn is_file(text: &str) -> bool {
        let (path, _) = path_and_number(text);
        let is_named_so = |kind| has_extension(path, kind);
        records::EXTENSIONS.into_iter().any(is_named_so)
            || (Move::parse_list(text).is_err() && path.is_file())
            || link::find(text).is_some()
    }

    pub fn read(text: &str, given: &GameArgs, built_in: BuiltIn) -> Result<Self> {
        let mut game = given.clone();
        if !Self::is_file(text) {
            return Ok(Self { game, transcript: Transcript::typed(text), file: None });
        }
        let chosen = given.game.as_ref().map(|_| given.id().name());
        let (name, import) = match link::find(text) {
            Some((_, packed)) => ("the link", link::unpack(packed)?.game.into()),
            None => {
                let (path, number) = path_and_number(text);
                let untold = |text: &str| {
                    let is_classic = || Move::parse_list(text).is_ok().then_some(CLASSIC);
                    let game = chosen.as_deref().or_else(|| records::other_game(text, None)).or_else(is_classic)?;
                    Some(Import::of(game, Options::new(), Transcript::typed(text)))
                };
                let games = records::read(path, chosen.as_deref().map_or(Rule::USUAL, Rule::Chosen), untold)?;
                (text, choose(path, games, number)?)
            }
        };
        let Import { saved: SavedGame { record, rule_file, .. }, transcript } = import;
        if game.game.is_none() {
            let library = game.rules.library(built_in)?;
            let found =
                rule_file.map_or(Some(record.game.clone()), |rules| handout::on_shelf(&record.game, &rules, &library));
            game.game = Some(found.filter(|found| library.games().contains(found)).with_context(|| {
                format!(
                    "{name}: its rules, `{}`, are not on the shelf; open it in the window, or name them with --game",
                    record.game
                )
            })?);
        }
        let is_same = chosen.is_none_or(|chosen| chosen == record.game);
        let saved = record.options.iter().filter(|(name, _)| is_same || ["columns", "rows"].contains(&name.as_str()));
        game.file_options = saved.map(|(name, value)| (name.clone(), value.clone())).collect();
        Ok(Self {
            game,
            transcript: transcript.unwrap_or_else(|| record.standing()),
            file: Some((name.into(), record)),
        })
    }

    pub fn is_from(&self, path: &Path) -> bool {
        let own = self.file.as_ref().and_then(|(name, _)| path_and_number(name).0.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    pub fn state(&self, engine: &Engine, cancel: &Cancel) -> engine::Result<State> {
        Ok(self.walk(engine, cancel)?.state)
    }

    pub fn walk(&self, engine: &Engine, cancel: &Cancel) -> engine::Result<Walked> {
        self.walk_after(engine, &mut Replayed::default(), cancel, |_| {})
    }

    pub fn walk_after(
        &self,
        engine: &Engine,
        last: &mut Replayed,
        cancel: &Cancel,
        mut each: impl FnMut(&State),
    ) -> engine::Result<Walked> {
        let walked = engine.walk_after(last, &self.transcript, cancel, |state| {
            each(state);
            Ok(())
        });
        if let Some((file, saved)) = &self.file {
            changes::note(file, saved, engine.rules(), walked.as_ref().ok().map(|walked| walked.state.outcome));
        }
        let name = self.file.as_ref().map_or("the position", |(file, _)| file);
        walked.iter().for_each(|walked| changes::note_record(name, walked));
        let place =
            self.file.as_ref().map(|(file, _)| format!(", in {file} under the rules of {}", self.game.id().name()));
        walked.map_err(|error| match (error, place) {
            (Error::Illegal(illegal), Some(place)) => {
                IllegalMove { reason: format!("{}{place}", illegal.reason).into(), ..*illegal }.into()
            }
            (Error::Notation(error), Some(place)) => NotationError(format!("{error}{place}")).into(),
            (error, _) => error,
        })
    }
}
