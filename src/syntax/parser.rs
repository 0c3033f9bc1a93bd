//! Tokens as terms. Scryer's reader stops at the first error and gives no column, so files are
//! read here and reach Scryer only in canonical form.

use super::lexer::{Span, Token, tokenize};
use super::node::{Kind, Node};
use super::operators::Operators;

/// Everything that walks a term recurses, Scryer's compiler included.
pub const MAX_DEPTH: usize = 400;
/// Scryer's own limit.
const MAX_ARITY: usize = 255;
/// Scryer's compiler crashes on 185,000.
const MAX_ITEMS: usize = 170_000;

#[derive(Debug, Clone, PartialEq)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    pub help: String,
}

fn error<T>(span: Span, message: impl Into<String>, help: impl Into<String>) -> Result<T, SyntaxError> {
    Err(SyntaxError { span, message: message.into(), help: help.into() })
}

/// Reads every term of `text` that can be read, and says what is wrong with the others.
pub fn parse(text: &str, operators: &mut Operators) -> (Vec<Node>, Vec<SyntaxError>) {
    let mut tokens = tokenize(text);
    tokens.retain(|(token, _)| *token != Token::Comment);
    let mut parser = Parser { text, tokens: &tokens, at: 0, nesting: 0, operators };
    let (mut terms, mut errors) = (Vec::new(), Vec::new());
    while parser.at < tokens.len() {
        let start = parser.at;
        match parser.sentence() {
            Ok(term) if term.atom() == Some("end_of_file") => break,
            Ok(term) => terms.push(term),
            Err(error) => {
                errors.push(error);
                parser.skip_to_next_clause(start);
            }
        }
    }
    (terms, errors)
}

