//! Rules that come from elsewhere: a rule file, a link, or a saved game that carries its own.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::draft;
use crate::platform::FileError;
use crate::platform::files::{self, read_text};
use crate::rules::{GameId, Library, MINIMAX, Place, fingerprint};
use crate::storage::backups::Text;
use crate::storage::json::from_json;
use crate::storage::saved_game::SavedGame;
use crate::storage::{Record, Seats};
use crate::syntax::Source;

/// A game with the files that it is played by. A link holds one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handout {
    #[serde(flatten)]
    pub game: SavedGame,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minimax: Option<String>,
    /// What the editor shows of the game's file and of the CPU's, where that is not what plays.
    #[serde(default, skip_serializing_if = "is_all_saved")]
    pub unsaved: [Option<String>; 2],
}

fn is_all_saved(unsaved: &[Option<String>; 2]) -> bool {
    *unsaved == [None, None]
}

/// Where a handout's files have gone.
#[derive(Debug, PartialEq, Eq)]
pub struct Received {
    /// Its game is on the shelf under the name that this has.
    pub record: Record,
    pub is_new: bool,
    /// The game on the shelf whose name it came under, if that has other rules.
    pub differs_from: Option<String>,
    pub has_own_cpu: bool,
}

impl From<SavedGame> for Handout {
    fn from(game: SavedGame) -> Self {
        Self { game, minimax: None, unsaved: [None, None] }
    }
}

impl Handout {
    /// `playing` and `shown` are the texts of the game's file and the CPU's: in force, and in the editor.
    pub fn new(record: Record, playing: [String; 2], shown: [Option<String>; 2], library: &Library) -> Self {
        let unsaved = [0, 1].map(|place| shown[place].clone().filter(|text| *text != playing[place]));
        let [rules, cpu] = playing;
        let is_shipped = |file: &str, text: &str| library.original(file) == Some(text);
        let rule_file = Some(rules).filter(|text| !is_shipped(&GameId::Named(record.game.clone()).file_name(), text));
        let minimax = Some(cpu).filter(|text| unsaved[1].is_some() || !is_shipped(MINIMAX, text));
        Self { game: SavedGame { record, rule_file, weights: None }, minimax, unsaved }
    }

    pub fn from_json(text: &str) -> Result<Self> {
        Ok(Self { game: SavedGame::from_json(text)?, ..from_json(text)? })
    }

    /// Finds its files on the shelf, or puts them there as a game of their own. Nothing is replaced.
    pub fn receive(self, library: &Library, data_folder: &Path) -> Result<Received> {
        let Self { game: SavedGame { record, rule_file, .. }, minimax, unsaved } = self;
        let game = GameId::Named(record.game.clone());
        let usual_cpu = library.source(MINIMAX).map(|source| source.text).unwrap_or_default();
        let cpu =
            if unsaved[1].is_some() { minimax.or(Some(usual_cpu)) } else { minimax.filter(|text| *text != usual_cpu) };
        let cpu = cpu.as_deref();
        let shipped = library.original(&game.file_name());
        let text =
            rule_file.as_deref().or(shipped).with_context(|| format!("there is no game called `{}`", record.game))?;
        let drafts = |name: &str| {
            let game = GameId::Named(name.into());
            let files = [Place::Game(game.clone()), Place::Cpu(game)].map(|place| place.file());
            files.into_iter().zip(unsaved.clone()).filter_map(|(file, text)| Some(Text { file, text: text? }))
        };
        let known: Vec<Text> = draft::unsaved(library, data_folder).flatten().map(|(_, text)| text).collect();
        let is_same =
            |name: &str| has_files(name, text, cpu, library) && drafts(name).all(|text| known.contains(&text));
        // Whoever sends a shipped game as it is has no words in it to keep.
        let is_plain = rule_file.is_none() && cpu.is_none() && is_all_saved(&unsaved);
        let found = if is_plain { on_shelf(&record.game, text, library) } else { find(&record.game, library, is_same) };
        let (name, is_new) = match found.filter(|name| !is_plain || own_cpu(name, library).is_none()) {
            Some(name) => (name, false),
            None => shelve(&record.game, text, cpu, library, is_same)?,
        };
        let sent = Source::new(&name, None, text.into());
        let differs = |own: &String| source(own, library).is_some_and(|own| !fingerprint::are_same_rules(&own, &sent));
        let differs_from = Some(record.game.clone()).filter(|own| library.games().contains(own) && differs(own));
        drafts(&name).try_for_each(|text| draft::offer(&text, library, data_folder).map(drop))?;
        Ok(Received {
            record: Record { game: name, counted: None, ..record },
            is_new,
            differs_from,
            has_own_cpu: cpu.is_some(),
        })
    }
}

