//! Standard input, output and error.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{Engine, Error};
use crate::syntax::Finding;
use crate::syntax::printable;

/// As `eprintln!`, but a closed standard error is no reason to panic.
pub fn complain(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(message));
}

/// A line of standard output that may hold text from a file.
pub fn say(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line))
}

/// Shows a spinner on a terminal once `work` has taken a second.
pub fn patiently<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if done.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                let style = ProgressStyle::with_template("{spinner} {msg}")
                    .unwrap_or_else(|_| ProgressStyle::default_spinner());
                let spinner = ProgressBar::new_spinner().with_style(style).with_message(doing);
                spinner.enable_steady_tick(Duration::from_millis(100));
                _ = done.recv();
                spinner.finish_and_clear();
            }
        });
        let _working = working;
        work()
    })
}

pub fn report_findings(findings: &[Finding]) {
    findings.iter().for_each(|finding| _ = writeln!(anstream::stderr(), "{}\n", finding.render()));
}

pub fn report_error(error: &Error) {
    match error {
        Error::Rules(findings) => report_findings(findings),
        other => complain(format_args!("error: {other}")),
    }
}

/// What the rules wrote goes to standard error, never among the answers.
pub fn pass_on_output(engine: &Engine) {
    let output = engine.take_output();
    if !output.is_empty() {
        complain(output.trim_end_matches('\n'));
    }
}

pub fn input_lines() -> impl Iterator<Item = io::Result<String>> {
    crate::platform::lines(io::stdin().lock())
}
