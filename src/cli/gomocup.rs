//! `gomocup`: the protocol of Piskvork and of tournament managers.

use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use super::options::{CpuArgs, GameArgs, RulesArg};
use super::terminal::input_lines;
use super::terminal::say;
use crate::game::{Board, Cancel, Cell, Game, Limits, Mark, Side, Size};
use crate::platform::Instant;
use crate::players::Cpu;
use crate::players::gomocup::{RULES, coordinates, numbers, parse_cell};
use crate::rules::BuiltIn;

use anyhow::{Context, Result, bail, ensure};

/// What this process and its worker need beside the hash table.
const BASE_MEMORY: u64 = 64 << 20;
/// Kept back from each move for Prolog's checks and for the pipe.
const OVERHEAD: Duration = Duration::from_millis(8);
/// The time for a move that has `END` right behind it.
const LAST_SEARCH: Duration = Duration::from_millis(400);
/// A match's time is shared out as if this many moves were still to come.
const MOVES_TO_COME: u32 = 20;

/// Hands over one line at a time, so that in a script `END` is seen only during the last command.
/// `ending` is set then, and `cancel` when that command has had its time.
fn listen(ending: Cancel, cancel: Cancel) -> Receiver<String> {
    let (sender, lines) = sync_channel(0);
    std::thread::spawn(move || {
        for line in input_lines()
            .map_while(|line| line.map_err(|error| say(format_args!("ERROR {error}"))).ok())
            .filter(|line| !line.is_empty())
        {
            if line.eq_ignore_ascii_case("END") {
                ending.cancel();
                drop(sender);
                std::thread::sleep(LAST_SEARCH * 2);
                return cancel.cancel();
            }
            _ = sender.send(line);
        }
    });
    lines
}

pub fn run(rules: &RulesArg, cpu: &CpuArgs, built_in: BuiltIn) -> Result<bool> {
    let (ending, cancel) = (Cancel::default(), Cancel::default());
    let lines = listen(ending.clone(), cancel.clone());
    let turn_time = cpu.strength().time;
    let mut brain = Brain {
        rules: rules.clone(),
        options: cpu.clone(),
        built_in,
        ending,
        cancel,
        rule: 0,
        turn_time,
        time_left: None,
        has_match_limit: true,
        memory: 0,
        complaint: None,
        loaded: None,
        board: None,
    };
    while let Ok(line) = lines.recv() {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let command = command.to_uppercase();
        let answer = brain.obey(&command, rest.trim(), &lines);
        if answer.is_err() && brain.cancel.is_cancelled() {
            break;
        }
        if let Some(answer) =
            answer.unwrap_or_else(|error| Some(format!("ERROR {}", format!("{error:#}").replace('\n', "; "))))
        {
            say(answer)?;
        }
    }
    Ok(true)
}

struct Brain {
    rules: RulesArg,
    options: CpuArgs,
    built_in: BuiltIn,
    ending: Cancel,
    cancel: Cancel,
    rule: i64,
    turn_time: Duration,
    time_left: Option<Duration>,
    has_match_limit: bool,
    memory: u64,
    /// An `INFO` gets no answer, so what was wrong with one waits for the next move.
    complaint: Option<String>,
    loaded: Option<(i64, Size, Cpu)>,
    /// The engine's own marks are X here, whoever started.
    board: Option<Board>,
}

const OWN: Mark = Mark::Of(Side::Cross);
const THEIRS: Mark = Mark::Of(Side::Nought);

impl Brain {
    fn obey(&mut self, command: &str, rest: &str, lines: &Receiver<String>) -> Result<Option<String>> {
        let started = Instant::now();
        let ok = Ok(Some("OK".into()));
        match command {
            "START" | "RECTSTART" => {
                let sides = if command == "START" { numbers(rest).map(|[side]| [side, side]) } else { numbers(rest) };
                let [columns, rows] = sides.with_context(|| format!("`{rest}` is not a size"))?;
                let size = Size::new(columns, rows)?;
                // A rule that cannot be played is reported at the first move.
                self.load(if self.game().is_ok() { self.rule } else { 0 }, size)?;
                self.board = Some(Board::empty(size));
                ok
            }
            "RESTART" => {
                self.board = Some(Board::empty(self.board()?.size()));
                ok
            }
            "TAKEBACK" => {
                let mut board = self.board()?;
                let cell = parse_cell(board.size(), rest)?;
                ensure!(board.get(cell) != Mark::Empty, "{rest} is empty");
                board.set(cell, Mark::Empty);
                self.board = Some(board);
                ok
            }
            "BEGIN" => {
                let board = self.board()?;
                ensure!(board.taken().next().is_none(), "the game has begun already");
                self.reply(board, None, started)
            }
            "TURN" => {
                let board = self.board()?;
                let cell = parse_cell(board.size(), rest)?;
                self.reply(board, Some(cell), started)
            }
            "BOARD" => {
                let mut stones = vec![];
                loop {
                    match lines.recv() {
                        Ok(line) if line.eq_ignore_ascii_case("DONE") => break,
                        // One more than any board holds is enough for the error.
                        Ok(line) => {
                            stones.extend(Some(line).filter(|_| stones.len() <= usize::from(Size::LONGEST_SIDE).pow(2)))
                        }
                        Err(_) => return Ok(None),
                    }
                }
                let started = Instant::now();
                let board = read_board(self.board()?.size(), &stones)?;
                self.reply(board, None, started)
            }
            "INFO" => {
                self.complaint =
                    self.inform(rest).err().map(|error| format!("INFO {rest}: {error}")).or(self.complaint.take());
                Ok(None)
            }
            "ABOUT" => Ok(Some(format!("name=\"tictaclog\", version=\"{}\"", env!("CARGO_PKG_VERSION")))),
            _ => Ok(Some(format!("UNKNOWN there is no command {}", command.escape_debug()))),
        }
    }

