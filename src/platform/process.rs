//! A child process that is spoken to in lines, and ends when it is dropped.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::confine;

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// For tests and benchmarks, whose own executable is not `tictaclog`.
pub fn set_worker_program(path: PathBuf) {
    _ = PROGRAM.set(path);
}

pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    /// This executable again, with a bare environment. It answers on its standard error.
    pub fn worker(flag: &str) -> io::Result<Self> {
        let mut child = Command::new(program()?)
            .arg(flag)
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
        Ok(Self::listening(child, pipe, u64::MAX))
    }

    /// Another program, which answers on its standard output.
    pub fn outside(program: &Path) -> io::Result<Self> {
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let pipe = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self::listening(child, pipe, 1 << 16))
    }

    fn listening(child: Child, pipe: impl Read + Send + 'static, longest_line: u64) -> Self {
        let (sender, lines) = sync_channel(1024);
        std::thread::spawn(move || {
            let (mut pipe, mut bytes) = (BufReader::new(pipe), Vec::new());
            while pipe.by_ref().take(longest_line).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0)
                && sender.send(String::from_utf8_lossy(&bytes).trim().to_owned()).is_ok()
            {
                bytes.clear();
            }
        });
        Self { child, lines }
    }

    pub fn send(&mut self, text: &str) -> io::Result<()> {
        self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(text.as_bytes())
    }

    pub fn line(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.lines.recv_timeout(patience)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The bytes that it holds in memory, where the system tells.
    pub fn memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(kilobytes.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
    }

    /// Waits for its end.
    pub fn broke_confinement(&mut self) -> bool {
        self.child.wait().is_ok_and(confine::broke_confinement)
    }
}

impl Drop for Process {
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
