//! `check`.

use anyhow::Result;

use super::args::CheckArgs;
use super::options::GameArgs;
use super::terminal::patiently;
use super::terminal::say;
use super::terminal::{complain, report_findings};
use crate::engine::is_confined;
use crate::game::Cancel;
use crate::rules::BuiltIn;
use crate::syntax::Severity;
use crate::workshop::check::check;

pub fn run(options: &CheckArgs, built_in: BuiltIn) -> Result<bool> {
    let game = GameArgs { game: options.file.clone().or(options.game.game.clone()), ..options.game.clone() };
    let files = game.files(built_in, true)?;
    let label = files.game.file.source.label();
    let mut findings = files.toolkit.findings();
    let chosen = game.options()?;
    findings.extend(patiently("Checking", || check(files, &chosen, options.seed, &Cancel::default()))?);
    report_findings(&findings);
    if is_confined() == Some(false) {
        complain("note: this system cannot confine rule files. A rule file is a program: run only those you trust.");
    }
    let count = |severity, noun: &str| match findings.iter().filter(|finding| finding.severity == severity).count() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    };
    let is_good = findings.iter().all(|finding| finding.severity == Severity::Note);
    let summary = if is_good {
        "ok".into()
    } else {
        format!("{}, {}", count(Severity::Error, "error"), count(Severity::Warning, "warning"))
    };
    say(format_args!("{label}: {summary}"))?;
    Ok(!findings.iter().any(|finding| finding.is_error()))
}
