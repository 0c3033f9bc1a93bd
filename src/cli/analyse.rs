//! `analyse`.

use anyhow::Result;
use serde::Serialize;

use super::answers::answer_each;
use super::args::PositionArgs;
use crate::game::{Cancel, Move, Outcome, Side, State, Value};
use crate::players::Cpu;
use crate::rules::BuiltIn;

#[derive(Serialize)]
struct Analysis {
    board: String,
    turn: Side,
    outcome: &'static str,
    best: Option<Move>,
    moves: Vec<RatedMove>,
}

#[derive(Serialize)]
struct RatedMove {
    r#move: Move,
    value: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
}

pub fn run(options: &PositionArgs, json: bool, built_in: BuiltIn) -> Result<bool> {
    let answer = |cpu: &Cpu, state: &State| {
        let values = if state.outcome.is_over() {
            vec![]
        } else {
            cpu.move_values(state, options.cpu.search, options.cpu.limits(), &Cancel::default())?.0
        };
        Ok(if json { as_json(state, &values) } else { as_text(state, &values) })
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

fn as_json(state: &State, values: &[(Move, Value)]) -> String {
    let outcome = match state.outcome {
        Outcome::Ongoing => "ongoing",
        Outcome::Won(Side::Cross) => "x",
        Outcome::Won(Side::Nought) => "o",
        Outcome::Draw => "draw",
    };
    let moves = values
        .iter()
        .map(|&(rated, value)| RatedMove { r#move: rated, value: word(value), plies: value.plies() })
        .collect();
    let analysis = Analysis {
        board: state.board.to_string(),
        turn: state.turn,
        outcome,
        best: values.first().map(|&(best, _)| best),
        moves,
    };
    serde_json::to_string(&analysis).unwrap_or_default()
}

fn as_text(state: &State, values: &[(Move, Value)]) -> String {
    let groups = values.chunk_by(|(_, a), (_, b)| (word(*a), a.plies()) == (word(*b), b.plies())).map(|group| {
        let moves: Vec<Move> = group.iter().map(|&(rated, _)| rated).collect();
        let plies = group[0].1.plies().map(|plies| format!(" in {plies}")).unwrap_or_default();
        format!("{}{plies}: {}", word(group[0].1), Move::format_list(&moves))
    });
    let parts: Vec<String> = std::iter::once(super::board_text::status(state)).chain(groups).collect();
    format!("{}  {}", state.board, parts.join("; "))
}
