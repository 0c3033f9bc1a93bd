//! What a game file says about itself in plain facts, which are read without running it.

use std::collections::BTreeMap;

use super::contract::Hook;
use super::file::RuleFile;
use super::plain_style::{mark_of, plain_style};
use crate::game::{Board, Cell, Mark, OptionRange, OptionValue, Side, Size, Style};
use crate::syntax::{Kind, Node};

/// One text in several languages.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Translations(Vec<(String, String)>);

impl Translations {
    fn read(file: &RuleFile, hook: Hook) -> Self {
        Self(file.facts(hook).filter_map(|fact| Some((fact[0].text()?.into(), fact[1].text()?.into()))).collect())
    }

    pub fn exactly(&self, language: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == language).map(|(_, text)| text.as_str())
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, text)| text.as_str())
    }

    /// In `language`, or else in the first language given.
    pub fn get(&self, language: &str) -> Option<&str> {
        self.exactly(language).or_else(|| Some(&self.0.first()?.1))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct About {
    pub title: Translations,
    pub rules: Translations,
    pub options: Vec<GameOption>,
    pub sub_boards: Option<Size>,
    /// As far as plain facts tell.
    pub style: Style,
    /// The group of the home screen.
    pub shelf: Option<String>,
    /// By `cross` and `nought` for the sides' names, and by the keys of `game_text/3`.
    names: BTreeMap<String, Translations>,
    texts: BTreeMap<String, Translations>,
    picture: Vec<(Cell, Mark)>,
}

/// An option as far as the head of its clause tells. Prolog enforces the real limits.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct GameOption {
    pub name: String,
    pub default: OptionValue,
    pub range: OptionRange,
}

impl GameOption {
    fn read(head: &[Node]) -> Option<Self> {
        let fraction = |node: &Node| if let Kind::Number(digits) = &node.kind { digits.parse().ok() } else { None };
        let name = |node: &Node| node.atom().map(String::from);
        let (default, range) = match head {
            [_, default, names] => (
                OptionValue::Name(name(default)?),
                OptionRange::Names(names.items()?.iter().map(name).collect::<Option<_>>()?),
            ),
            _ if head.iter().any(|node| fraction(node).is_some() && node.integer().is_none()) => {
                let default: f64 = fraction(&head[1])?;
                let [least, most] = [&head[2], &head[3]].map(|limit| fraction(limit).unwrap_or(default));
                (OptionValue::near(default), OptionRange::Fractions(least.min(default), most.max(default)))
            }
            _ => {
                let default = head[1].integer()?;
                let least = head[2].integer().unwrap_or(1).min(default);
                let most = head[3].integer().unwrap_or(Size::LONGEST_SIDE.into()).max(default);
                (default.into(), OptionRange::Whole(least, most))
            }
        };
        Some(Self { name: name(&head[0])?, default, range })
    }
}

impl About {
    pub fn read(file: &RuleFile) -> Self {
        let lists = file.facts(Hook::Picture).take(1).flatten().zip(Side::BOTH);
        let picture: Vec<(Cell, Mark)> = lists
            .flat_map(|(list, player)| {
                list.items().into_iter().flatten().filter_map(move |item| match item.compound()? {
                    ("=", [cell, piece]) => Some((cell.atom()?.parse().ok()?, mark_of(piece)?)),
                    (cell, _) => Some((cell.parse().ok()?, Mark::Of(player))),
                })
            })
            .collect();
        let options = [Hook::Option, Hook::Choice].into_iter().flat_map(|hook| file.clauses(hook));
        let options = options.filter_map(|clause| GameOption::read(clause.head().arguments())).collect();
        let sub_boards = file.facts(Hook::SubBoards).find_map(size_of);
        Self {
            title: Translations::read(file, Hook::Title),
            rules: Translations::read(file, Hook::RulesText),
            options,
            sub_boards,
            style: plain_style(file, picture.iter().map(|&(_, piece)| piece)),
            shelf: file.facts(Hook::Shelf).find_map(|fact| fact[0].atom()).map(String::from),
            names: keyed(file, Hook::SideName),
            texts: keyed(file, Hook::Text),
            picture,
        }
    }

    /// The game's name for a side, or else X or O.
    pub fn side(&self, side: Side, language: &str) -> String {
        let name = self.names.get(["cross", "nought"][side]).and_then(|names| names.get(language));
        name.map_or_else(|| side.to_string(), String::from)
    }

    /// What a hook answered, or the name of a move or a piece, in the words of `game_text/3` if it has any.
    pub fn say<'a>(&'a self, key: &'a str, language: &str) -> &'a str {
        self.texts.get(key).and_then(|texts| texts.get(language)).unwrap_or(key)
    }

    /// The size that the options `columns` and `rows`, or `side`, give by default.
    pub fn default_size(&self) -> Option<Size> {
        let default = |name| self.options.iter().find(|option| option.name == name)?.default.whole();
        Size::new(default("columns").or(default("side"))?, default("rows").or(default("side"))?).ok()
    }

    pub fn picture(&self, size: Size) -> Board {
        let mut board = Board::empty(size);
        self.picture.iter().for_each(|&(cell, mark)| board.set(cell, mark));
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

fn keyed(file: &RuleFile, hook: Hook) -> BTreeMap<String, Translations> {
    let mut found = BTreeMap::<String, Translations>::new();
    for fact in file.facts(hook) {
        // A compound key is written as the move or the piece that it stands for.
        let part = |node: &Node| node.text().map_or_else(|| file.source.excerpt(&node.span), String::from);
        let name = fact[0].compound().map_or_else(|| part(&fact[0]), |(name, _)| name.into());
        let key = fact[0].arguments().iter().fold(name, |key, argument| format!("{key}:{}", part(argument)));
        found
            .entry(key)
            .or_default()
            .0
            .extend(fact[1].text().zip(fact[2].text()).map(|(code, text)| (code.into(), text.into())));
    }
    found
}
