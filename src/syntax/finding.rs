//! Something to tell the author of a rule file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::lexer::Span;
use super::source::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Severity {
    /// The file is not put in force.
    Error,
    Warning,
    /// Nothing is wrong, but an extra is missing.
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Location {
    /// Bytes of the whole text.
    pub span: Span,
    /// From 1.
    pub line: usize,
    excerpt: String,
    /// Bytes of the excerpt.
    marked: Span,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Finding {
    pub severity: Severity,
    pub file: String,
    pub place: Option<Box<Location>>,
    pub message: String,
    pub help: Option<String>,
}

impl Finding {
    pub fn error(file: String, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, file, place: None, message: message.into(), help: None }
    }

    pub fn new(severity: Severity, source: &Source, span: Option<Span>, message: impl Into<String>) -> Self {
        let place = span.map(|span| Box::new(Location::new(source, span)));
        Self { severity, place, ..Self::error(source.label(), message) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// With the source line, a caret and colours, in the manner of rustc.
    pub fn render(&self) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let file = printable(&self.file);
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        group = match &self.place {
            Some(place) => group.element(
                Snippet::source(&place.excerpt)
                    .line_start(place.line)
                    .path(&file)
                    .annotation(AnnotationKind::Primary.span(place.marked.clone())),
            ),
            None => group.element(Origin::path(&file)),
        };
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(printable(help))));
        Renderer::styled().render(&[group])
    }
}

impl Location {
    fn new(source: &Source, span: Span) -> Self {
        // A generated file can be one line of a megabyte.
        const CONTEXT: usize = 200;
        let text = &source.text;
        let (line, line_start) = source.line_at(span.start);
        let start = text.floor_char_boundary(line_start.max(span.start.saturating_sub(CONTEXT)));
        let window = &text[start..text.floor_char_boundary(span.start + CONTEXT)];
        // Replaced byte for byte, so that the marks stay in place.
        let blank = |c: char| if c.is_control() && c != '\t' { "?".repeat(c.len_utf8()) } else { c.into() };
        let excerpt: String = window.lines().next().unwrap_or("").chars().map(blank).collect();
        let marked = (span.start - start).min(excerpt.len())..(span.end - start).min(excerpt.len());
        Self { span, line, excerpt, marked }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(place) = &self.place {
            write!(f, ":{}", place.line)?;
        }
        write!(f, ": {}", self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// `text` with whatever would steer a terminal spelt out. Line breaks and tabs stay.
pub fn printable(text: impl fmt::Display) -> String {
    let steers = |c: char| {
        (c.is_control() && !"\n\t".contains(c)) || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.to_string().chars().fold(String::new(), |mut shown, c| {
        if steers(c) {
            shown.extend(c.escape_unicode())
        } else {
            shown.push(c)
        }
        shown
    })
}
