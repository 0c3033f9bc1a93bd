//! `check`.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;

use super::args::CheckArgs;
use super::report_findings;
use crate::engine::{Cancel, Error, is_confined};
use crate::rules::{BuiltIn, GameId, MINIMAX, Severity, Toolkit};
use crate::table::check::check;

pub fn run(options: &CheckArgs, built_in: BuiltIn) -> Result<bool> {
    let library = options.game.rules.library(built_in)?;
    let id = options.file.as_deref().map_or_else(|| options.game.id(), GameId::from_argument);
    let toolkit = Arc::new(Toolkit::load(&library).map_err(Error::from)?);
    let game = toolkit.check_game(library.game_source(&id).map_err(Error::from)?);
    let cpu = toolkit.check_cpu(library.source(MINIMAX).map_err(Error::from)?);
    let label = game.file.source.label();
    let mut findings = toolkit.findings();
    findings.extend(check(&toolkit, game, cpu, &options.game.options()?, options.seed, &Cancel::default())?);
    report_findings(&findings);
    if is_confined() == Some(false) {
        super::complain(
            "note: this system cannot confine rule files. A rule file is a program: run only those you trust.",
        );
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
    writeln!(io::stdout(), "{label}: {summary}")?;
    Ok(!findings.iter().any(|finding| finding.is_error()))
}
