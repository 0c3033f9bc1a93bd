//! Finding, decoding, reading, linting and watching rule files. Nothing here runs them.

mod about;
mod decode;
mod file;
mod finding;
pub mod imports;
pub mod lexer;
mod library;
pub mod lint;
mod operators;
mod parser;
mod source;
mod syntax;
mod toolkit;
mod watch;

pub use about::{About, GameOption, fixed_size};
pub use decode::decode;
pub use file::RuleFile;
pub use finding::{Finding, Severity};
pub use library::{BuiltIn, CLASSIC, GameId, Library, MINIMAX};
pub use operators::Operators;
pub use parser::parse;
pub use source::{Source, read_text};
pub use syntax::{Kind, Node, Predicate};
pub use toolkit::{Checked, Toolkit};
pub use watch::Watch;

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (word.len() / 3).min(3);
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() < 64 && candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
