//! Portable Game Notation, and its kin for draughts (PDN) and Othello: tags in square brackets, and then moves.

use anyhow::{Context, Result, bail, ensure};

use super::guess::{CHESS, DRAUGHTS, REVERSI, other_game};
use super::import::{Import, Listed};
use crate::game::{Cause, MoveText, Options, Ruling, Transcript, read_result};
use crate::storage::psq::Rule;

/// PDN's number for English draughts.
const ENGLISH: &str = "21";

#[derive(Default)]
struct Game<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: String,
}

/// The name and the value of the tag that the text begins with, and the rest.
fn tag(text: &str) -> Option<((&str, &str), &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let closes = |&(at, _): &(usize, &str)| rest[at + 1..].trim_start().starts_with(']');
    let (value, rest) = rest.split_at(rest.match_indices('"').find(closes)?.0);
    let is_name =
        !name.trim().is_empty() && name.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    is_name.then_some(((name.trim(), value), rest.split_once(']')?.1.trim_start()))
}

pub fn is_pgn(text: &str) -> bool {
    !text.trim_start().starts_with('(') && text.lines().any(|line| tag(line.trim_start()).is_some())
}

pub fn read(text: &str, rule: Rule) -> Result<Vec<Listed>> {
    let (mut games, mut is_in_comment) = (Vec::<Game>::new(), false);
    for (line, number) in text.lines().zip(1..) {
        let mut line = line.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let is_next_game = tag(line).is_some_and(|((name, _), _)| name == "Event");
        ensure!(
            !(is_in_comment && is_next_game),
            "line {number}: a comment in curly brackets is not closed before this game"
        );
        while !is_in_comment && line.starts_with('[') {
            let (found, rest) =
                tag(line).with_context(|| format!("line {number}: a tag is written as [Name \"value\"]"))?;
            if games.last().is_none_or(|game| !game.moves.trim().is_empty()) {
                games.push(Game::default());
            }
            games.last_mut().into_iter().for_each(|game| game.tags.push(found));
            line = rest;
        }
        for letter in line.chars() {
            match letter {
                ';' | '%' if !is_in_comment => break,
                '{' | '}' => is_in_comment = letter == '{',
                _ => {}
            }
        }
        // Words before the first tag belong to no game.
        games.last_mut().into_iter().for_each(|game| game.moves.extend([line, "\n"]));
    }
    Ok(games.iter().map(|game| game.listed(rule)).collect())
}

fn is_pawns_only(text: &str) -> bool {
    let words = MoveText::read(text, true).map(|read| read.words).unwrap_or_default();
    words.len() < 10 && matches!(words.first(), Some(&("c4" | "d3")))
}

impl Game<'_> {
    fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(own, value)| own.eq_ignore_ascii_case(name) && !value.is_empty())
            .map(|&(_, value)| value)
    }

    fn listed(&self, rule: Rule) -> Listed {
        let import = self.import(rule);
        let is_chess = import.as_ref().is_ok_and(|import| import.saved.record.game == CHESS);
        let players = if is_chess { ["White", "Black"] } else { ["Black", "White"] };
        Listed::new(players.map(|name| self.tag(name)), ["Event", "Date", "Result"].map(|name| self.tag(name)), import)
    }

    fn import(&self, rule: Rule) -> Result<Import> {
        let position = self.tag("FEN").unwrap_or_default();
        let text = format!("{position} \n{}", self.moves);
        let game = if let Rule::Chosen(game) = rule { game } else { self.game(&text)? };
        let cause = match self.tag("Termination").map(str::to_lowercase) {
            Some(words) if words.contains("resign") => Cause::Resignation,
            Some(words) if words.contains("time") => Cause::Time,
            _ => Cause::Unstated,
        };
        let ruling = self.tag("Result").and_then(|word| read_result(word, false)).map(|own| Ruling { cause, ..own });
        Ok(Import::of(game, Options::new(), Transcript { ruling, ..Transcript::typed(&text) }))
    }

    fn game(&self, text: &str) -> Result<&'static str> {
        if let Some(kind) = self.tag("GameType").and_then(|kind| kind.split(',').next()) {
            ensure!(
                kind.trim() == ENGLISH,
                "its GameType is {kind:.10}, and only English draughts, {ENGLISH}, comes with the app"
            );
            return Ok(DRAUGHTS);
        }
        Ok(match self.tag("Variant").map(str::to_lowercase).as_deref() {
            // A few moves of pawns can look like Othello.
            None if self.tag("ECO").or(self.tag("WhiteElo")).is_some() || is_pawns_only(text) => CHESS,
            None => other_game(text, None).unwrap_or(CHESS),
            Some("standard" | "chess" | "normal" | "from position") => CHESS,
            Some("othello" | "reversi") => REVERSI,
            Some(variant) => bail!("it is a game of {variant:.30}, which does not come with the app"),
        })
    }
}
