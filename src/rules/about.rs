//! What a game file says about itself in plain facts, which are read without running it.

use super::contract::Hook;
use super::file::RuleFile;
use crate::game::{Board, Cell, Mark, Side, Size};
use crate::syntax::Node;

/// One text in several languages.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Translations(Vec<(String, String)>);

impl Translations {
    fn read(file: &RuleFile, hook: Hook) -> Self {
        Self(file.facts(hook).filter_map(|fact| Some((fact[0].text()?.into(), fact[1].text()?.into()))).collect())
    }

    pub fn exactly(&self, language: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == language).map(|(_, text)| text.as_str())
    }

    /// In `language`, or else in the first language given.
    pub fn get(&self, language: &str) -> Option<&str> {
        self.exactly(language).or_else(|| Some(&self.0.first()?.1))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct About {
    pub title: Translations,
    pub rules: Translations,
    pub options: Vec<GameOption>,
    pub sub_boards: Option<Size>,
    picture: Vec<(Cell, Side)>,
}

/// A `game_option/4` as far as its head tells. Prolog enforces the real limits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameOption {
    pub name: String,
    pub default: i64,
    pub least: i64,
    pub most: i64,
}

impl GameOption {
    fn read(head: &[Node]) -> Option<Self> {
        let default = head[1].integer()?;
        let least = head[2].integer().unwrap_or(1).min(default);
        let most = head[3].integer().unwrap_or(Size::LONGEST_SIDE.into()).max(default);
        Some(Self { name: head[0].atom()?.into(), default, least, most })
    }
}

impl About {
    pub fn read(file: &RuleFile) -> Self {
        let lists = file.facts(Hook::Picture).take(1).flatten().zip(Side::BOTH);
        let picture = lists
            .flat_map(|(list, player)| {
                list.items().into_iter().flatten().filter_map(move |cell| Some((cell.atom()?.parse().ok()?, player)))
            })
            .collect();
        let options = file
            .clauses(Hook::Option)
            .iter()
            .filter_map(|clause| GameOption::read(clause.head().arguments()))
            .collect();
        let sub_boards = file.facts(Hook::SubBoards).find_map(size_of);
        Self {
            title: Translations::read(file, Hook::Title),
            rules: Translations::read(file, Hook::RulesText),
            options,
            sub_boards,
            picture,
        }
    }

    /// The size that the `columns` and `rows` options give by default.
    pub fn default_size(&self) -> Option<Size> {
        let default = |name| self.options.iter().find(|option| option.name == name).map(|option| option.default);
        Size::new(default("columns")?, default("rows")?).ok()
    }

    pub fn picture(&self, size: Size) -> Board {
        let mut board = Board::empty(size);
        for &(cell, player) in &self.picture {
            board.set(cell, Mark::Of(player));
        }
        board
    }
}

/// The board's size, where it is a plain fact or left at the default.
pub fn fixed_size(file: &RuleFile) -> Option<Size> {
    match file.clauses(Hook::Size) {
        // A `size/2` that could not be read is not a missing one.
        [] if file.findings.is_empty() || !file.source.text.contains("size(") => Size::new(3, 3).ok(),
        [clause] if clause.body().is_none() => size_of(clause.head().arguments()),
        _ => None,
    }
}

fn size_of(sides: &[Node]) -> Option<Size> {
    Size::new(sides[0].integer()?, sides[1].integer()?).ok()
}
