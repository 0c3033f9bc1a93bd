//! The text of one rule file, and where it came from.

use std::path::PathBuf;

use super::lexer::{Span, Token, tokenize};

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Source {
    /// The place under a rules folder, such as `games/caro.pl`.
    pub name: String,
    /// `None` for a copy embedded in the executable.
    pub path: Option<PathBuf>,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: &str, path: Option<PathBuf>, text: String) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name: name.to_owned(), path, text, line_starts }
    }

    /// The file's name without its folder.
    pub fn short_label(&self) -> String {
        self.label().rsplit(std::path::is_separator).next().unwrap_or_default().into()
    }

    /// The file as messages name it.
    pub fn label(&self) -> String {
        self.path.as_ref().map_or_else(|| format!("<built-in>/{}", self.name), |path| path.display().to_string())
    }

    /// Changes when the code does, but not with comments or layout. Saved games keep it, so it
    /// is FNV-1a, which is the same in every release.
    pub fn fingerprint(&self) -> String {
        let code = tokenize(&self.text).into_iter().filter(|(token, _)| *token != Token::Comment);
        let bytes = code.flat_map(|(_, span)| self.text[span].bytes().chain([b' ']));
        format!(
            "{:016x}",
            bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        )
    }

    /// The text at `span`, on one short line.
    pub fn excerpt(&self, span: &Span) -> String {
        let words = self.text[span.clone()].split_whitespace().flat_map(|word| [" ", word]).skip(1);
        let mut letters = words.flat_map(str::chars);
        letters.by_ref().take(60).collect::<String>() + if letters.next().is_some() { "..." } else { "" }
    }

    /// The number, from 1, and the first byte of the line that holds `offset`.
    pub fn line_at(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line, self.line_starts[line - 1])
    }
}
