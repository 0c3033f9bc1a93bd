//! Another program that speaks the Gomocup protocol, as an opponent.

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::gomocup::{coordinates, parse_cell};
use crate::engine;
use crate::game::{Cancel, Move, Size, State};
use crate::platform::Instant;
use crate::platform::process::Process;
use crate::players::player::{Decision, Player};

const STARTING_TIME: Duration = Duration::from_secs(15);
/// Beyond its time for a move, before it counts as hanging.
const GRACE: Duration = Duration::from_secs(3);
/// Some engines drop a command that comes right after their move.
const BREATH: Duration = Duration::from_millis(20);

/// One game's process.
pub struct Outside {
    process: Process,
    /// `key value` pairs to send at the start.
    infos: Vec<String>,
    time: Duration,
    /// When it last moved. Until then it has not seen the board.
    moved_at: Option<Instant>,
}

impl Outside {
    pub fn spawn(program: &Path, time: Duration, rule: i64, more_infos: &[String]) -> Result<Self> {
        let process =
            Process::outside(program, &[]).with_context(|| format!("{} cannot be started", program.display()))?;
        let usual = [format!("timeout_turn {}", time.as_millis()), "timeout_match 0".into(), format!("rule {rule}")];
        Ok(Self { process, infos: [&usual, more_infos].concat(), time, moved_at: None })
    }

    fn start(&mut self, size: Size) -> Result<()> {
        let (columns, rows) = (size.columns(), size.rows());
        self.send(&if columns == rows { format!("START {columns}") } else { format!("RECTSTART {columns},{rows}") })?;
        let answer = self.answer(STARTING_TIME)?;
        ensure!(answer.eq_ignore_ascii_case("OK"), "it answered START with `{answer}`");
        std::mem::take(&mut self.infos).iter().try_for_each(|info| self.send(&format!("INFO {info}")))
    }

    /// `moves` led to `state`. They are sent in their order, which some engines rely on.
    fn ask(&mut self, state: &State, moves: &[Move]) -> Result<Move> {
        let size = state.board.size();
        if self.moved_at.is_none() {
            self.start(size)?;
        }
        let cells: Vec<_> = moves.iter().filter_map(|played| played.target()).collect();
        let command = match (self.moved_at, cells.last()) {
            (_, None) => "BEGIN".into(),
            (Some(at), Some(last)) => {
                std::thread::sleep(BREATH.saturating_sub(at.elapsed()));
                format!("TURN {}", coordinates(size, *last))
            }
            (None, Some(_)) => {
                let stone = |(place, &cell)| format!("{},{}\n", coordinates(size, cell), 1 + (moves.len() - place) % 2);
                format!("BOARD\n{}DONE", cells.iter().enumerate().map(stone).collect::<String>())
            }
        };
        self.send(&command)?;
        let mut answer = self.answer(self.time * 2 + GRACE)?;
        if let Some(cell) = answer.to_uppercase().strip_prefix("SUGGEST") {
            self.send(&format!("PLAY {}", coordinates(size, parse_cell(size, cell.trim())?)))?;
            answer = self.answer(GRACE)?;
        }
        self.moved_at = Some(Instant::now());
        Ok(state.require_legal(Move::At(parse_cell(size, &answer)?))?)
    }

    fn send(&mut self, command: &str) -> Result<()> {
        self.process.send(&format!("{command}\n").replace('\n', "\r\n")).context("it crashed or quit")
    }

    fn answer(&mut self, patience: Duration) -> Result<String> {
        let deadline = Instant::now() + patience;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.process.line(left)) {
                Ok(line)
                    if line.is_empty()
                        || ["MESSAGE", "DEBUG"].iter().any(|chat| line.to_uppercase().starts_with(chat)) => {}
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => bail!("it did not answer within {:.1} s", patience.as_secs_f32()),
                Err(RecvTimeoutError::Disconnected) => bail!("it crashed or quit"),
            }
        }
    }
}

impl Player for Outside {
    fn choose(&mut self, state: &State, moves: &[Move], _: &Cancel) -> engine::Result<Decision> {
        Ok(self
            .ask(state, moves)
            .map_or_else(|why| Decision::Forfeit(why.to_string()), |chosen| Decision::Move(chosen, None)))
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        // Its output closes when it has gone, and it has a second for that.
        let deadline = Instant::now() + Duration::from_secs(1);
        if self.send("END").is_ok() {
            while deadline.checked_duration_since(Instant::now()).is_some_and(|left| self.process.line(left).is_ok()) {}
        }
    }
}
