//! The Smart Game Format, for Go, hex, reversi and games of five in a row.

use std::fmt::{Display, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sgf_parse::{GameTree, SgfNode, SgfParseError, SgfProp};

use super::guess::REVERSI;
use super::import::{Import, Listed, RENJU};
use crate::game::{
    Board, Cause, Cell, Layout, Mark, Move, Options, Outcome, Ruling, Setup, Side, Size, Transcript, Written,
};
use crate::storage::Record;
use crate::storage::psq::Rule;

/// The parser keeps each node inside the one before it, and a longer line would overflow the stack.
const LONGEST_LINE: usize = 2000;
/// By the word for them in `RU`, which is looked for in this order.
const FIVE_IN_A_ROW: [(&str, &str); 8] = [
    ("caro-exact", "caro-exact"),
    ("caro", "caro"),
    ("gomoku-exact", "gomoku-exact"),
    ("standard", "gomoku-exact"),
    ("renju", RENJU),
    ("rif", RENJU),
    ("gomoku", "gomoku"),
    ("free", "gomoku"),
];

/// With its number in `GM`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Go = 1,
    Reversi = 2,
    FiveInARow = 4,
    Hex = 11,
}

impl Kind {
    fn of(game: &str) -> Option<Self> {
        match game {
            "go" => Some(Self::Go),
            "hex" => Some(Self::Hex),
            REVERSI => Some(Self::Reversi),
            _ => FIVE_IN_A_ROW.iter().any(|&(_, own)| own == game).then_some(Self::FiveInARow),
        }
    }

    fn usual_side(self) -> &'static str {
        match self {
            Self::Go => "19",
            Self::Reversi => "8",
            Self::FiveInARow => "15",
            Self::Hex => "11",
        }
    }

    /// A point's second letter counts from the top, where these games have row 1.
    fn row(self, size: Size, down: u8) -> Option<u8> {
        if matches!(self, Self::Hex | Self::Reversi) { Some(down) } else { (size.rows() - 1).checked_sub(down) }
    }

    fn cell(self, size: Size, point: &str) -> Result<Cell> {
        let cell = match *point.as_bytes() {
            [column @ b'a'..=b'z', down @ b'a'..=b'z'] => {
                self.row(size, down - b'a').map(|row| Cell { column: column - b'a', row })
            }
            _ => point.parse().ok().filter(|_| self != Self::Go),
        };
        cell.filter(|&cell| size.index(cell).is_some())
            .with_context(|| format!("`{point:.20}` is no point of a {size} board"))
    }

    fn point(self, size: Size, cell: Cell) -> String {
        let letters = [cell.column, self.row(size, cell.row).unwrap_or_default()].map(|place| char::from(b'a' + place));
        if self == Self::Hex { cell.to_string() } else { String::from_iter(letters) }
    }
}

/// Where the first game begins. Servers put words of their own before it.
fn beginning(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|at| text[at + 1..].trim_start().starts_with(';'))
}

pub fn is_sgf(text: &str) -> bool {
    beginning(text).is_some_and(|at| text[at..].contains('['))
}

/// The encoding that it says it is in.
pub fn charset(text: &str) -> Option<&str> {
    Some(text[beginning(text)?..].split_once("CA[")?.1.split_once(']')?.0)
}

pub fn can_hold(game: &str) -> bool {
    Kind::of(game).is_some()
}

/// Refuses what the parser would choke on, or would take for a variation.
fn check_shape(text: &str) -> Result<()> {
    let (mut forks, mut length, mut is_in_value, mut has_forked, mut letters) = (vec![], 0, false, false, text.chars());
    while let Some(letter) = letters.next() {
        match (letter, is_in_value) {
            ('\\', true) => _ = letters.next(),
            ('[', false) | (']', true) => is_in_value ^= true,
            ('(', false) => {
                forks.push(length);
                has_forked = false;
            }
            (')', false) => (length, has_forked) = (forks.pop().unwrap_or(0), true),
            (';', false) if has_forked => bail!("it goes on after a closing bracket, where only a variation may"),
            (';', false) => length += 1,
            _ => {}
        }
        ensure!(length <= LONGEST_LINE, "a line of play has more than the limit of {LONGEST_LINE} nodes");
    }
    // In some encodings, a letter's second byte is a backslash, which would hide the bracket.
    ensure!(!text.contains("\u{fffd}\\]"), "it is not UTF-8, and does not name its encoding with CA");
    Ok(())
}

pub fn read(text: &str, rule: Rule) -> Result<Vec<Listed>> {
    let text = &text[beginning(text).unwrap_or(0)..];
    check_shape(text)?;
    let trees = sgf_parse::parse(text).map_err(|error| match error {
        SgfParseError::UnexpectedEndOfData | SgfParseError::LexerError(_) => {
            anyhow!("it is cut off or damaged: {error}")
        }
        _ => anyhow!("it is not sound SGF: {error}"),
    })?;
    let line = |tree: &GameTree| match tree {
        GameTree::GoGame(root) => MainLine::of(root),
        GameTree::Unknown(root) => MainLine::of(root),
    };
    let listed = |line: MainLine| {
        Listed::new(
            ["PB", "PW"].map(|name| line.value(name)),
            ["EV", "DT", "RE"].map(|name| line.value(name)),
            line.import(rule),
        )
    };
    Ok(trees.iter().map(line).map(listed).collect())
}