    fn board(&self) -> Result<Board> {
        self.board.clone().context("START must come first")
    }

    fn game(&self) -> Result<&'static str> {
        let known = RULES.iter().find(|(number, _)| *number == self.rule);
        known.map(|(_, game)| *game).with_context(|| format!("rule {} is not supported; 0, 1, 8 and 9 are", self.rule))
    }

    fn inform(&mut self, text: &str) -> Result<()> {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let number = || value.trim().parse::<i64>().context("the value is not a whole number");
        let amount = || u64::try_from(number()?).context("the value is negative");
        let time = |ms: u64| Duration::from_millis(ms.min(u32::MAX.into()));
        match key.to_lowercase().as_str() {
            "timeout_turn" => self.turn_time = time(amount()?),
            "timeout_match" => {
                (self.has_match_limit, self.time_left) =
                    (amount()? > 0, Some(time(amount()?)).filter(|left| !left.is_zero()))
            }
            "time_left" => self.time_left = Some(time(number()?.max(0) as u64)),
            "max_memory" => self.memory = amount()?,
            "rule" => {
                self.rule = number()?;
                // Now rather than on the clock. A failure comes up again at the next move.
                if let (Ok(_), Some(board)) = (self.game(), &self.board) {
                    _ = self.load(self.rule, board.size());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn load(&mut self, rule: i64, size: Size) -> Result<()> {
        if self.loaded.as_ref().is_none_or(|(known, known_size, _)| (*known, *known_size) != (rule, size)) {
            self.loaded = None;
            let game = RULES.iter().find(|(number, _)| *number == rule).map(|(_, game)| game.to_string());
            let arguments =
                GameArgs { game, rules: self.rules.clone(), size: Some(size.to_string()), ..Default::default() };
            self.loaded = Some((rule, size, arguments.load(self.built_in, true, &Cancel::default())?));
        }
        Ok(())
    }

    /// Plays the opponent's `theirs`, if any, and the answer. The board changes only if both are legal.
    fn reply(&mut self, board: Board, theirs: Option<Cell>, started: Instant) -> Result<Option<String>> {
        if let Some(complaint) = self.complaint.take() {
            bail!(complaint);
        }
        self.game()?;
        ensure!(
            self.memory == 0 || self.memory > BASE_MEMORY,
            "max_memory is too small: this engine needs more than {BASE_MEMORY} bytes"
        );
        self.load(self.rule, board.size())?;
        let Some((.., cpu)) = &mut self.loaded else { bail!("no rules are loaded") };
        cpu.limit_table(self.memory.checked_sub(BASE_MEMORY).map_or(usize::MAX, |spare| spare as usize));
        let (engine, size, cancel) = (&cpu.engine, board.size(), &self.cancel);
        let state = match theirs {
            Some(cell) => {
                engine.play(&engine.set_up(board, Side::Nought, cancel)?, crate::game::Move::At(cell), cancel)?
            }
            None => engine.set_up(board, Side::Cross, cancel)?,
        };
        ensure!(!state.outcome.is_over(), "the game is over");
        let share = self.time_left.filter(|_| self.has_match_limit).map_or(Duration::MAX, |left| left / MOVES_TO_COME);
        let time = self.turn_time.min(share).saturating_sub(started.elapsed() + OVERHEAD);
        let time = if self.ending.is_cancelled() { time.min(LAST_SEARCH) } else { time };
        let (chosen, _) =
            cpu.best_move(&state, self.options.search, Limits { time, ..self.options.limits() }, cancel)?;
        self.board = Some(engine.play(&state, chosen, cancel)?.board);
        self.time_left = self.time_left.map(|left| left.saturating_sub(started.elapsed()));
        Ok(chosen.target().map(|cell| coordinates(size, cell)))
    }
}

fn read_board(size: Size, stones: &[String]) -> Result<Board> {
    let mut board = Board::empty(size);
    for line in stones {
        let (place, field) = line.rsplit_once(',').with_context(|| format!("`{line}` is not x,y,field"))?;
        let cell = parse_cell(size, place)?;
        ensure!(board.get(cell) == Mark::Empty, "{place} is given twice");
        board.set(
            cell,
            match field.trim() {
                "1" => OWN,
                "2" => THEIRS,
                _ => bail!("`{line}`: the field is 1 or 2"),
            },
        );
    }
    Ok(board)
}
