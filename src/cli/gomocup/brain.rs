//! The answer to each command.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::clock::TimeControl;
use crate::cli::options::{CpuArgs, GameArgs, RulesArg};
use crate::game::swap2::CHOICE_PLIES;
use crate::game::{Board, Cancel, Cell, Game, Mark, Move, Side, Size, State, Strength};
use crate::platform::Instant;
use crate::players::Cpu;
use crate::players::cpu::swap2;
use crate::players::outside::gomocup::{RULES, coordinates, numbers, parse_cell};
use crate::rules::BuiltIn;

/// What this process and its worker need beside the hash table.
const BASE_MEMORY: u64 = 45 << 20;
/// The time for a move that has `END` right behind it.
pub const LAST_SEARCH: Duration = Duration::from_millis(400);

pub struct Brain {
    rules: RulesArg,
    options: CpuArgs,
    built_in: BuiltIn,
    ending: Cancel,
    cancel: Cancel,
    rule: i64,
    clock: TimeControl,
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
    pub fn new(rules: &RulesArg, cpu: &CpuArgs, built_in: BuiltIn, ending: Cancel, cancel: Cancel) -> Self {
        Self {
            rules: rules.clone(),
            options: cpu.clone(),
            built_in,
            ending,
            cancel,
            rule: 0,
            clock: TimeControl::new(cpu.time_ms.map(|_| cpu.strength().time)),
            memory: 0,
            complaint: None,
            loaded: None,
            board: None,
        }
    }