struct MainLine {
    /// Of all its nodes in order, with one entry for each value.
    properties: Vec<(String, String)>,
    has_variations: bool,
}

impl MainLine {
    fn of<P: SgfProp + Display>(root: &SgfNode<P>) -> Self {
        let values = |property: &P| {
            let (name, written) = (property.identifier(), property.to_string());
            let values = written[name.len()..].trim_matches(['[', ']']).split("][");
            Vec::from_iter(values.map(|value| (name.clone(), value.trim().replace('\\', ""))))
        };
        Self {
            properties: root.main_variation().flat_map(SgfNode::properties).flat_map(values).collect(),
            has_variations: root.main_variation().any(|node| node.children().count() > 1),
        }
    }

    fn value(&self, wanted: &str) -> Option<&str> {
        self.properties
            .iter()
            .find(|(name, value)| name == wanted && !value.is_empty())
            .map(|(_, value)| value.as_str())
    }

    fn kind(&self, rule: Rule) -> Result<Kind> {
        // Little Golem writes no GM, and has White begin in hex.
        let event = self.value("EV").and_then(|event| Kind::of(event.split_once('.')?.0));
        let first = self.properties.iter().find(|(name, _)| ["B", "W", "AB", "KM", "HA"].contains(&name.as_str()));
        let event = event.or(first.filter(|(name, _)| name == "W").map(|_| Kind::Hex));
        let chosen = if let Rule::Chosen(game) = rule { Kind::of(game) } else { None };
        let Some(number) = self.value("GM") else { return Ok(event.or(chosen).unwrap_or(Kind::Go)) };
        let mut kinds = [Kind::Go, Kind::Reversi, Kind::FiveInARow, Kind::Hex].into_iter();
        kinds
            .find(|&kind| number.parse() == Ok(kind as u8))
            .with_context(|| format!("GM[{number:.10}] is not Go (1), reversi (2), gomoku or renju (4) or hex (11)"))
    }

    fn game<'a>(&self, kind: Kind, size: Size, rule: Rule<'a>) -> &'a str {
        let rules = self.value("RU").unwrap_or_default().to_lowercase();
        match (kind, rule) {
            (_, Rule::Chosen(game)) => game,
            (Kind::Go, _) => "go",
            (Kind::Hex, _) => "hex",
            (Kind::Reversi, _) => REVERSI,
            _ if let Some(&(_, game)) = FIVE_IN_A_ROW.iter().find(|(word, _)| rules.contains(word)) => game,
            _ if size.to_string() == "15x15" => RENJU,
            _ => "gomoku",
        }
    }

    fn import(&self, rule: Rule) -> Result<Import> {
        let kind = self.kind(rule)?;
        let size: Size = self.value("SZ").unwrap_or(kind.usual_side()).replace(':', "x").parse().context("SZ")?;
        let [columns, rows] = [size.columns(), size.rows()].map(|side| i64::from(side).into());
        let options = match kind {
            Kind::Go => {
                let komi = self.value("KM").unwrap_or("0").replace(',', ".").parse().context("KM")?;
                Options::from([("side".into(), columns), ("komi".into(), komi)])
            }
            Kind::Reversi => Options::new(),
            _ => Options::from([("columns".into(), columns), ("rows".into(), rows)]),
        };
        let (mut board, mut turns) = (Board::empty(size), vec![]);
        for (name, value) in &self.properties {
            let mark = match name.as_str() {
                "B" | "W" => {
                    turns.push((if name == "B" { Side::Cross } else { Side::Nought }, value.as_str()));
                    continue;
                }
                "AB" => Mark::Of(Side::Cross),
                "AW" => Mark::Of(Side::Nought),
                "AE" => Mark::Empty,
                "" => bail!("the property with `{value:.20}` has no name in capitals"),
                _ => continue,
            };
            ensure!(turns.is_empty(), "after move {}, {name} changes the board without a move", turns.len());
            let (first, last) = value.split_once(':').unwrap_or((value, value));
            let (first, last) = (kind.cell(size, first)?, kind.cell(size, last)?);
            let spans = |ends: [u8; 2], own: u8| (ends[0].min(ends[1])..=ends[0].max(ends[1])).contains(&own);
            let is_within =
                |cell: &Cell| spans([first.column, last.column], cell.column) && spans([first.row, last.row], cell.row);
            size.cells().filter(is_within).for_each(|cell| board.set(cell, mark));
        }
        // Some servers give the stones of a handicap as moves.
        let blacks = turns.iter().take_while(|turn| turn.0 == Side::Cross).count();
        let handicap = self.value("HA").and_then(|stones| stones.parse::<usize>().ok()).filter(|&stones| stones > 1);
        if handicap == Some(blacks) && board.pieces().next().is_none() {
            turns
                .drain(..blacks)
                .try_for_each(|(side, point)| kind.cell(size, point).map(|cell| board.set(cell, Mark::Of(side))))?;
        }
        let is_set_up = board.pieces().next().is_some();
        if kind == Kind::Hex
            && !is_set_up
            && self.value("GM").is_none()
            && turns.first().is_some_and(|turn| turn.0 == Side::Nought)
        {
            turns.iter_mut().for_each(|(side, _)| *side = side.other());
        }
        ensure!(is_set_up || handicap.is_none(), "HA gives it a handicap, but it does not say where the stones are");
        let is_whites = self.value("PL").map_or(handicap.is_some(), |side| side.eq_ignore_ascii_case("W"));
        let turn = turns.first().map_or(Side::BOTH[usize::from(is_whites)], |&(side, _)| side);
        let start = (is_set_up || (turn == Side::Nought && kind != Kind::Reversi)).then(|| Setup {
            board: board.to_string(),
            turn,
            state: None,
        });
        let transcript = Transcript {
            start,
            moves: moves(kind, size, &turns)?,
            ruling: self.value("RE").and_then(ruling),
            size: Some(size),
            has_variations: self.has_variations,
            ..Transcript::default()
        };
        Ok(Import::of(self.game(kind, size, rule), options, transcript))
    }
}

