//! Prolog text: tokens, terms, operators, and findings placed in it.

mod finding;
pub mod lexer;
mod node;
mod operators;
mod parser;
mod source;

pub use finding::{Finding, Location, Severity, printable};
pub use node::{Kind, Node, Predicate};
pub use operators::Operators;
pub use parser::{SyntaxError, parse};
pub use source::Source;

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
