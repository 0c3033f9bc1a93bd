//! The app's end of one worker process: orders, deadlines and deaths.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::protocol::{Order, Report, WORKER_FLAG};
use super::{Cancel, confine};
use crate::prolog::Term;

/// How long Prolog may run without a sign of life before it counts as looping.
pub const SILENCE: Duration = Duration::from_millis(1500);
/// How long a cancelled search has to return before its worker is killed.
const CANCEL_GRACE: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(5);
/// Scryer doubles its heap, so the next doubling past this would break the cap.
const SEARCH_MEMORY: u64 = 450 << 20;

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
static CONFINED: OnceLock<bool> = OnceLock::new();

/// For tests and benchmarks, whose own executable is not `tictaclog`.
pub fn set_worker_program(path: PathBuf) {
    _ = PROGRAM.set(path);
}

/// Whether workers are cut off from files and the network. `None` until one has started.
pub fn is_confined() -> Option<bool> {
    CONFINED.get().copied()
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Threw(Term),
    Looped,
    Halted,
    /// With the worker's last words.
    Crashed(String),
    Escaped,
    Cancelled,
}

#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// When `time_is_up/0` turns true.
    pub stop_at: Option<Instant>,
    /// How long to wait for the first sign of life.
    pub patience: Duration,
    /// When to give up even on a worker that shows life.
    pub give_up_at: Option<Instant>,
}

impl Timing {
    pub const PROMPT: Self = Self { stop_at: None, patience: SILENCE, give_up_at: None };
}

/// What the worker said while it carried out one order.
#[derive(Debug, Default)]
pub struct Transcript {
    pub output: String,
    /// The last note of `lib/traced.pl`, and when it came.
    pub note: Option<(String, Instant)>,
    pub positions: u64,
}

pub struct Worker {
    child: Child,
    reports: Receiver<Result<Report, String>>,
}

impl Worker {
    pub fn spawn() -> io::Result<Self> {
        let mut child = Command::new(program()?)
            .arg(WORKER_FLAG)
            .env_clear()
            .envs(["SystemRoot", "LD_LIBRARY_PATH"].iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
            // With more arenas, glibc opens files under /proc while the worker is confined.
            .env("MALLOC_ARENA_MAX", "1")
            // Without it `shell/1` just fails, where the confinement gives a plain message.
            .envs(cfg!(target_os = "linux").then_some(("SHELL", "/bin/sh")))
            .current_dir(std::path::MAIN_SEPARATOR_STR)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let pipe = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, reports) = channel();
        thread::spawn(move || {
            for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
                _ = sender.send(serde_json::from_slice(&line).map_err(|_| String::from_utf8_lossy(&line).into_owned()));
            }
        });
        let worker = Self { child, reports };
        match worker.reports.recv_timeout(Duration::from_secs(60)) {
            Ok(Ok(Report::Ready { confined })) => _ = CONFINED.set(confined),
            Ok(Err(last_words)) => return Err(io::Error::other(last_words)),
            _ => return Err(io::Error::other("the worker process did not answer")),
        }
        Ok(worker)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The bytes that the worker holds in memory, where the system tells.
    pub fn memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(kilobytes.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
    }

    /// After an error the worker is of no more use.
    pub fn run(
        &mut self,
        order: &Order,
        mut timing: Timing,
        cancel: &Cancel,
        heard: &mut Transcript,
    ) -> Result<Term, Fault> {
        self.send(order);
        let mut silent_at = Instant::now() + timing.patience;
        let mut last_words = String::new();
        let mut cancelled_at = None;
        loop {
            let now = Instant::now();
            if cancel.is_cancelled() && cancelled_at.is_none() {
                (cancelled_at, timing.stop_at) = (Some(now), Some(now));
            }
            if timing.stop_at.take_if(|at| *at <= now).is_some() {
                self.send(&Order::Stop);
            }
            if cancelled_at.is_some_and(|at| now > at + CANCEL_GRACE) {
                return Err(Fault::Cancelled);
            }
            if timing.give_up_at.is_some_and(|at| now > at) {
                return Err(Fault::Looped);
            }
            match self.reports.recv_timeout(timing.stop_at.map_or(POLL, |at| POLL.min(at - now))) {
                Ok(Ok(Report::Done { reply, positions })) => {
                    heard.positions = positions;
                    return Ok(reply);
                }
                Ok(Ok(Report::Halted)) => return Err(Fault::Halted),
                Ok(Ok(Report::Alive | Report::Ready { .. })) => {
                    silent_at = now + SILENCE;
                    if timing.stop_at.is_some() && self.memory().is_some_and(|bytes| bytes > SEARCH_MEMORY) {
                        timing.stop_at = Some(now);
                    }
                }
                Ok(Ok(Report::Output(text))) => heard.output += &text,
                Ok(Ok(Report::Note(text))) => heard.note = Some((text, now)),
                Ok(Err(line)) => last_words += &line,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let escaped = self.child.wait().is_ok_and(confine::broke_confinement);
                    return Err(if escaped { Fault::Escaped } else { Fault::Crashed(last_words) });
                }
            }
            if now > silent_at {
                return Err(Fault::Looped);
            }
        }
    }

    /// A dead worker is noticed by its closed pipe, not here.
    fn send(&mut self, order: &Order) {
        if let (Some(pipe), Ok(json)) = (&mut self.child.stdin, serde_json::to_string(order)) {
            _ = pipe.write_all((json + "\n").as_bytes());
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn program() -> io::Result<PathBuf> {
    let path = PROGRAM.get().cloned().map_or_else(std::env::current_exe, Ok)?;
    // A rebuild replaces the executable under a running app.
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}
