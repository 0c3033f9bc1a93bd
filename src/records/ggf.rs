//! The Generic Game Format, in which GGS and NBoard keep games of Othello.

use anyhow::{Result, anyhow, ensure};

use super::guess::REVERSI;
use super::import::{Import, Listed};
use crate::game::{Cause, Options, Ruling, Transcript};
use crate::storage::psq::Rule;

pub fn is_ggf(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["gm[othello]", "gm[reversi]"].iter().any(|name| text.contains(name))
}

pub fn read(text: &str, rule: Rule) -> Vec<Listed> {
    let game = if let Rule::Chosen(game) = rule { game } else { REVERSI };
    let listed = |text: &str| {
        let properties = Vec::from_iter(
            text.split(']').filter_map(|part| part.split_once('[')).map(|(name, value)| (name.trim(), value)),
        );
        let value = |wanted| properties.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value);
        let import = || -> Result<Import> {
            ensure!(text.contains(";)"), "the game is cut off before its `;)`");
            let stray = properties
                .iter()
                .find(|(name, _)| !name.chars().all(|letter| letter.is_ascii_uppercase() || letter.is_ascii_digit()));
            stray.map_or(Ok(()), |(name, _)| Err(anyhow!("`{name:.20}` is not the name of a property")))?;
            let kind = value("TY").unwrap_or_default();
            ensure!(!kind.contains('a'), "it is a game of anti-Othello, in which the fewest discs win");
            let (side, board) =
                value("BO").and_then(|board| board.trim().split_once(char::is_whitespace)).unwrap_or(("8", ""));
            ensure!(side == "8", "its board has {side:.10} cells a side, and reversi has 8");
            // An evaluation and a time may follow each move.
            let moves = properties
                .iter()
                .filter(|(name, _)| ["B", "W"].contains(name))
                .filter_map(|(_, own)| own.split('/').next());
            let text = Vec::from_iter([board].into_iter().chain(moves)).join(" ");
            Ok(Import::of(
                game,
                Options::new(),
                Transcript { ruling: value("RE").and_then(ruling), ..Transcript::typed(&text) },
            ))
        };
        Listed::new(["PB", "PW"].map(value), ["PC", "DT", "RE"].map(value), import())
    };
    text.split("(;").skip(1).map(listed).collect()
}

/// Black's lead, as in `-40.00:r`.
fn ruling(result: &str) -> Option<Ruling> {
    let (lead, cause) = result.split_once(':').unwrap_or((result, ""));
    let cause = match cause {
        "r" => Cause::Resignation,
        "t" => Cause::Time,
        _ => Cause::Unstated,
    };
    Some(Ruling { cause, ..Ruling::by_points(lead.parse().ok()?, 0.0) })
}
