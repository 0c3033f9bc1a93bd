//! What a file has written, as terms.

use super::term::Term;
use crate::rules::RuleFile;
use crate::syntax::{Kind, Node};

/// `node` as a term whose variables are `_V0`, `_V1` and so on, by their place in `variables`.
pub fn term_of<'a>(node: &'a Node, variables: &mut Vec<&'a str>) -> Term {
    written(node, variables, None)
}

/// The same, with text read as the flag `double_quotes` stands at its place in `file`.
pub fn written<'a>(node: &'a Node, variables: &mut Vec<&'a str>, file: Option<&RuleFile>) -> Term {
    let mut all = |nodes: &'a [Node]| nodes.iter().map(|node| written(node, variables, file)).collect::<Vec<_>>();
    match &node.kind {
        Kind::Variable(name) if name == "_" => Term::Variable(name.clone()),
        Kind::Variable(name) => {
            let place = variables.iter().position(|known| known == name).unwrap_or_else(|| {
                variables.push(name);
                variables.len() - 1
            });
            Term::Variable(format!("_V{place}"))
        }
        Kind::Number(digits) => digits.parse().map_or_else(|_| Term::Number(digits.clone()), Term::Integer),
        Kind::Text(text) => match file.and_then(|file| file.quotes_at(node.span.start)) {
            Some("codes") => Term::List(Term::codes(text)),
            Some("chars") => Term::List(text.chars().map(|letter| Term::Atom(letter.into())).collect()),
            Some("atom") => Term::atom(text),
            _ => Term::Text(text.clone()),
        },
        Kind::List(items, None) => Term::List(all(items)),
        Kind::List(items, Some(tail)) => Term::OpenList(all(items), Box::new(written(tail, variables, file))),
        Kind::Compound(name, arguments) if arguments.is_empty() => Term::atom_or_string(name),
        Kind::Compound(name, arguments) => Term::apply(name, all(arguments)),
    }
}
