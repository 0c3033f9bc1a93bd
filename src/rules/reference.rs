//! What a predicate means and where it is defined, for the editor and the console.

use std::sync::LazyLock;

use super::file::RuleFile;
use crate::syntax::Predicate;

pub const CONTRACT: &str = include_str!("../../docs/rule-contract.md");

/// A predicate of the contract's tables.
#[derive(Debug)]
pub struct ManualEntry {
    pub name: &'static str,
    pub usage: &'static str,
    pub parameters: Vec<&'static str>,
    pub meaning: &'static str,
}

pub static ENTRIES: LazyLock<Vec<ManualEntry>> = LazyLock::new(|| {
    let (mut entries, mut lists_predicates) = (vec![], false);
    for line in CONTRACT.lines() {
        lists_predicates = line.starts_with('|')
            && (lists_predicates || line.starts_with("| Predicate") || line.starts_with("| Fact"));
        let mut cells = line.split('|').skip(1).map(str::trim).filter(|_| lists_predicates);
        let (Some(heads), Some(meaning)) = (cells.next(), cells.next()) else { continue };
        entries.extend(heads.split('`').skip(1).step_by(2).map(|usage| {
            let mut words = usage.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty());
            ManualEntry { name: words.next().unwrap_or(usage), parameters: words.collect(), usage, meaning }
        }));
    }
    entries
});

/// A name, with an arity if only one is meant.
#[derive(Debug, Clone, Copy)]
pub struct Wanted<'a>(pub &'a str, pub Option<usize>);

impl Wanted<'_> {
    fn fits(self, name: &str, arity: usize) -> bool {
        self.0 == name && self.1.is_none_or(|wanted| wanted == arity)
    }

    /// The first of `files` that has clauses for it, and the predicates there that fit.
    pub fn definition<'a>(
        self,
        files: impl IntoIterator<Item = &'a RuleFile>,
    ) -> Option<(&'a RuleFile, Vec<&'a Predicate>)> {
        files.into_iter().find_map(|file| {
            let found: Vec<_> = file.predicates.keys().filter(|own| self.fits(own.public_name(), own.arity)).collect();
            (!found.is_empty()).then_some((file, found))
        })
    }

    /// Its clauses, as they are written.
    pub fn listing<'a>(self, files: impl IntoIterator<Item = &'a RuleFile>) -> Option<String> {
        let (RuleFile { source, predicates, .. }, found) = self.definition(files)?;
        let clauses: Vec<_> =
            found.into_iter().flat_map(|own| &predicates[own]).map(|clause| clause.0.span.clone()).collect();
        let heading = format!("% {}:{}\n", source.name, source.line_at(clauses[0].start).0);
        Some(clauses.into_iter().fold(heading, |text, span| text + &source.text[span] + ".\n"))
    }

    /// What the contract says of it, or else its head and the comment above that.
    pub fn help<'a>(self, files: impl IntoIterator<Item = &'a RuleFile>) -> Option<String> {
        let documented = ENTRIES.iter().filter(|entry| self.fits(entry.name, entry.parameters.len()));
        let mut parts: Vec<String> =
            documented.map(|entry| format!("{}\n    {}", entry.usage, entry.meaning.replace('`', ""))).collect();
        if parts.is_empty() {
            let (RuleFile { source, predicates, .. }, found) = self.definition(files)?;
            parts.extend(found.into_iter().map(|own| {
                let head = &predicates[own][0].head().span;
                let above = source.text[..source.line_at(head.start).1].trim_end().lines().rev();
                let comment = above.take_while(|line| line.starts_with('%')).take(12);
                let defined = format!("{}  ({}:{})", source.excerpt(head), source.name, source.line_at(head.start).0);
                comment.fold(defined, |text, line| format!("{line}\n{text}"))
            }));
        }
        Some(parts.join("\n"))
    }
}
