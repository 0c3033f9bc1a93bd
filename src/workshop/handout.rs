//! Rules that come from elsewhere: a rule file, or a saved game that carries its own.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::platform::files::{self, is_rule_file, read_text};
use crate::rules::{GameId, Library};
use crate::storage::psq::Rule;
use crate::storage::saved_game::SavedGame;
use crate::storage::{Record, Seats};
use crate::syntax::Source;

/// A game's name, made of the words of `title`.
pub fn name_for(title: &str) -> Result<String> {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_lowercase();
    ensure!(!name.is_empty() && name.len() <= 60, "a game's name has from 1 to 60 letters or digits");
    Ok(name)
}

/// Fails rather than overwrite.
pub fn create_game(name: String, text: &str, library: &Library) -> Result<GameId> {
    ensure!(!library.games().contains(&name), "there is a game called `{name}` already");
    let game = GameId::Named(name);
    let path = library.home()?.join(game.file_name());
    files::create_new(&path, text).with_context(|| path.display().to_string())?;
    Ok(game)
}

/// A rule file is read as a game of it that has not begun.
pub fn read(path: &Path, rule: Rule) -> Result<SavedGame> {
    if !is_rule_file(path) {
        return SavedGame::read(path, rule);
    }
    let text = read_text(path).with_context(|| path.display().to_string())?;
    ensure!(!text.trim().is_empty(), "{}: it is empty", path.display());
    let record = Record::new(GameId::File(path.into()).name(), Default::default(), Seats::AS_X);
    Ok(SavedGame { record, rule_file: Some(text) })
}

/// The game on the shelf that has these rules already, be it under another name.
pub fn on_shelf(name: &str, text: &str, library: &Library) -> Option<String> {
    let wanted = Source::new(name, None, text.into()).fingerprint();
    let mut games = library.games();
    games.sort_by_key(|game| game != name);
    games.into_iter().find(|game| {
        library.source(&GameId::Named(game.clone()).file_name()).is_ok_and(|source| source.fingerprint() == wanted)
    })
}

/// Puts the rules on the shelf under a name that is free, and gives that.
pub fn shelve(name: &str, text: &str, library: &Library) -> Result<String> {
    let (stem, games) = (name_for(name).unwrap_or_else(|_| "game".into()), library.games());
    let free = std::iter::once(stem.clone())
        .chain((2..).map(|number| format!("{stem}-{number}")))
        .find(|name| !games.contains(name));
    Ok(create_game(free.unwrap_or(stem), text, library)?.name())
}
