//! Standard input and standard error.

use std::io::{self, Write};

use crate::engine::{Engine, Error};
use crate::syntax::Finding;

/// As `eprintln!`, but a closed standard error is no reason to panic.
pub fn complain(message: impl std::fmt::Display) {
    _ = writeln!(anstream::stderr(), "{message}");
}

pub fn report_findings(findings: &[Finding]) {
    findings.iter().for_each(|finding| complain(finding.render() + "\n"));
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

pub fn input_lines() -> impl Iterator<Item = String> {
    crate::platform::lines(io::stdin().lock())
}
