//! `analyse`.

use anyhow::Result;
use serde::Serialize;

use super::answers::answer_each;
use super::args::PositionArgs;
use crate::eval::chance;
use crate::game::{Cancel, Move, Notation, Outcome, Rating, Side, State, Style, Value};
use crate::players::Cpu;
use crate::rules::BuiltIn;

#[derive(Serialize)]
struct AnalysisJson {
    board: String,
    turn: Side,
    outcome: &'static str,
    best: Option<String>,
    moves: Vec<RatedMove>,
}

#[derive(Serialize)]
struct RatedMove {
    r#move: String,
    value: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    within: bool,
    /// For a move that is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
}

pub fn run(options: &PositionArgs, json: bool, built_in: BuiltIn) -> Result<bool> {
    let answer = |cpu: &Cpu, state: &State| {
        let values = if state.outcome.is_over() {
            vec![]
        } else {
            cpu.ratings(state, options.cpu.search, options.cpu.limits(), &Cancel::default())?
        };
        Ok(if json {
            as_json(state, &values, cpu.rules().notation())
        } else {
            as_text(state, &values, &cpu.rules().layout.style)
        })
    };
    let error_line =
        |why: &str| if json { serde_json::json!({ "error": why }).to_string() } else { format!("error: {why}") };
    answer_each(options, built_in, answer, error_line)
}

fn word(value: Value) -> &'static str {
    match value {
        Value::Win(_) => "win",
        Value::Draw => "draw",
        Value::Loss(_) => "loss",
        Value::Estimate(_) | Value::Unknown => "unknown",
    }
}

fn as_json(state: &State, values: &[(Move, Rating)], notation: &Notation) -> String {
    let outcome = match state.outcome {
        Outcome::Ongoing => "ongoing",
        Outcome::Won(Side::Cross) => "x",
        Outcome::Won(Side::Nought) => "o",
        Outcome::Draw => "draw",
    };
    let moves = values
        .iter()
        .map(|&(rated, Rating { value, is_bound })| RatedMove {
            r#move: notation.spell(rated),
            value: word(value),
            plies: value.plies(),
            within: is_bound,
            chance: chance(value)
                .filter(|_| !value.is_proved())
                .map(|own| (100.0 * f64::from(own)).round().clamp(1.0, 99.0) / 100.0),
        })
        .collect();
    let analysis = AnalysisJson {
        board: notation.board(&state.board),
        turn: state.turn,
        outcome,
        best: values.first().map(|&(best, _)| notation.spell(best)).filter(|_| !state.is_chance()),
        moves,
    };
    serde_json::to_string(&analysis).unwrap_or_default()
}

fn as_text(state: &State, values: &[(Move, Rating)], style: &Style) -> String {
    let heading = |&(_, Rating { value, is_bound }): &(Move, Rating)| match value.plies() {
        Some(plies) => format!("{} {} {plies}", word(value), if is_bound { "within" } else { "in" }),
        None => word(value).into(),
    };
    let groups = values.chunk_by(|a, b| heading(a) == heading(b)).map(|group| {
        let moves = Vec::from_iter(group.iter().map(|&(rated, _)| style.write(state, rated)));
        format!("{}: {}", heading(&group[0]), moves.join(" "))
    });
    let parts: Vec<String> = std::iter::once(super::board_text::status(state)).chain(groups).collect();
    format!("{}  {}", style.notation.board(&state.board), parts.join("; "))
}
