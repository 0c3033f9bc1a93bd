//! The game that somebody may have meant by a name that no file has.

use super::contract::Hook;
use super::file::RuleFile;
use crate::syntax::{Source, closest};

/// Each game goes by its file's name and by all its titles, whatever their case and punctuation.
pub fn meant_game<'a>(typed: &str, games: &'a [String], source: impl Fn(&str) -> Option<Source>) -> Option<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let digits = |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "");
    let (typed, mut names) = (plain(typed), Vec::new());
    for game in games {
        let file = source(game).map(RuleFile::parse);
        let titles = file.iter().flat_map(|file| file.facts(Hook::Title)).filter_map(|fact| fact[1].text());
        names.extend([game.as_str()].into_iter().chain(titles).map(|name| (plain(name), game.as_str())));
    }
    // Another number is another game, and no slip.
    names.retain(|(name, _)| digits(name).is_empty() || digits(&typed).is_empty() || digits(name) == digits(&typed));
    let near = closest(&typed, names.iter().map(|(name, _)| name.as_str()))?;
    names.iter().find(|(name, _)| name == near).map(|&(_, game)| game)
}
