//! Another program that speaks the Gomocup protocol, as an opponent.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::gomocup::{coordinates, parse_cell};
use crate::engine::State;
use crate::game::{Move, Size};

const STARTING_TIME: Duration = Duration::from_secs(15);
/// Beyond its time for a move, before it counts as hanging.
const GRACE: Duration = Duration::from_secs(3);
/// Some engines drop a command that comes right after their move.
const BREATH: Duration = Duration::from_millis(20);
const LONGEST_LINE: u64 = 1 << 16;

/// One game's process.
pub struct Outside {
    child: Child,
    lines: Receiver<String>,
    time: Duration,
    /// When it last moved. Until then it has not seen the board.
    moved_at: Option<Instant>,
}

impl Outside {
    pub fn spawn(program: &Path, time: Duration) -> Result<Self> {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = spawned.with_context(|| format!("{} cannot be started", program.display()))?;
        let mut output = BufReader::new(child.stdout.take().context("the engine has no output")?);
        let (sender, lines) = sync_channel(64);
        std::thread::spawn(move || {
            let mut bytes = Vec::new();
            while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
                if sender.send(String::from_utf8_lossy(&std::mem::take(&mut bytes)).trim().to_owned()).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, lines, time, moved_at: None })
    }

    /// `infos` are further `key value` pairs.
    pub fn start(&mut self, size: Size, rule: i64, infos: &[String]) -> Result<()> {
        let (columns, rows) = (size.columns(), size.rows());
        self.send(&if columns == rows { format!("START {columns}") } else { format!("RECTSTART {columns},{rows}") })?;
        let answer = self.answer(STARTING_TIME)?;
        ensure!(answer.eq_ignore_ascii_case("OK"), "it answered START with `{answer}`");
        let usual =
            [format!("timeout_turn {}", self.time.as_millis()), "timeout_match 0".into(), format!("rule {rule}")];
        usual.iter().chain(infos).try_for_each(|info| self.send(&format!("INFO {info}")))
    }

    /// `moves` led to `state`. They are sent in their order, which some engines rely on.
    pub fn choose(&mut self, state: &State, moves: &[Move]) -> Result<Move> {
        let size = state.board.size();
        let command = match (self.moved_at, moves.last()) {
            (_, None) => "BEGIN".into(),
            (Some(at), Some(last)) => {
                std::thread::sleep(BREATH.saturating_sub(at.elapsed()));
                format!("TURN {}", coordinates(size, last.target()))
            }
            (None, Some(_)) => {
                let stone = |(place, played): (usize, &Move)| {
                    format!("{},{}\n", coordinates(size, played.target()), 1 + (moves.len() - place) % 2)
                };
                format!("BOARD\n{}DONE", moves.iter().enumerate().map(stone).collect::<String>())
            }
        };
        self.send(&command)?;
        let answer = self.answer(self.time * 2 + GRACE)?;
        self.moved_at = Some(Instant::now());
        Ok(state.require_legal(Move::At(parse_cell(size, &answer)?))?)
    }

    fn send(&mut self, command: &str) -> Result<()> {
        let pipe = self.child.stdin.as_mut().context("it has no input")?;
        pipe.write_all(format!("{command}\n").as_bytes()).context("it crashed or quit")
    }

    fn answer(&mut self, patience: Duration) -> Result<String> {
        let deadline = Instant::now() + patience;
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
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

impl Drop for Outside {
    fn drop(&mut self) {
        // Its output closes when it has gone, and it has a second for that.
        let deadline = Instant::now() + Duration::from_secs(1);
        if self.send("END").is_ok() {
            while deadline
                .checked_duration_since(Instant::now())
                .is_some_and(|left| self.lines.recv_timeout(left).is_ok())
            {}
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
