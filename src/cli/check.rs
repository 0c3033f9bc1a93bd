//! `check`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::args::CheckArgs;
use super::options::GameArgs;
use super::terminal::{complain, patiently, report_findings, say};
use crate::engine::Error;
use crate::game::Cancel;
use crate::platform::files::read_text;
use crate::rules::{BuiltIn, Hook, MINIMAX, RuleFile};
use crate::syntax::{Finding, Severity, Source, closest};
use crate::workshop::check::{Checkup, GAMES, check};
use crate::workshop::cost::{Cost, PredicateCost};

pub fn run(options: &CheckArgs, built_in: BuiltIn) -> Result<bool> {
    let examples = options.examples.as_deref().map(read_examples).transpose()?;
    let named: Vec<_> = options.files.iter().cloned().map(Some).collect();
    let mut all_good = true;
    for game in if named.is_empty() { vec![options.game.game.clone()] } else { named } {
        let game = GameArgs { game, ..options.game.clone() };
        let (label, checkup) = match check_one(&game, examples.as_ref(), options.seed, built_in) {
            Ok(checked) => checked,
            Err(error) if options.files.len() < 2 && !options.json => return Err(error),
            // One student's file must not keep the others from being checked.
            Err(error) => {
                let label = game.game.unwrap_or_default();
                let findings = match error.downcast_ref() {
                    Some(Error::Rules(findings)) => findings.clone(),
                    _ => vec![Finding::error(label.clone(), format!("{error:#}"))],
                };
                (label, Checkup { findings, ..Checkup::default() })
            }
        };
        all_good &= !checkup.findings.iter().any(Finding::is_error);
        if options.json {
            writeln!(io::stdout(), "{}", as_json(&label, &checkup))?;
        } else {
            report_findings(&checkup.findings);
            checkup.cost.iter().for_each(report_cost);
            say(format_args!("{label}: {}{}", summary(&checkup), who_plays(&checkup)))?;
        }
    }
    Ok(all_good)
}

fn read_examples(path: &Path) -> Result<RuleFile> {
    let text = read_text(path).with_context(|| path.display().to_string())?;
    let file = RuleFile::parse(Source::new("examples", Some(path.into()), text));
    let unread = file.examples().into_iter().filter_map(Result::err);
    let wanted = Hook::Example.predicate();
    let near =
        file.predicates.keys().filter(|own| **own != wanted && closest(&own.name, [wanted.name.as_str()]).is_some());
    let misspelt = near.map(|own| {
        file.finding_about(Severity::Error, own, format!("`{own}` is no example"))
            .with_help(format!("did you mean `{wanted}`?"))
    });
    let errors: Vec<Finding> =
        file.findings.iter().filter(|finding| finding.is_error()).cloned().chain(unread).chain(misspelt).collect();
    ensure!(errors.is_empty(), Error::Rules(errors));
    ensure!(!file.examples().is_empty(), "{}: the file has no game_example/2", path.display());
    Ok(file)
}

/// With the game's file, as messages name it.
fn check_one(game: &GameArgs, examples: Option<&RuleFile>, seed: u64, built_in: BuiltIn) -> Result<(String, Checkup)> {
    let own_cpu = game.game.as_deref().map(Path::new).filter(|path| path.ends_with(MINIMAX));
    let files = match own_cpu {
        // A CPU is tried on classic.
        Some(path) => {
            let text = read_text(path).with_context(|| path.display().to_string())?;
            let classic = GameArgs { game: None, ..game.clone() }.files(built_in, false)?;
            classic.with_cpu(Some(classic.toolkit.check_cpu(Source::new(MINIMAX, Some(path.into()), text))))
        }
        None => game.files(built_in, true)?,
    };
    let options = game.options()?;
    let (label, library) =
        (own_cpu.map_or(files.game.file.source.label(), |path| path.display().to_string()), files.toolkit.findings());
    let checkup = patiently("Checking", || check(files, examples, &options, GAMES, seed, &Cancel::default()))?;
    Ok((label, Checkup { findings: [library, checkup.findings].concat(), ..checkup }))
}

fn count(checkup: &Checkup, severity: Severity) -> usize {
    checkup.findings.iter().filter(|finding| finding.severity == severity).count()
}

fn summary(checkup: &Checkup) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let problems = match [Severity::Error, Severity::Warning].map(|severity| count(checkup, severity)) {
        [0, 0] => "ok".into(),
        [errors, warnings] => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    };
    match (checkup.examples.iter().filter(|tried| tried.failure.is_none()).count(), checkup.examples.len()) {
        (_, 0) => problems,
        (passed, all) => format!("{problems}; {passed} of {} passed", counted(all, "example")),
    }
}

fn who_plays(checkup: &Checkup) -> String {
    match (checkup.method, checkup.uses_evaluation) {
        (None, _) => String::new(),
        (Some(method), None) => format!("; {method} plays"),
        (Some(method), Some(uses)) => {
            format!("; {method} plays, {} `{}`", if uses { "with" } else { "without" }, Hook::Evaluate)
        }
    }
}

fn report_cost(cost: &Cost) {
    complain(format_args!("speed: about {} random games a second", cost.rounded_rate()));
    for PredicateCost { predicate, line, share } in &cost.costliest {
        let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
        complain(format_args!("  {:3.0}% of the work is in {predicate}{line}", 100.0 * share));
    }
}

fn as_json(label: &str, checkup: &Checkup) -> Value {
    let findings = checkup.findings.iter().map(|finding| {
        let Finding { severity, file, message, help, .. } = finding;
        let severity = format!("{severity:?}").to_lowercase();
        json!({"severity": severity, "file": file, "line": finding.line(), "message": message, "help": help})
    });
    let examples = checkup.examples.iter().map(|tried| {
        json!({
            "file": tried.file, "line": tried.line, "moves": tried.example.moves,
            "expected": tried.example.expected.to_string(), "passed": tried.failure.is_none(), "failure": tried.failure,
        })
    });
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| count(checkup, severity));
    json!({
        "file": label, "ok": errors == 0, "errors": errors, "warnings": warnings,
        "search": checkup.method, "uses_evaluate": checkup.uses_evaluation,
        "games_per_second": checkup.cost.as_ref().map(|cost| cost.games_per_second),
        "costliest": checkup.cost.as_ref().map_or(&[][..], |cost| &cost.costliest),
        "findings": findings.collect::<Vec<_>>(), "examples": examples.collect::<Vec<_>>(),
    })
}
