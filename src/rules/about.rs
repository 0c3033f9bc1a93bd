//! What a game file says about itself in plain facts, which are read without running it.

use super::file::RuleFile;
use super::syntax::Node;
use crate::game::{Board, Cell, Mark, Player, Size};

/// One text in several languages.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Translations(Vec<(String, String)>);

impl Translations {
    fn read(file: &RuleFile, name: &str) -> Self {
        Self(file.facts(name, 2).filter_map(|fact| Some((fact[0].text()?.into(), fact[1].text()?.into()))).collect())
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
    picture: Vec<(Cell, Player)>,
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
        let lists = file.facts("game_picture", 2).take(1).flatten().zip(Player::BOTH);
        let picture = lists
            .flat_map(|(list, player)| {
                list.items().into_iter().flatten().filter_map(move |cell| Some((cell.atom()?.parse().ok()?, player)))
            })
            .collect();
        let options = file
            .clauses("game_option", 4)
            .iter()
            .filter_map(|clause| GameOption::read(clause.head().arguments()))
            .collect();
        let sub_boards = file.facts("sub_boards", 2).find_map(size_of);
        Self {
            title: Translations::read(file, "game_title"),
            rules: Translations::read(file, "game_rules"),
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
    match file.clauses("size", 2) {
        // A `size/2` that could not be read is not a missing one.
        [] if file.findings.is_empty() || !file.source.text.contains("size(") => Size::new(3, 3).ok(),
        [clause] if clause.body().is_none() => size_of(clause.head().arguments()),
        _ => None,
    }
}

fn size_of(sides: &[Node]) -> Option<Size> {
    Size::new(sides[0].integer()?, sides[1].integer()?).ok()
}
