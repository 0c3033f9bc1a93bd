//! Piskvork's `.psq` game records.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use super::record::{Record, Seat, Seats};
use crate::engine::Rules;
use crate::game::{Move, Size, swap2};
use crate::rules::Hook;

const HEADER: &str = "Piskvorky";
/// How the names of Gomocup's leagues start, and the games that they play.
const LEAGUES: [(&str, &str); 5] = [
    ("freestyle", "gomoku"),
    ("fastgame", "gomoku"),
    ("standard", "gomoku-exact"),
    ("renju", "renju"),
    ("caro", "caro"),
];

/// The game that a file is read as.
#[derive(Debug, Clone, Copy)]
pub enum Rule<'a> {
    Chosen(&'a str),
    /// That of its league, or else this.
    LeagueOr(&'a str),
}

impl Rule<'_> {
    pub const USUAL: Self = Self::LeagueOr("gomoku");
}

/// From a line such as `2,Caro`.
fn league_game(line: &str) -> Option<&'static str> {
    let (result, league) = line.split_once(',')?;
    let league = result.trim().parse::<i64>().ok().map(|_| league.trim().to_lowercase())?;
    LEAGUES.iter().find(|(name, _)| league.starts_with(name)).map(|&(_, game)| game)
}

/// A game between two engines is opened to be looked at, and not for the CPU to go on with.
fn read_seats(players: &str, second_started: bool) -> Seats {
    let seats = match players.split_once(':').map(|(first, second)| [first, second].map(|level| level.trim() == "0")) {
        Some([true, false]) => Seats::AS_X,
        Some([false, true]) => Seats::AS_O,
        _ => Seats::TWO_PLAYERS,
    };
    if second_started { seats.swapped() } else { seats }
}

/// Several numbers, with no letter among them.
fn looks_like_move(line: &str) -> bool {
    let numbers = line.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.count() > 1 && !line.starts_with('-') && !line.contains(char::is_alphabetic)
}

/// Such a file holds a size and no other option, so it suits a game whose only choice is its size.
pub fn suits(rules: &Rules) -> bool {
    rules.layout.options.keys().filter(|name| *name != swap2::OPTION).eq(["columns", "rows"])
        && rules.features().first_of([Hook::Grid, Hook::Start]).is_none()
}

pub fn is_psq(text: &str) -> bool {
    text.trim_start().get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

pub fn read(text: &str, rule: Rule) -> Result<Record> {
    let game = match rule {
        Rule::Chosen(game) => game,
        Rule::LeagueOr(game) => text.lines().rev().find_map(league_game).unwrap_or(game),
    };
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let mut header = lines.next().and_then(|(line, _)| line.get(HEADER.len()..)).unwrap_or_default().split(',');
    let [size, players, starter] = [(); 3].map(|()| header.next().unwrap_or_default().trim());
    let (size, second_started): (Size, _) = (size.parse().context("line 1")?, starter == "1");
    let options =
        [("columns", size.columns()), ("rows", size.rows())].map(|(name, side)| (name.into(), i64::from(side).into()));
    let mut record =
        Record { second_started, ..Record::new(game.into(), options.into(), read_seats(players, second_started)) };
    // Names and a result code follow the moves.
    let mut end = None;
    let unended = (!text.ends_with('\n')).then(|| text.lines().count());
    let mut has_times = true;
    for (line, number) in lines {
        let fields = line.trim_end_matches(',').split(if line.contains(',') { ',' } else { ' ' });
        let numbers: Option<Vec<i64>> = fields
            .filter(|field| line.contains(',') || !field.is_empty())
            .map(|field| field.trim().parse().ok())
            .collect();
        // What is left of `8,12,0` may look like a move, or like the end of the moves.
        let is_cut = match numbers.as_deref() {
            Some(&[(0..)]) => line.ends_with(',') || unended == Some(number),
            Some(&[(0..), _]) => has_times && unended == Some(number),
            _ => false,
        };
        if is_cut && end.is_none() {
            bail!("line {number}: the file is cut off in the middle of a move; complete or remove `{line:.20}`");
        }
        has_times = numbers.as_ref().is_some_and(|numbers| numbers.len() == 3);
        match (numbers.as_deref(), end) {
            (Some(&[x, y] | &[x, y, _]), None) if (x, y) != (-1, -1) => {
                let cell = size.cell_from_top(x.saturating_sub(1), y.saturating_sub(1));
                record
                    .moves
                    .push(Move::At(cell.with_context(|| format!("line {number}: {x},{y} is off the {size} board"))?));
            }
            (Some(&[_, _, _]), Some(end)) => bail!("line {end} is not a move such as 8,8,0, but more moves follow it"),
            (_, None) if line.starts_with(|c: char| c.is_ascii_digit()) && line.contains([';', '\t']) => {
                bail!("line {number}: the numbers of a move are parted by commas")
            }
            (_, None) if looks_like_move(line) => bail!("line {number}: `{line:.20}` is not a move such as 8,8,0"),
            _ => end = end.or(Some(number)),
        }
    }
    Ok(record)
}

pub fn write(size: Size, record: &Record) -> Result<String> {
    ensure!(record.start.is_none(), "a .psq file cannot hold a position that was set up");
    let seats = if record.second_started { record.seats.swapped() } else { record.seats };
    let [first, second] = [seats.x, seats.o].map(|seat| if seat == Seat::Human { 0 } else { 11 });
    let mut text = format!("{HEADER} {size}, {first}:{second}, {}\r\n", u8::from(record.second_started));
    for &played in &record.moves {
        let cell = match played {
            Move::At(cell) if size.index(cell).is_some() => cell,
            _ => bail!("a .psq file cannot hold the move {played}"),
        };
        write!(text, "{},{},0\r\n", cell.column + 1, size.rows() - cell.row)?;
    }
    Ok(text + "-1\r\n")
}
