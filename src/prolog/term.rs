//! Prolog terms as Rust values, and their two written forms.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::syntax::Operators;
use crate::syntax::lexer::is_symbol;

/// What the predicates of a user's file are linked under. `lib/late.pl` has it too.
pub const OWN_PREFIX: &str = "$own ";
/// What the atom starts with that stands for a string: see `lib/text.pl`.
const STRING_MARK: char = '\u{5}';

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    Atom(String),
    Integer(i64),
    /// A float, or an integer too large for `i64`, as Prolog writes it.
    Number(String),
    /// A string.
    Text(String),
    /// `_`, or a name that is valid in Prolog.
    Variable(String),
    /// A term in canonical form already.
    Written(String),
    List(Vec<Term>),
    /// A list with something after its bar.
    OpenList(Vec<Term>, Box<Term>),
    Compound(String, Vec<Term>),
}

impl Term {
    pub fn atom(name: &str) -> Self {
        Self::Atom(name.to_owned())
    }

    pub fn atom_or_string(name: &str) -> Self {
        name.strip_prefix(STRING_MARK).map_or_else(|| Self::atom(name), |text| Self::Text(text.into()))
    }

    pub fn codes(text: &str) -> Vec<Self> {
        text.chars().map(|letter| Self::Integer(u32::from(letter).into())).collect()
    }

    /// An atom, if there are no arguments.
    pub fn apply(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        let arguments: Vec<Self> = arguments.into_iter().collect();
        if arguments.is_empty() { Self::atom(name) } else { Self::Compound(name.to_owned(), arguments) }
    }

    pub fn most_general(name: &str, arity: usize) -> Self {
        Self::apply(name, (0..arity).map(|place| Self::Variable(format!("_V{place}"))))
    }

    /// The name and arguments of a compound or an atom.
    pub fn parts(&self) -> Option<(&str, &[Self])> {
        match self {
            Self::Atom(name) => Some((name, &[])),
            Self::Compound(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }

    pub fn arguments(&self) -> &[Self] {
        self.parts().map_or(&[], |(_, arguments)| arguments)
    }

    /// An atom or a compound with `more` arguments.
    pub fn with(&self, more: impl IntoIterator<Item = Self>) -> Self {
        self.parts().map_or(self.clone(), |(name, own)| Self::apply(name, own.iter().cloned().chain(more)))
    }

    /// The conjunction of two goals.
    pub fn and(self, next: Self) -> Self {
        Self::apply(",", [self, next])
    }

    /// Visits the name of every atom and compound.
    pub fn each_name(&self, visit: &mut impl FnMut(&str)) {
        self.parts().into_iter().for_each(|(name, _)| visit(name));
        match self {
            Self::List(parts) | Self::Compound(_, parts) => parts.iter().for_each(|part| part.each_name(visit)),
            Self::OpenList(items, tail) => items.iter().chain([&**tail]).for_each(|part| part.each_name(visit)),
            _ => {}
        }
    }

    /// Renames each variable as `names` says. Any other becomes `_` if it stands once, or else `_1`, `_2` and so on.
    pub fn name_variables(terms: &mut [Self], mut names: HashMap<String, String>) {
        let (mut uses, mut shared) = (HashMap::new(), 0);
        Self::each_variable(terms, &mut |name| *uses.entry(name.clone()).or_insert(0) += 1);
        Self::each_variable(terms, &mut |name| {
            let is_shared = uses[name] > 1;
            name.clone_from(names.entry(name.clone()).or_insert_with(|| {
                shared += usize::from(is_shared);
                if is_shared { format!("_{shared}") } else { "_".into() }
            }));
        });
    }

    pub fn each_variable(terms: &mut [Self], visit: &mut impl FnMut(&mut String)) {
        for term in terms {
            match term {
                Self::Variable(name) => visit(name),
                Self::List(parts) | Self::Compound(_, parts) => Self::each_variable(parts, visit),
                Self::OpenList(items, tail) => {
                    Self::each_variable(items, visit);
                    Self::each_variable(std::slice::from_mut(tail), visit);
                }
                _ => {}
            }
        }
    }

    /// The form that Scryer reads: every atom quoted, and no operators.
    pub fn canonical(&self) -> impl fmt::Display + '_ {
        fmt::from_fn(|f| self.write(f, None))
    }

    /// For a message: at most one line.
    pub fn brief(&self) -> String {
        let text = self.to_string();
        match text.char_indices().nth(120) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        }
    }

    /// With a `priority`, writes for people, in brackets if the term binds more loosely than that.
    fn write(&self, f: &mut fmt::Formatter<'_>, priority: Option<u16>) -> fmt::Result {
        static OPERATORS: LazyLock<Operators> = LazyLock::new(Operators::standard);
        let argument = priority.map(|_| 999);
        let sequence = |f: &mut fmt::Formatter<'_>, open: char, terms: &[Self]| {
            f.write_char(open)?;
            terms.iter().enumerate().try_for_each(|(place, term)| {
                f.write_str(if place == 0 { "" } else { "," })?;
                term.write(f, argument)
            })
        };
        match self {
            Self::Atom(name) => write_atom(f, name, priority.is_some()),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Number(text) | Self::Variable(text) | Self::Written(text) => f.write_str(text),
            Self::Text(text) if priority.is_some() => write_quoted(f, text, '"'),
            Self::Text(text) => write_quoted(f, &format!("{STRING_MARK}{text}"), '\''),
            Self::List(items) => sequence(f, '[', items).and_then(|()| f.write_char(']')),
            Self::OpenList(items, tail) => {
                sequence(f, '[', items)?;
                f.write_char('|')?;
                tail.write(f, argument)?;
                f.write_char(']')
            }
            Self::Compound(name, arguments) => match (priority, OPERATORS.infix.get(name), arguments.as_slice()) {
                (Some(limit), Some(operator), [left, right]) => {
                    let (open, close) = if operator.priority > limit { ("(", ")") } else { ("", "") };
                    let gap = if name.starts_with(char::is_alphabetic) { " " } else { "" };
                    f.write_str(open)?;
                    left.write(f, Some(operator.left))?;
                    write!(f, "{gap}{name}{gap}")?;
                    right.write(f, Some(operator.right))?;
                    f.write_str(close)
                }
                _ => {
                    write_atom(f, name, priority.is_some())?;
                    sequence(f, '(', arguments)?;
                    f.write_char(')')
                }
            },
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Some(1200))
    }
}

fn write_atom(f: &mut fmt::Formatter<'_>, name: &str, for_people: bool) -> fmt::Result {
    let is_word = name.starts_with(char::is_lowercase) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_bare = is_word || (!name.is_empty() && name.chars().all(is_symbol));
    if for_people && is_bare { f.write_str(name) } else { write_quoted(f, name, '\'') }
}

fn write_quoted(f: &mut fmt::Formatter<'_>, text: &str, quote: char) -> fmt::Result {
    f.write_char(quote)?;
    for c in text.chars() {
        match c {
            _ if c == quote || c == '\\' => write!(f, "\\{c}")?,
            _ if c.is_ascii_graphic() || c == ' ' || c.is_alphanumeric() => f.write_char(c)?,
            _ => write!(f, "\\x{:x}\\", u32::from(c))?,
        }
    }
    f.write_char(quote)
}
