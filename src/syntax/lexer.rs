//! Prolog text as tokens. It accepts any text, so the editor can colour a half-typed file.

use std::ops::Range;

pub type Span = Range<usize>;

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Name(String),
    QuotedName(String),
    Variable(String),
    /// In the decimal or radix form that Scryer reads.
    Number(String),
    Text(String),
    /// One of `()[]{},|`.
    Punctuation(char),
    FullStop,
    Comment,
    Invalid {
        message: String,
        help: &'static str,
    },
}

pub fn is_symbol(c: char) -> bool {
    "+-*/\\^<>=~:.?@#&$".contains(c)
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Text pasted from slides and web pages brings no-break and zero-width spaces with it.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

pub fn tokenize(text: &str) -> Vec<(Token, Span)> {
    let mut lexer = Lexer { text, at: 0 };
    let mut tokens = Vec::new();
    loop {
        lexer.take_while(is_space);
        let start = lexer.at;
        let Some(first) = lexer.next() else { return tokens };
        let token = match lexer.token(first, start) {
            // UTF-16 without a BOM shows as zero bytes.
            token if token != Token::Comment && text[start..lexer.at].contains([char::REPLACEMENT_CHARACTER, '\0']) => {
                invalid("a character here is not UTF-8", "save the file as UTF-8")
            }
            token => token,
        };
        tokens.push((token, start..lexer.at));
    }
}

fn invalid(message: impl Into<String>, help: &'static str) -> Token {
    Token::Invalid { message: message.into(), help }
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn next(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn run_from(&mut self, start: usize, keep: impl Fn(char) -> bool) -> String {
        self.take_while(keep);
        self.text[start..self.at].to_owned()
    }

    fn token(&mut self, first: char, start: usize) -> Token {
        match first {
            '%' | '#' if first == '%' || (start == 0 && self.rest().starts_with('!')) => {
                self.take_while(|c| c != '\n');
                Token::Comment
            }
            '/' if self.eat("*") => self.block_comment(),
            '.' if self.rest().chars().next().is_none_or(|c| is_space(c) || c == '%')
                || self.rest().starts_with("/*") =>
            {
                Token::FullStop
            }
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' => Token::Punctuation(first),
            '!' | ';' => Token::Name(first.into()),
            '\'' => self.quoted(first).map_or_else(|error| error, Token::QuotedName),
            '"' => self.quoted(first).map_or_else(|error| error, Token::Text),
            '0'..='9' => self.number(first, start),
            '‘' | '’' | '“' | '”' | '„' | '`' | '´' => {
                invalid(format!("`{first}` is a curly or slanted quote"), "type a straight quote: ' or \"")
            }
            '–' | '—' | '−' => invalid(format!("`{first}` is a typographic dash"), "type a plain hyphen: -"),
            _ if first == '_' || first.is_uppercase() => Token::Variable(self.run_from(start, is_word)),
            _ if first.is_alphabetic() => Token::Name(self.run_from(start, is_word)),
            _ if is_symbol(first) => Token::Name(self.run_from(start, is_symbol)),
            _ => invalid(
                format!("the character `{}` (U+{:04X}) cannot stand here", first.escape_debug(), u32::from(first)),
                "remove it, or put it inside quotes or a comment",
            ),
        }
    }

    fn block_comment(&mut self) -> Token {
        match self.rest().find("*/") {
            Some(end) => {
                self.at += end + 2;
                Token::Comment
            }
            None => {
                self.at = self.text.len();
                invalid("this comment is never closed", "end it with */")
            }
        }
    }

    fn number(&mut self, first: char, start: usize) -> Token {
        if first == '0' {
            if self.eat("'") {
                let character = match self.next() {
                    Some('\\') => self.escape().ok().flatten(),
                    Some('\'') => Some('\'').inspect(|_| _ = self.eat("'")),
                    other => other,
                };
                return character.map_or_else(
                    || invalid("a character is missing after 0'", "write a character code as 0'a"),
                    |c| Token::Number(u32::from(c).to_string()),
                );
            }
            for (prefix, radix) in [("x", 16), ("o", 8), ("b", 2)] {
                let digits = self.rest().strip_prefix(prefix);
                if digits.is_some_and(|digits| digits.starts_with(|c: char| c.is_digit(radix))) {
                    self.at += 1;
                    return Token::Number(self.run_from(start, |c| c.is_digit(radix)));
                }
            }
        }
        self.take_while(|c| c.is_ascii_digit());
        if let Ok(radix @ 2..=36) = self.text[start..self.at].parse::<u32>()
            && self.rest().strip_prefix('\'').is_some_and(|digits| digits.starts_with(|c: char| c.is_digit(radix)))
        {
            self.at += 1;
            return u128::from_str_radix(self.take_while(|c| c.is_digit(radix)), radix).map_or_else(
                |_| invalid("this number is too large", "write it in decimal"),
                |n| Token::Number(n.to_string()),
            );
        }
        while self.digits_after(&["_"]) {}
        let is_float = self.digits_after(&["."]) | self.digits_after(&["e", "e+", "e-", "E", "E+", "E-"]);
        let digits = self.text[start..self.at].replace('_', "");
        match digits.parse::<f64>() {
            _ if !is_float => Token::Number(digits),
            // Scryer wants a decimal point before any exponent.
            Ok(float) if float.is_finite() => Token::Number(format!("{float:.16e}")),
            _ => invalid("this number is too large", "use a smaller one"),
        }
    }

    /// Takes one of `prefixes` and the digits after it, if there are any.
    fn digits_after(&mut self, prefixes: &[&str]) -> bool {
        let rest = self.rest();
        let starts_digits = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
        let found = prefixes.iter().find(|prefix| rest.strip_prefix(**prefix).is_some_and(starts_digits));
        if let Some(prefix) = found {
            self.at += prefix.len();
            self.take_while(|c| c.is_ascii_digit());
        }
        found.is_some()
    }

    /// Stops at the end of the line, so that one missing quote spoils one line only.
    fn quoted(&mut self, quote: char) -> Result<String, Token> {
        let mut content = String::new();
        let mut bad_escape = None;
        loop {
            match self.rest().chars().next() {
                None | Some('\n') => {
                    let help = "close it on the same line; inside quotes, write a quote twice";
                    return Err(invalid(format!("this {quote} is never closed"), help));
                }
                Some(c) => self.at += c.len_utf8(),
            }
            match self.text[..self.at].chars().next_back() {
                Some('\\') => match self.escape() {
                    Ok(c) => content.extend(c),
                    Err(error) => bad_escape = Some(error),
                },
                Some(c) if c == quote && !self.eat(quote.encode_utf8(&mut [0; 4])) => {
                    return bad_escape.map_or(Ok(content), Err);
                }
                c => content.extend(c),
            }
        }
    }

    /// What follows a backslash. `None` is a line that goes on below.
    fn escape(&mut self) -> Result<Option<char>, Token> {
        let unknown = || invalid("this text holds an unknown escape", "write a backslash as \\\\");
        let code = |digits: &str, radix| {
            u32::from_str_radix(digits, radix).ok().and_then(char::from_u32).map(Some).ok_or_else(unknown)
        };
        let start = self.at;
        let c = self.next().ok_or_else(unknown)?;
        match c {
            '\n' => Ok(None),
            'c' => Ok(None).inspect(|_| _ = self.take_while(is_space)),
            '\\' | '\'' | '"' | '`' => Ok(Some(c)),
            'x' => code(self.take_while(|c| c.is_ascii_hexdigit()), 16).inspect(|_| _ = self.eat("\\")),
            '0'..='7' => code(&self.run_from(start, |c| c.is_digit(8)), 8).inspect(|_| _ = self.eat("\\")),
            'u' => code(self.rest().get(..4).unwrap_or(""), 16).inspect(|_| self.at += 4),
            _ => {
                let place = "abefnrstv".find(c).ok_or_else(unknown)?;
                Ok("\x07\x08\x1b\x0c\n\r \t\x0b".chars().nth(place))
            }
        }
    }
}
