//! A child process that is spoken to in lines, and ends when it is dropped.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::confine;
use super::decode::lines;

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// For tests and benchmarks, whose own executable is not `tictaclog`.
pub fn set_worker_program(path: PathBuf) {
    _ = PROGRAM.set(path);
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux tells"))]
pub enum Activity {
    /// With all the processor time that it has had.
    Running(Duration),
    Waiting,
    Suspended,
}

pub enum Ending {
    OnItsOwn,
    Killed,
    BrokeConfinement,
}

pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    /// This executable again, with a bare environment. It answers on its standard error.
    pub fn worker(flag: &str) -> io::Result<Self> {
        let mut child = without_console(program()?)
            .arg(flag)
            .env_clear()
            .envs(
                ["SystemRoot", "LD_LIBRARY_PATH", confine::FIRST_WALL_ONLY]
                    .iter()
                    .filter_map(|name| Some((name, std::env::var_os(name)?))),
            )
            // With more arenas, glibc opens files under /proc while the worker is confined.
            .env("MALLOC_ARENA_MAX", "1")
            .current_dir(std::path::MAIN_SEPARATOR_STR)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let pipe = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let lines = BufReader::new(pipe).split(b'\n').map(|line| Ok(String::from_utf8_lossy(&line?).trim().to_owned()));
        Ok(Self::listening(child, lines))
    }

    /// Another program, which answers on its standard output.
    pub fn outside(program: &Path, arguments: &[String]) -> io::Result<Self> {
        let mut child = without_console(program.into())
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipe = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self::listening(child, lines(pipe)))
    }

    fn listening(child: Child, output: impl Iterator<Item = io::Result<String>> + Send + 'static) -> Self {
        let (sender, lines) = sync_channel(1024);
        std::thread::spawn(move || output.map_while(Result::ok).try_for_each(|line| sender.send(line)));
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

    /// What it is doing, and the bytes that it holds in memory.
    #[cfg(target_os = "linux")]
    pub fn usage(&self) -> Option<(Activity, u64)> {
        let stat = procfs::process::Process::new(self.id().try_into().ok()?).and_then(|own| own.stat()).ok()?;
        let activity = match stat.state {
            'T' | 't' => Activity::Suspended,
            'S' => Activity::Waiting,
            _ => {
                Activity::Running(Duration::from_millis(1000 * (stat.utime + stat.stime) / procfs::ticks_per_second()))
            }
        };
        Some((activity, stat.rss * procfs::page_size()))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn usage(&self) -> Option<(Activity, u64)> {
        None
    }

    /// Waits for it to end.
    pub fn ending(&mut self) -> Ending {
        match self.child.wait() {
            Ok(status) if confine::broke_confinement(status) => Ending::BrokeConfinement,
            Ok(status) if was_killed(status) => Ending::Killed,
            _ => Ending::OnItsOwn,
        }
    }
}

/// By a hang-up, an interrupt, a quit, a kill or a termination, which only come from outside.
#[cfg(unix)]
fn was_killed(status: std::process::ExitStatus) -> bool {
    matches!(std::os::unix::process::ExitStatusExt::signal(&status), Some(1 | 2 | 3 | 9 | 15))
}

/// The worker itself never ends with the status that the task manager gives.
#[cfg(not(unix))]
fn was_killed(status: std::process::ExitStatus) -> bool {
    status.code() == Some(1)
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Windows would open one for each child of a program that has none.
fn without_console(program: PathBuf) -> Command {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new(program);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command
}

fn program() -> io::Result<PathBuf> {
    let path = PROGRAM.get().cloned().map_or_else(std::env::current_exe, Ok)?;
    // A rebuild replaces the executable under a running app.
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}
