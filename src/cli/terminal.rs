//! Standard input, output and error.

use std::any::Any;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{LazyLock, Once};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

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

/// Puts `bar` on a line of its own, below any others.
pub fn show_progress(bar: ProgressBar) -> ProgressBar {
    static LINES: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
    LINES.add(bar)
}

/// It goes when it is dropped.
fn spinner(template: &str, message: String) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    let spinner = show_progress(spinner.with_message(message));
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Tells that the rule at `place` is taking long, until the result is dropped. A log is told once.
pub fn announce_slow_rule(place: &str) -> Box<dyn Any> {
    static TOLD: Once = Once::new();
    let message = printable(format_args!("{place}: a rule is taking long; Ctrl+C stops it"));
    if !io::stderr().is_terminal() {
        TOLD.call_once(|| complain(format_args!("note: {message}")));
    }
    Box::new(spinner("{spinner} {msg} ({elapsed})", message))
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
                let _spinner = spinner("{spinner} {msg}", doing.into());
                _ = done.recv();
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
