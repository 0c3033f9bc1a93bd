//! What the editor does to Prolog text. Places are bytes.

use std::collections::BTreeSet;

use crate::rules::reference::ENTRIES;
use crate::rules::{Hook, RuleFile};
use crate::syntax::Source;
use crate::syntax::lexer::{Span, Token, tokenize};

pub const INDENT: &str = "    ";

/// The rules that a new game starts with.
pub const EMPTY_GAME: &str = "\
game_rules(en, \"Say here how the game is played.\").

size(4, 4).

%% win(?Board, ?Player) is nondet.
win(Board, Player) :- in_a_row(Board, 4, Player).

% These moves must give this result.
game_example([a1, a2, b1, b2, c1, c2, d1], cross).
";

/// Changes each line that `selected` touches, and gives the new selection.
fn change_lines(text: &mut String, selected: &Span, change: impl Fn(&str, &str) -> String) -> Span {
    let start = text[..selected.start].rfind('\n').map_or(0, |at| at + 1);
    let last = if text[selected.clone()].ends_with('\n') { selected.end - 1 } else { selected.end };
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at);
    let block = &text[start..end];
    let changed = block.split('\n').map(|line| change(line, block)).collect::<Vec<_>>().join("\n");
    text.replace_range(start..end, &changed);
    if selected.is_empty() { start + changed.len()..start + changed.len() } else { start..start + changed.len() }
}

pub fn indent(text: &mut String, selected: &Span) -> Span {
    change_lines(text, selected, |line, _| if line.is_empty() { String::new() } else { format!("{INDENT}{line}") })
}

pub fn outdent(text: &mut String, selected: &Span) -> Span {
    let spaces = |line: &str| line.bytes().take(INDENT.len()).take_while(|&byte| byte == b' ').count();
    change_lines(text, selected, |line, _| line.strip_prefix('\t').unwrap_or(&line[spaces(line)..]).into())
}

/// Comments the lines out, unless they all are already.
pub fn toggle_comment(text: &mut String, selected: &Span) -> Span {
    let is_comment = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('%');
    change_lines(text, selected, |line, block| match line.split_once('%') {
        _ if line.trim().is_empty() => line.into(),
        Some((before, rest)) if is_comment(line) && block.lines().all(is_comment) => {
            format!("{before}{}", rest.strip_prefix(' ').unwrap_or(rest))
        }
        _ => format!("% {line}"),
    })
}

/// What a line starts with that comes after `before`.
pub fn next_indent(before: &str) -> String {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let own = &line[..line.len() - line.trim_start().len()];
    let tokens: Vec<_> = tokenize(line).into_iter().filter(|(token, _)| *token != Token::Comment).collect();
    let mut open = vec![];
    for (token, span) in &tokens {
        match token {
            Token::Punctuation('(' | '[') => open.push(span.end),
            Token::Punctuation(')' | ']') => _ = open.pop(),
            _ => {}
        }
    }
    match (tokens.last().map(|(token, _)| token), open.last()) {
        (Some(Token::FullStop), _) => String::new(),
        (_, Some(&end)) => " ".repeat(line[..line.len() - line[end..].trim_start().len()].chars().count()),
        (Some(_), _) if own.is_empty() => INDENT.into(),
        _ => own.into(),
    }
}

/// Every place that holds `wanted`. Case counts only if `wanted` has a capital.
pub fn find(text: &str, wanted: &str) -> Vec<Span> {
    let folded = if wanted.contains(char::is_uppercase) { text.into() } else { text.to_ascii_lowercase() };
    folded.match_indices(wanted).filter(|_| !wanted.is_empty()).map(|(at, _)| at..at + wanted.len()).collect()
}

pub fn replace(text: &str, places: &[Span], with: &str) -> String {
    let (mut changed, mut copied) = (String::new(), 0);
    for place in places {
        changed.extend([&text[std::mem::replace(&mut copied, place.end)..place.start], with]);
    }
    changed + &text[copied..]
}

/// The lower-case name that `at` is in, or at the end of. Comments and quoted text have none.
pub fn name_at(text: &str, at: usize) -> Option<Span> {
    let is_name = |token: &Token| matches!(token, Token::Name(name) if name.starts_with(char::is_lowercase));
    tokenize(text)
        .into_iter()
        .find(|(token, span)| is_name(token) && span.start <= at && at <= span.end)
        .map(|(_, span)| span)
}

/// Files of the library whose exports are not for rule files.
const INTERNAL: [&str; 3] = ["lib/app.pl", "lib/shapes.pl", "lib/progress.pl"];

/// The names that start with `prefix`: the contract's, those of `library`, and those in `text`.
pub fn completions<'a>(prefix: &str, text: &str, library: impl Iterator<Item = &'a RuleFile>) -> Vec<String> {
    let own = tokenize(text)
        .into_iter()
        .filter_map(|(token, _)| if let Token::Name(name) = token { Some(name) } else { None });
    let offered = library.filter(|file| !INTERNAL.contains(&file.source.name.as_str())).flat_map(RuleFile::offered);
    let offered = offered.map(|predicate| predicate.public_name().to_owned());
    let others: BTreeSet<String> = own.chain(offered).collect();
    let (names, mut seen) = (ENTRIES.iter().map(|entry| entry.name.to_owned()).chain(others), BTreeSet::new());
    names.filter(|name| name.starts_with(prefix) && name != prefix && seen.insert(name.clone())).collect()
}

pub fn title_fact(title: &str) -> String {
    format!("game_title(en, \"{}\").\n", title.trim().replace('\\', "\\\\").replace('"', "\\\""))
}

/// With `fact` in place of all its titles, or else at its start.
pub fn retitled(text: &str, fact: &str) -> String {
    let (mut text, mut place) = (text.to_owned(), 0);
    for clause in RuleFile::parse(Source::new("", None, text.clone())).clauses(Hook::Title).iter().rev() {
        let span = &clause.0.span;
        let stop = tokenize(&text[span.end..]).into_iter().find(|(token, _)| *token == Token::FullStop);
        let end = span.end + stop.map_or(0, |(_, stop)| stop.end);
        text.replace_range(span.start..end + usize::from(text[end..].starts_with('\n')), "");
        place = span.start;
    }
    text.insert_str(place, fact);
    text
}