/// A game's name, made of the words of `title`.
pub fn name_for(title: &str) -> Result<String> {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_lowercase();
    ensure!(!name.is_empty() && name.len() <= 60, FileError::BadName);
    Ok(name)
}

/// Fails rather than overwrite.
pub fn create_game(name: String, text: &str, library: &Library) -> Result<GameId> {
    ensure!(!library.games().contains(&name), FileError::NameTaken(name));
    let game = GameId::Named(name);
    let path = library.home()?.join(game.file_name());
    files::create_new(&path, text).with_context(|| path.display().to_string())?;
    Ok(game)
}

/// A rule file is read as a game of it that has not begun.
pub fn of_rule_file(path: &Path) -> Result<SavedGame> {
    let text = read_text(path).with_context(|| path.display().to_string())?;
    let text = Some(text).filter(|text| !text.trim().is_empty());
    let text = text.ok_or(FileError::Empty).with_context(|| path.display().to_string())?;
    let record = Record::new(GameId::File(path.into()).name(), Default::default(), Seats::AS_X);
    Ok(SavedGame { record, rule_file: Some(text), weights: None })
}

/// The game on the shelf that plays by these rules, be it under another name or in other words.
pub fn on_shelf(name: &str, text: &str, library: &Library) -> Option<String> {
    let wanted = fingerprint::all(&Source::new(name, None, text.into()));
    find(name, library, |game| source(game, library).is_some_and(|source| wanted.contains(&fingerprint::of(&source))))
}

/// Tries the game of that name first.
fn find(name: &str, library: &Library, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
    let mut games = library.games();
    games.sort_by_key(|game| game != name);
    games.into_iter().find(|game| is_wanted(game))
}

fn source(game: &str, library: &Library) -> Option<Source> {
    library.source(&GameId::Named(game.into()).file_name()).ok()
}

fn own_cpu(game: &str, library: &Library) -> Option<String> {
    library.source(&Place::Cpu(GameId::Named(game.into())).file()).ok().map(|source| source.text)
}

/// Whether a game of the shelf has these texts, comments and all.
pub fn has_files(game: &str, text: &str, cpu: Option<&str>, library: &Library) -> bool {
    let is_same = |own: &str, text: &str| own.lines().eq(text.lines());
    source(game, library).is_some_and(|source| is_same(&source.text, text))
        && match (own_cpu(game, library), cpu) {
            (Some(own), Some(cpu)) => is_same(&own, cpu),
            (own, cpu) => own.is_none() && cpu.is_none(),
        }
}

/// Puts the files on the shelf as `name`, `name-2` and so on, unless one of those `is_same` already.
/// Gives the game's name, and whether it is new.
pub fn shelve(
    name: &str,
    text: &str,
    cpu: Option<&str>,
    library: &Library,
    is_same: impl Fn(&str) -> bool,
) -> Result<(String, bool)> {
    let (stem, games, home) = (name_for(name).unwrap_or_else(|_| "game".into()), library.games(), library.home()?);
    if games.iter().any(|game| game == name) && is_same(name) {
        return Ok((name.into(), false));
    }
    let mut name = stem.clone();
    for number in 2.. {
        let is_listed = games.contains(&name);
        if is_listed && is_same(&name) {
            return Ok((name, false));
        }
        // Some disks take `Go.pl` for `go.pl`.
        if !is_listed && source(&name, library).is_none() && own_cpu(&name, library).is_none() {
            break;
        }
        name = format!("{stem}-{number}");
    }
    let game = create_game(name, text, library)?;
    if let Some(cpu) = cpu {
        let path = home.join(Place::Cpu(game.clone()).file());
        files::create_new(&path, cpu).with_context(|| path.display().to_string())?;
    }
    Ok((game.name(), true))
}
