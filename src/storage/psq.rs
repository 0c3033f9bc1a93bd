//! Piskvork's `.psq` game records.

use std::fmt::Write;

use anyhow::{Context, Result, bail};

use super::record::{Record, Seats};
use crate::game::{Move, Size};

const HEADER: &str = "Piskvorky";

pub fn is_psq(text: &str) -> bool {
    text.trim_start().get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

pub fn read(text: &str, game: &str) -> Result<Record> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let header = lines.next().and_then(|(line, _)| line.get(HEADER.len()..)?.split(',').next());
    let size: Size = header.unwrap_or_default().trim().parse().context("line 1")?;
    let options = [("columns", size.columns()), ("rows", size.rows())].map(|(name, side)| (name.into(), side.into()));
    let mut record = Record::new(game.into(), options.into(), Seats::TWO_PLAYERS);
    // Names and a result code follow the moves.
    let mut end = None;
    let unended = (!text.ends_with('\n')).then(|| text.lines().count());
    let mut has_times = true;
    for (line, number) in lines {
        let numbers: Option<Vec<i64>> =
            line.trim_end_matches(',').split(',').map(|field| field.trim().parse().ok()).collect();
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
            _ => end = end.or(Some(number)),
        }
    }
    Ok(record)
}

pub fn write(size: Size, moves: &[Move]) -> Result<String> {
    let mut text = format!("{HEADER} {size}, 11:11, 0\r\n");
    for &played in moves {
        let cell = match played {
            Move::At(cell) if size.index(cell).is_some() => cell,
            _ => bail!("a .psq file cannot hold the move {played}"),
        };
        write!(text, "{},{},0\r\n", cell.column + 1, size.rows() - cell.row)?;
    }
    Ok(text + "-1\r\n")
}