/// A term, its priority as an operand, and its height.
struct Parsed {
    node: Node,
    priority: u16,
    height: usize,
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [(Token, Span)],
    at: usize,
    nesting: usize,
    operators: &'a mut Operators,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at).map(|(token, _)| token)
    }

    fn eat(&mut self, punctuation: char) -> bool {
        let found = self.peek() == Some(&Token::Punctuation(punctuation));
        self.at += usize::from(found);
        found
    }

    fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].1.clone()
    }

    /// Whether the next token follows the last with no space between.
    fn touches(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|(_, span)| span.start == self.last_span().end)
    }

    fn starts_clause(&self) -> bool {
        self.tokens
            .get(self.at)
            .is_some_and(|(token, span)| matches!(token, Token::Name(_)) && self.text[..span.start].ends_with('\n'))
    }

    fn skip_to_next_clause(&mut self, failed_at: usize) {
        self.at = self.at.max(failed_at + 1);
        while self.at < self.tokens.len() && self.tokens[self.at - 1].0 != Token::FullStop && !self.starts_clause() {
            self.at += 1;
        }
    }

    fn sentence(&mut self) -> Result<Node, SyntaxError> {
        let term = self.term(1200, false)?.node;
        if self.peek() != Some(&Token::FullStop) {
            return self.unexpected(None);
        }
        self.at += 1;
        if let Some((":-" | "?-", [directive])) = term.compound() {
            self.declare(directive)?;
        }
        Ok(term)
    }

    /// Applies every `op/3` that `directive` runs or exports.
    fn declare(&mut self, directive: &Node) -> Result<(), SyntaxError> {
        let inner = match directive.compound() {
            Some((",", parts)) => parts,
            Some(("module", [_, exports])) => exports.items().unwrap_or_default(),
            _ => &[],
        };
        inner.iter().try_for_each(|part| self.declare(part))?;
        if let Some(("op", [priority, kind, names])) = directive.compound() {
            for name in names.items().unwrap_or(std::slice::from_ref(names)) {
                let priority = priority.integer().and_then(|n| u16::try_from(n).ok());
                let declaration = priority.zip(kind.atom()).zip(name.atom());
                if !declaration.is_some_and(|((priority, kind), name)| self.operators.declare(priority, kind, name)) {
                    return error(
                        directive.span.clone(),
                        "this is no operator declaration",
                        "write op(700, xfx, name)",
                    );
                }
            }
        }
        Ok(())
    }

    /// Explains why a whole term is followed by something that cannot follow it.
    fn unexpected<T>(&self, open: Option<&Span>) -> Result<T, SyntaxError> {
        let last = self.last_span();
        let (next, span) = self.tokens.get(self.at).map_or((None, last.clone()), |(t, s)| (Some(t), s.clone()));
        let word = &self.text[span.clone()];
        let new_line = self.text.get(last.end..span.start).is_some_and(|gap| gap.contains('\n'));
        let is_infix = self.operators.infix.contains_key(word);
        let clause_ended = next.is_none() || (self.starts_clause() && !is_infix);
        match (next, open) {
            (Some(Token::Invalid { message, help }), _) => error(span, message, *help),
            (_, Some(open))
                if clause_ended || matches!(next, Some(Token::FullStop | Token::Punctuation(')' | ']' | '}'))) =>
            {
                let bracket = &self.text[open.clone()];
                let closing = match bracket {
                    "(" => ')',
                    "[" => ']',
                    _ => '}',
                };
                error(
                    open.clone(),
                    format!("this `{bracket}` is never closed"),
                    format!("add the matching `{closing}`"),
                )
            }
            _ if clause_ended => error(last, "a full stop is missing", "end the clause with `.`"),
            (Some(Token::Punctuation(')' | ']' | '}')), _) => {
                error(span, format!("this `{word}` closes nothing"), "remove it, or add the opening bracket")
            }
            (Some(Token::Punctuation('(')), _) if !new_line && self.touches() => error(
                last,
                "a name before `(` starts with a lower-case letter",
                "only variables start with a capital or `_`",
            ),
            (Some(Token::Punctuation('(')), _) if !new_line => {
                error(span, "there is a space before `(`", "write the name and its `(` together, or add a comma")
            }
            _ if word == "." => error(span, "a full stop needs a space or a new line after it", "add one"),
            _ if word == ":-" => {
                error(span, "a clause has only one `:-`", "end the clause before this one with `.`, not `,`")
            }
            _ if is_infix => error(span, format!("`{word}` needs brackets here"), "put one side in ( )"),
            _ if new_line => {
                error(last, "a comma or a full stop is missing", "add `,` to go on, or `.` to end the clause")
            }
            _ => {
                let help = match word {
                    "<=" => "Prolog writes =<",
                    "=>" => "Prolog writes >=; for a rule `Head => Body`, write `Head :- !, Body`",
                    "!" | "<>" | "/=" => "for `not equal`, Prolog writes \\= or =\\=",
                    "&&" | "and" => "for `and`, Prolog writes a comma",
                    "|" | "or" => "for `or`, Prolog writes ;",
                    _ => "add a comma or an operator before it",
                };
                error(span, format!("`{word}` cannot follow here"), help)
            }
        }
    }

    fn build(&self, kind: Kind, start: usize, priority: u16, height: usize) -> Result<Parsed, SyntaxError> {
        if height > MAX_DEPTH {
            return self.too_deep();
        }
        Ok(Parsed { node: Node { kind, span: start..self.last_span().end }, priority, height })
    }

    fn apply(&self, name: &str, operands: Vec<Parsed>, start: usize, priority: u16) -> Result<Parsed, SyntaxError> {
        if operands.len() > MAX_ARITY {
            return error(self.last_span(), format!("a term has at most {MAX_ARITY} arguments"), "use a list");
        }
        let height = operands.iter().map(|operand| operand.height).max().unwrap_or(0) + 1;
        let operands = operands.into_iter().map(|operand| operand.node).collect();
        self.build(Kind::Compound(name.to_owned(), operands), start, priority, height)
    }

    fn too_deep<T>(&self) -> Result<T, SyntaxError> {
        let message = format!("this term is nested more than {MAX_DEPTH} deep");
        error(self.last_span(), message, "split it over several clauses")
    }

    /// In an `argument`, a comma or a bar ends the term.
    fn term(&mut self, limit: u16, argument: bool) -> Result<Parsed, SyntaxError> {
        if self.nesting >= MAX_DEPTH {
            return self.too_deep();
        }
        self.nesting += 1;
        let result = self.operand(limit, argument).and_then(|left| self.operations(left, limit, argument));
        self.nesting -= 1;
        result
    }

    fn operations(&mut self, mut left: Parsed, limit: u16, argument: bool) -> Result<Parsed, SyntaxError> {
        loop {
            let name = match self.peek() {
                Some(Token::Name(name)) => name,
                Some(Token::Punctuation(',')) if !argument => ",",
                Some(Token::Punctuation('|')) if !argument => ";",
                _ => return Ok(left),
            };
            let start = left.node.span.start;
            let fits =
                |operator: &&super::operators::Operator| operator.priority <= limit && left.priority <= operator.left;
            if let Some(&operator) = self.operators.infix.get(name).filter(fits) {
                self.at += 1;
                let right = self.term(operator.right, argument)?;
                left = self.apply(name, vec![left, right], start, operator.priority)?;
            } else if let Some(&operator) = self.operators.postfix.get(name).filter(fits) {
                self.at += 1;
                left = self.apply(name, vec![left], start, operator.priority)?;
            } else {
                return Ok(left);
            }
        }
    }

    fn operand(&mut self, limit: u16, argument: bool) -> Result<Parsed, SyntaxError> {
        let Some((token, span)) = self.tokens.get(self.at) else {
            return error(
                self.last_span(),
                "the text ends in the middle of a clause",
                "finish it, and end it with `.`",
            );
        };
        self.at += 1;
        let leaf = |kind| self.build(kind, span.start, 0, 1);
        match token {
            Token::Variable(name) => leaf(Kind::Variable(name.clone())),
            Token::Number(digits) => leaf(Kind::Number(digits.clone())),
            Token::Text(text) => leaf(Kind::Text(text.clone())),
            Token::Name(name) | Token::QuotedName(name) if self.touches() && self.eat('(') => {
                let open = self.last_span();
                let arguments = self.sequence()?;
                self.close(')', &open)?;
                self.apply(name, arguments, span.start, 0)
            }
            Token::QuotedName(name) => self.apply(name, vec![], span.start, 0),
            Token::Name(name) => self.after_name(name, span.start, limit, argument),
            Token::Punctuation('(') => {
                let inner = self.term(1200, false)?;
                self.close(')', span)?;
                self.build(inner.node.kind, span.start, 0, inner.height)
            }
            Token::Punctuation('[') => self.list(span),
            Token::Punctuation('{') => {
                let empty = self.peek() == Some(&Token::Punctuation('}'));
                let inner = if empty { vec![] } else { vec![self.term(1200, false)?] };
                self.close('}', span)?;
                if empty && self.touches() && self.eat('(') {
                    let open = self.last_span();
                    let arguments = self.sequence()?;
                    self.close(')', &open)?;
                    return self.apply("{}", arguments, span.start, 0);
                }
                self.apply("{}", inner, span.start, 0)
            }
            Token::Invalid { message, help } => error(span.clone(), message, *help),
            Token::Punctuation(_) | Token::FullStop | Token::Comment => {
                let message = format!("something is missing before `{}`", &self.text[span.clone()]);
                error(span.clone(), message, "look for a comma or an operator too many")
            }
        }
    }

    /// A negative number, a prefix operator with its operand, or a plain atom.
    fn after_name(&mut self, name: &str, start: usize, limit: u16, argument: bool) -> Result<Parsed, SyntaxError> {
        let operand_follows = match self.peek() {
            Some(Token::Number(digits)) if name == "-" && self.touches() => {
                self.at += 1;
                return self.build(Kind::Number(format!("-{digits}")), start, 0, 1);
            }
            Some(Token::Name(next)) => {
                let is_call = matches!(&self.tokens[self.at..], [(_, name), (Token::Punctuation('('), open), ..] if name.end == open.start);
                (is_call && self.operators.prefix.contains_key(name))
                    || !self.operators.infix.contains_key(next)
                    || self.operators.prefix.contains_key(next)
            }
            Some(Token::Punctuation(c)) => "([{".contains(*c),
            Some(Token::FullStop) | None => false,
            Some(_) => true,
        };
        match self.operators.prefix.get(name).copied().filter(|_| operand_follows) {
            Some(operator) => {
                let operand = self.term(operator.right.min(limit), argument)?;
                self.apply(name, vec![operand], start, operator.priority.min(limit))
            }
            None => self.apply(name, vec![], start, 0),
        }
    }

    fn sequence(&mut self) -> Result<Vec<Parsed>, SyntaxError> {
        let mut terms = vec![self.term(1200, true)?];
        while self.eat(',') {
            terms.push(self.term(1200, true)?);
        }
        Ok(terms)
    }

    fn list(&mut self, open: &Span) -> Result<Parsed, SyntaxError> {
        let items = if self.peek() == Some(&Token::Punctuation(']')) { vec![] } else { self.sequence()? };
        if items.len() > MAX_ITEMS {
            return error(
                open.clone(),
                format!("a written list has at most {MAX_ITEMS} items"),
                "split it over several facts",
            );
        }
        let tail = if self.eat('|') { Some(self.term(1200, true)?) } else { None };
        self.close(']', open)?;
        let height = items.iter().chain(&tail).map(|item| item.height).max().unwrap_or(0) + 1;
        let items = items.into_iter().map(|item| item.node).collect();
        self.build(Kind::List(items, tail.map(|tail| Box::new(tail.node))), open.start, 0, height)
    }

    fn close(&mut self, bracket: char, open: &Span) -> Result<(), SyntaxError> {
        if self.eat(bracket) { Ok(()) } else { self.unexpected(Some(open)) }
    }
}