    pub fn obey(&mut self, command: &str, rest: &str, lines: &Receiver<String>) -> Result<Option<String>> {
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
            "BOARD" | "SWAP2BOARD" => {
                let Some(stones) = read_until_done(lines) else { return Ok(None) };
                let (started, size) = (Instant::now(), self.board()?.size());
                if command == "BOARD" {
                    self.reply(read_board(size, &stones)?, None, started)
                } else {
                    self.open(size, &stones, started)
                }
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
        known
            .map(|(_, game)| *game)
            .with_context(|| format!("rule {} is not supported; 0, 1, 4, 8 and 9 are", self.rule))
    }

    fn inform(&mut self, text: &str) -> Result<()> {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let number = || value.trim().parse::<i64>().context("the value is not a whole number");
        let amount = || u64::try_from(number()?).context("the value is negative");
        let time = |ms: u64| Duration::from_millis(ms.min(u32::MAX.into()));
        match key.to_lowercase().as_str() {
            "timeout_turn" => self.clock.turn = Some(time(amount()?)),
            "timeout_match" => {
                (self.clock.has_match_limit, self.clock.left) =
                    (amount()? > 0, Some(time(amount()?)).filter(|left| !left.is_zero()))
            }
            "time_left" => self.clock.left = Some(time(number()?.max(0) as u64)),
            "max_memory" => self.memory = amount()?,
            "rule" => {
                self.rule = number()?;
                // Some managers do not count the time before the first move. A failure comes up again at the next move.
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
            let started = Instant::now();
            let game = RULES.iter().find(|(number, _)| *number == rule).map(|(_, game)| game.to_string());
            let arguments =
                GameArgs { game, rules: self.rules.clone(), size: Some(size.to_string()), ..Default::default() };
            let cpu = arguments.load(self.built_in, true, &Cancel::default());
            self.clock.owed += started.elapsed();
            self.loaded = Some((rule, size, cpu?));
        }
        Ok(())
    }

    /// Checks and loads what a move needs. The clock owes the loading, so `started` moves on by as much.
    fn prepare(&mut self, size: Size, started: &mut Instant) -> Result<()> {
        if let Some(complaint) = self.complaint.take() {
            bail!(complaint);
        }
        self.game()?;
        ensure!(
            self.memory == 0 || self.memory > BASE_MEMORY,
            "max_memory is too small: this engine needs more than {BASE_MEMORY} bytes"
        );
        let owed = self.clock.owed;
        self.load(self.rule, size)?;
        *started += self.clock.owed - owed;
        let spare = self.memory.checked_sub(BASE_MEMORY).map_or(usize::MAX, |spare| spare as usize);
        self.loaded.iter_mut().for_each(|(.., cpu)| cpu.limit_table(spare));
        Ok(())
    }

    fn cpu(&self) -> Result<&Cpu> {
        Ok(&self.loaded.as_ref().context("no rules are loaded")?.2)
    }

    fn strength(&self, started: Instant) -> Strength {
        let time = self.clock.allowance(started.elapsed());
        Strength {
            time: if self.ending.is_cancelled() { time.min(LAST_SEARCH) } else { time },
            ..self.options.strength()
        }
    }

    /// Plays the opponent's `theirs`, if any, and the answer. The board changes only if both are legal.
    fn reply(&mut self, board: Board, theirs: Option<Cell>, mut started: Instant) -> Result<Option<String>> {
        let size = board.size();
        self.prepare(size, &mut started)?;
        let (cpu, cancel) = (self.cpu()?, &self.cancel);
        // Whoever has fewer marks on its turn did not start, which matters in renju.
        let count = |mark| board.marks().iter().filter(|&&own| own == mark).count();
        let side = if count(OWN) < count(THEIRS) + usize::from(theirs.is_some()) { Side::Nought } else { Side::Cross };
        let state = cpu.engine.set_up(seen_by(side, &board), theirs.map_or(side, |_| side.other()), cancel)?;
        let state = theirs.map_or(Ok(state.clone()), |cell| cpu.engine.play(&state, Move::At(cell), cancel))?;
        ensure!(!state.outcome.is_over(), "the game is over");
        cpu.warm_up(self.options.search, cancel)?;
        let limits = self.strength(started).limits(self.options.seed());
        let (chosen, _) = cpu.best_move(&state, self.options.search, limits, cancel)?;
        self.board = Some(seen_by(side, &cpu.engine.play(&state, chosen, cancel)?.board));
        self.clock.moved(started.elapsed());
        Ok(chosen.target().map(|cell| coordinates(size, cell)))
    }

    /// Swap2: three moves for an empty board, and otherwise `SWAP` or the next move.
    fn open(&mut self, size: Size, stones: &[String], mut started: Instant) -> Result<Option<String>> {
        ensure!(stones.is_empty() || CHOICE_PLIES.contains(&stones.len()), "SWAP2BOARD takes 0, 3 or 5 stones");
        self.prepare(size, &mut started)?;
        let (cpu, cancel) = (self.cpu()?, &self.cancel);
        // Some managers add the stone's owner, which its place in the list tells already.
        let given = stones.iter().map(|line| line.splitn(3, ',').take(2).collect::<Vec<_>>().join(","));
        let given: Vec<Move> = given.map(|cell| parse_cell(size, &cell).map(Move::At)).collect::<Result<_>>()?;
        let (mut state, mut moves): (State, _) = (cpu.engine.replay(&given, cancel)?, vec![]);
        cpu.warm_up(self.options.search, cancel)?;
        for _ in 0..if given.is_empty() { CHOICE_PLIES[0] } else { 1 } {
            let strength = self.strength(started);
            let chosen = match given.is_empty() {
                true => Some(swap2::place(cpu, &state, strength, self.options.seed(), cancel)?.0),
                false => swap2::choose(cpu, &state, strength, cancel)?,
            };
            state = chosen.map_or(Ok(state.clone()), |chosen| cpu.engine.play(&state, chosen, cancel))?;
            moves.extend(chosen.and_then(Move::target).map(|cell| coordinates(size, cell)));
        }
        // The opponent is to move in each case.
        self.board = Some(seen_by(state.turn.other(), &state.board));
        self.clock.moved(started.elapsed());
        Ok(Some(if moves.is_empty() { "SWAP".into() } else { moves.join(" ") }))
    }
}

/// Swaps the marks for O, so it turns the true board into the engine's and back.
fn seen_by(side: Side, board: &Board) -> Board {
    let mut seen = board.clone();
    board.taken().filter(|_| side == Side::Nought).for_each(|(cell, own)| seen.set(cell, Mark::Of(own.other())));
    seen
}

/// `None` if the input ends first.
fn read_until_done(lines: &Receiver<String>) -> Option<Vec<String>> {
    let mut stones = vec![];
    loop {
        match lines.recv().ok()? {
            line if line.eq_ignore_ascii_case("DONE") => return Some(stones),
            // One more than any board holds is enough for the error.
            line => stones.extend(Some(line).filter(|_| stones.len() <= usize::from(Size::LONGEST_SIDE).pow(2))),
        }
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