fn moves(kind: Kind, size: Size, turns: &[(Side, &str)]) -> Result<Vec<Written>> {
    let mut moves = vec![];
    for (place, &(side, value)) in turns.iter().enumerate() {
        let moves_again = turns.get(place + 1).is_some_and(|next| next.0 == side);
        let played = match value.to_lowercase().as_str() {
            // The players change colours, and the board stays.
            "swap-sides" => continue,
            "swap" | "swap-pieces" if moves_again => continue,
            "swap" | "swap-pieces" => "swap".parse()?,
            "resign" | "forfeit" => "resign".parse()?,
            "" | "pass" => "pass".parse()?,
            "tt" if size.columns() <= 19 => "pass".parse()?,
            point => Move::At(kind.cell(size, point).with_context(|| format!("move {}", place + 1))?),
        };
        moves.push(Written::Loose(played, Some(side)));
    }
    Ok(moves)
}

/// As in `B+3.5`, `W+Resign` or `0`.
fn ruling(result: &str) -> Option<Ruling> {
    let result = result.to_uppercase();
    let (winner, how) = result.split_once('+').unwrap_or((&result, ""));
    let cause = match how.chars().next() {
        Some('R') => Cause::Resignation,
        Some('T') => Cause::Time,
        _ => Cause::Unstated,
    };
    match winner {
        "B" => Some(Ruling { winner: Some(Side::Cross), cause }),
        "W" => Some(Ruling { winner: Some(Side::Nought), cause }),
        "0" | "DRAW" | "JIGO" => Some(Ruling { winner: None, cause }),
        _ => None,
    }
}

pub fn write(layout: &Layout, record: &Record) -> Result<String> {
    let kind = Kind::of(&record.game)
        .context("SGF holds only go, hex, reversi, renju, gomoku and caro; save this game as .json")?;
    let (size, colours) = (layout.size, ["B", "W"]);
    let sides =
        if size.columns() == size.rows() { size.rows().to_string() } else { size.to_string().replace('x', ":") };
    let mut text = format!("(;FF[4]GM[{}]AP[tictaclog:{}]SZ[{sides}]", kind as u8, env!("CARGO_PKG_VERSION"));
    match (kind, layout.options.get("komi")) {
        (Kind::Go, Some(komi)) => write!(text, "KM[{komi}]RU[Chinese]")?,
        (Kind::FiveInARow, _) => write!(text, "RU[{}]", record.game)?,
        _ => {}
    }
    let how = match record.ruling.map(|ruling| ruling.cause) {
        Some(Cause::Resignation) => "R",
        Some(Cause::Time) => "T",
        Some(Cause::Foul) => "F",
        _ => "",
    };
    match record.ruling.map(Ruling::outcome).or(record.result.map(Into::into)) {
        Some(Outcome::Won(winner)) => write!(text, "RE[{}+{how}]", colours[winner])?,
        Some(Outcome::Draw) => text += "RE[0]",
        _ => {}
    }
    let mut turn = Side::Cross;
    if let Some(setup) = &record.start {
        let board = Board::parse(size, &setup.board)?;
        for side in Side::BOTH {
            let points =
                Vec::from_iter(board.taken().filter(|own| own.1 == side).map(|(cell, _)| kind.point(size, cell)));
            text.extend((!points.is_empty()).then(|| format!("A{}[{}]", colours[side], points.join("]["))));
        }
        turn = setup.turn;
        write!(text, "PL[{}]", colours[turn])?;
    }
    for &played in &record.moves {
        let point = match played {
            Move::At(cell) => kind.point(size, cell),
            _ if played.is_named("pass") => String::new(),
            _ if played.is_named("swap") => "swap-pieces".into(),
            _ => bail!("SGF cannot hold the move {played}"),
        };
        write!(text, "\n;{}[{point}]", colours[turn])?;
        turn = turn.other();
    }
    Ok(text + ")\n")
}
