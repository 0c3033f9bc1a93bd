//! Keeping Scryer from packing a list of one-letter atoms into a string.
//!
//! It orders packed lists wrongly, and overlooks their variables. It packs only what it reads or
//! compiles, so each letter in a list is written as a variable that is bound first.

use std::collections::BTreeSet;

use super::term::Term;
use crate::syntax::lexer::{Token, tokenize};

#[derive(Default)]
pub struct Letters(BTreeSet<char>);

fn variable(letter: char) -> String {
    format!("_L{}", u32::from(letter))
}

impl Letters {
    /// `canonical` with a variable for each one-letter atom that is an item of a list.
    pub fn take_from(&mut self, canonical: &str) -> Term {
        let (mut text, mut copied, mut brackets) = (String::new(), 0, vec![]);
        for (token, span) in tokenize(canonical) {
            match token {
                Token::Punctuation(open @ ('(' | '[')) => brackets.push(open),
                Token::Punctuation(')' | ']') => _ = brackets.pop(),
                Token::QuotedName(name)
                    if brackets.last() == Some(&'[')
                        && !canonical[span.end..].starts_with('(')
                        && let Ok(letter) = name.parse::<char>() =>
                {
                    self.0.insert(letter);
                    text.extend([&canonical[std::mem::replace(&mut copied, span.end)..span.start], &variable(letter)]);
                }
                _ => {}
            }
        }
        Term::Written(text + &canonical[copied..])
    }

    /// `goal`, after the goals that bind those variables.
    pub fn bound_before(self, goal: Term) -> Term {
        let binding = |letter| Term::apply("=", [Term::Variable(variable(letter)), Term::Atom(letter.into())]);
        self.0.into_iter().rfold(goal, |rest, letter| binding(letter).and(rest))
    }

    pub fn clause(head: &Term, body: Option<&Term>) -> Term {
        let mut letters = Self::default();
        let mut take = |term: &Term| letters.take_from(&term.canonical().to_string());
        match (take(head), body.map(&mut take)) {
            (head, None) if letters.0.is_empty() => head,
            (head, body) => Term::apply(":-", [head, letters.bound_before(body.unwrap_or(Term::atom("true")))]),
        }
    }
}
