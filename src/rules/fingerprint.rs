//! Telling whether a game's rules are those that a game was saved, or weights were trained, under.

use std::collections::{BTreeSet, HashMap};

use super::contract::{Hook, HookKind};
use crate::syntax::Source;
use crate::syntax::lexer::{Span, Token, tokenize};

/// The first releases wrote no prefix, and their fingerprints cover a file's words too.
const PREFIX: &str = "v2-";
/// On each line, the fingerprints that one shipped game has had. `NAME=VALUE` among them is the default that an option
/// had under those before it.
const SAME_RULES: &str = include_str!("../../assets/same-rules.txt");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Same,
    Changed,
    /// The file has changed, but the old fingerprint cannot tell whether only its words have.
    Unknown,
}

/// Changes when the rules do, but not with comments, layout, or the words that the game shows.
pub fn of(source: &Source) -> String {
    let tokens: Vec<_> = tokenize(&source.text).into_iter().filter(|(token, _)| *token != Token::Comment).collect();
    let clauses: Vec<&[(Token, Span)]> = tokens
        .split_inclusive(|(token, _)| *token == Token::FullStop)
        .filter(|clause| defined_by(clause).is_some() || names(clause).nth(1) != Some("discontiguous"))
        .collect();
    let words = words_only(&clauses);
    let rules = clauses.iter().filter(|clause| defined_by(clause).is_none_or(|name| !words.contains(name)));
    let code = rules.copied().flatten().flat_map(|(_, span)| [&source.text[span.clone()], " "]).collect();
    format!("{PREFIX}{}", Source::new("", None, code).fingerprint())
}

fn line_of(fingerprint: &str) -> Option<&'static str> {
    SAME_RULES.lines().find(|line| line.split(' ').any(|known| known == fingerprint))
}

/// Of the shipped game that has these rules.
pub fn shipped_name(source: &Source) -> Option<&'static str> {
    line_of(&of(source))?.split(' ').next()
}

/// Every fingerprint that stands for these rules, today's first.
pub fn all(source: &Source) -> Vec<String> {
    let own = of(source);
    let earlier = line_of(&own).unwrap_or_default();
    [own, source.fingerprint()]
        .into_iter()
        .chain(earlier.split(' ').skip(1).filter(|word| !word.contains('=')).map(String::from))
        .collect()
}

/// The options whose defaults have changed since a shipped game had this fingerprint, as they were then.
pub fn earlier_defaults(fingerprint: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let later = line_of(fingerprint).unwrap_or_default().split(' ').skip_while(move |known| *known != fingerprint);
    later.filter_map(|word| word.split_once('='))
}

pub fn compare(saved: &str, source: &Source) -> Likeness {
    if all(source).iter().any(|known| known == saved) {
        Likeness::Same
    } else if saved.starts_with(PREFIX) || SAME_RULES.split_whitespace().any(|known| known == saved) {
        Likeness::Changed
    } else {
        Likeness::Unknown
    }
}

pub fn are_same_rules(one: &Source, other: &Source) -> bool {
    all(one).contains(&of(other))
}

/// `None` for a directive, and for a head that is written with an operator.
fn defined_by(clause: &[(Token, Span)]) -> Option<&str> {
    match clause {
        [(Token::Name(name), _), (Token::Punctuation('(') | Token::FullStop, _), ..] if name != ":-" => Some(name),
        [(Token::Name(name), _), (Token::Name(neck), _), ..] if neck == ":-" || neck == "-->" => Some(name),
        _ => None,
    }
}

fn names(clause: &[(Token, Span)]) -> impl Iterator<Item = &str> {
    clause.iter().filter_map(|(token, _)| match token {
        Token::Name(name) | Token::QuotedName(name) => Some(name.as_str()),
        _ => None,
    })
}

/// The hooks that give words, and their helpers, unless a rule mentions them too.
fn words_only<'a>(clauses: &[&'a [(Token, Span)]]) -> BTreeSet<&'a str> {
    let mut mentions: HashMap<Option<&str>, Vec<&str>> = HashMap::new();
    clauses.iter().for_each(|clause| mentions.entry(defined_by(clause)).or_default().extend(names(clause)));
    let reach = |mut waiting: Vec<&'a str>| {
        let mut reached = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if reached.insert(name) {
                waiting.extend(mentions.get(&Some(name)).into_iter().flatten());
            }
        }
        reached
    };
    let defined =
        |wanted: &dyn Fn(&str) -> bool| mentions.keys().flatten().copied().filter(|name| wanted(name)).collect();
    let hooks = |kind| Hook::all(kind).map(|hook| hook.predicate().name).collect::<Vec<_>>();
    let mut for_words = hooks(HookKind::Fact);
    for_words.extend(
        [Hook::Prompt, Hook::Refusal, Hook::Remark, Hook::Hand, Hook::Highlight, Hook::Notation, Hook::Fen]
            .map(|hook| hook.predicate().name),
    );
    let mut for_rules = hooks(HookKind::Rule);
    for_rules.retain(|name| !for_words.contains(name));

    let words = reach(defined(&|name| for_words.iter().any(|hook| hook == name)));
    let mut rules: Vec<&str> = defined(&|name| !words.contains(name) || for_rules.iter().any(|hook| hook == name));
    rules.extend(mentions.get(&None).into_iter().flatten());
    &words - &reach(rules)
}
