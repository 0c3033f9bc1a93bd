//! The Go Text Protocol (GTP): its words, and a program that speaks it as an opponent.

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::engine;
use crate::game::{Cancel, Layout, Move, Notation, NotationError, Side, State};
use crate::platform::Instant;
use crate::platform::process::Process;
use crate::players::player::{Decision, Player};

/// An engine keeps its own time. One that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);
const SWAP: &str = "swap-pieces";

pub fn vertex(notation: &Notation, played: Move) -> String {
    match played {
        _ if played.is_named("swap") => SWAP.into(),
        Move::At(cell) if !notation.is_top_down => notation.cell(cell).to_uppercase(),
        _ => notation.spell(played),
    }
}

pub fn read_vertex(notation: &Notation, text: &str) -> Result<Move, NotationError> {
    notation.plain(if text.eq_ignore_ascii_case(SWAP) { "swap" } else { text })?.parse()
}

/// One game's process. The sides must take turns.
pub struct GtpEngine {
    process: Process,
    layout: Layout,
    /// How many of the game's moves it knows, once it has a board.
    known: Option<usize>,
}

impl GtpEngine {
    pub fn spawn(program: &Path, arguments: &[String], layout: Layout) -> Result<Self> {
        let process =
            Process::outside(program, arguments).with_context(|| format!("{} cannot be started", program.display()))?;
        Ok(Self { process, layout, known: None })
    }

    /// The inner error is the engine's refusal.
    fn ask(&mut self, command: &str) -> Result<Result<String, String>> {
        self.process.send(&format!("{command}\n")).context("it crashed or quit")?;
        let deadline = Instant::now() + PATIENCE;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.process.line(left)) {
                Ok(line) if line.starts_with('=') => return Ok(Ok(line[1..].trim().into())),
                Ok(line) if line.starts_with('?') => return Ok(Err(line[1..].trim().into())),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => bail!("it did not answer within {} s", PATIENCE.as_secs()),
                Err(RecvTimeoutError::Disconnected) => bail!("it crashed or quit"),
            }
        }
    }

    fn order(&mut self, command: &str) -> Result<String> {
        self.ask(command)?.or_else(|why| bail!("it refused `{command}`: {why}"))
    }

    fn start(&mut self) -> Result<()> {
        let (columns, rows) = (self.layout.size.columns(), self.layout.size.rows());
        self.order(&if columns == rows { format!("boardsize {rows}") } else { format!("boardsize {columns} {rows}") })?;
        self.order("clear_board")?;
        self.layout
            .options
            .get("komi")
            .cloned()
            .into_iter()
            .try_for_each(|komi| self.order(&format!("komi {komi}")).map(drop))
    }

    fn next_move(&mut self, state: &State, moves: &[Move]) -> Result<Move> {
        // An engine for reversi passes without a word.
        if let [only] = state.legal[..] {
            return Ok(only);
        }
        let known = self.known.map_or_else(|| self.start().map(|()| 0), Ok)?;
        let colour = |side: Side| ["black", "white"][side];
        for (ply, &played) in moves.iter().enumerate().skip(known) {
            let side = if (moves.len() - ply).is_multiple_of(2) { state.turn } else { state.turn.other() };
            let command = format!("play {} {}", colour(side), vertex(&self.layout.style.notation, played));
            if played.is_named("pass") { self.ask(&command).map(drop) } else { self.order(&command).map(drop) }?;
        }
        self.known = Some(moves.len() + 1);
        let answer = self.order(&format!("genmove {}", colour(state.turn)))?;
        let notation = &self.layout.style.notation;
        match read_vertex(notation, &answer)? {
            chosen if state.legal.contains(&chosen) => Ok(chosen),
            chosen if chosen.is_named("resign") => bail!("it resigns"),
            chosen => Err(state.refuse(chosen, notation).into()),
        }
    }
}

impl Player for GtpEngine {
    fn choose(&mut self, state: &State, moves: &[Move], _: &Cancel) -> engine::Result<Decision> {
        let chosen = self.next_move(state, moves);
        Ok(chosen.map_or_else(|why| Decision::Forfeit(why.to_string()), |chosen| Decision::Move(chosen, None)))
    }
}
