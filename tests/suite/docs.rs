//! The code in the documentation runs, and no message or task is missing.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::*;

fn prolog_blocks(page: &str) -> Vec<String> {
    let text = fs::read_to_string(project_file(page)).unwrap();
    text.split("```prolog\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_readmes_first_edit_works() {
    let engine = load_text(&classic_and(&prolog_blocks("README.md")[0]));
    assert_eq!(at(&engine, "a1 b2 a3 a2 c1 b1 c3").outcome, Outcome::Won(Side::Cross));
}

/// Each block of Prolog is added to the file last created, and each command must print what follows it.
#[test]
fn the_tutorial_does_what_it_says() {
    let (home, mut name, mut file, mut commands) = (Home::new(), "", String::new(), 0);
    let text = fs::read_to_string(project_file("docs/tutorial.md")).unwrap();
    for block in text.split("```") {
        if let Some((_, rest)) = block.split_once("Create `") {
            (name, file) = (rest.split('`').next().unwrap(), String::new());
        }
        if let Some(clauses) = block.strip_prefix("prolog\n") {
            file += clauses;
            fs::write(home.path(name), &file).unwrap();
        }
        for session in block.strip_prefix("console\n").into_iter().flat_map(|block| block.split("$ tictaclog ").skip(1))
        {
            let (command, expected) = session.split_once('\n').unwrap();
            let quoted = command.split('"').zip([false, true].into_iter().cycle());
            let arguments: Vec<&str> = quoted
                .flat_map(|(part, is_quoted)| if is_quoted { vec![part] } else { part.split_whitespace().collect() })
                .collect();
            assert_eq!(home.run(&arguments, "").out, expected, "{command}");
            commands += 1;
        }
    }
    assert!(commands >= 10);
}

#[test]
fn each_example_of_the_contract_passes_the_check() {
    let mut files = 0;
    for block in prolog_blocks("docs/rule-contract.md") {
        let Some(name) =
            block.lines().next().and_then(|line| line.strip_prefix("% ")).filter(|name| name.ends_with(".pl"))
        else {
            continue;
        };
        let (game, cpu) = if name == MINIMAX { (shipped("win.pl"), &*block) } else { (&*block, shipped(MINIMAX)) };
        let findings = checked(crate::support::files(game, cpu), 2);
        assert!(findings.iter().all(|finding| finding.severity == Severity::Note), "{name}: {findings:?}");
        files += 1;
    }
    assert!(files >= 14);
}

/// The text of every file under `folder`.
fn sources(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap() }).collect()
}

#[test]
fn a_web_worker_answers_every_task() {
    let code = ["arena", "players", "table", "workshop", "ui"]
        .map(|folder| sources(&project_file("src").join(folder)))
        .concat();
    let implementers = |name: &str| {
        let start = format!("impl {name} for ");
        Vec::from_iter(code.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix(" {")))
    };
    let requests = implementers("Request").into_iter().map(|request| format!("Ask<{request}>"));
    let tasks: BTreeSet<_> = implementers("Task").into_iter().map(String::from).chain(requests).collect();
    let web = fs::read_to_string(project_file("src/web.rs")).unwrap();
    let answered = web.lines().filter_map(|line| line.trim().strip_prefix("answer::<")?.strip_suffix(">,"));
    assert!(tasks.contains("Load") && tasks.contains("Ask<TakeTurn>"), "{tasks:?}");
    assert_eq!(tasks, answered.filter_map(|path| Some(path.rsplit("::").next()?.to_owned())).collect());
}

#[test]
fn all_languages_have_every_message_and_no_other() {
    let code = sources(&project_file("src/ui"));
    let calls = code.match_indices("t!(").filter(|(at, _)| !code[..*at].ends_with(char::is_alphabetic));
    let used: BTreeSet<_> = calls
        .filter_map(|(at, _)| Some(code[at + 3..].trim_start().strip_prefix('"')?.split('"').next()?.to_owned()))
        .collect();
    let placeholders = ["en", "es", "vi"].map(|language| {
        let text = fs::read_to_string(project_file(&format!("assets/i18n/{language}.ftl"))).unwrap();
        assert!(fluent_bundle::FluentResource::try_new(text.clone()).is_ok(), "{language}");
        let messages: Vec<(&str, &str)> = text.lines().filter_map(|line| line.split_once(" = ")).collect();
        assert_eq!(messages.iter().map(|(id, _)| id.to_string()).collect::<BTreeSet<_>>(), used, "{language}");
        let mut names = BTreeSet::new();
        let mut id = "";
        for line in text.lines() {
            id = line.split_once(" = ").map_or(id, |(id, _)| id);
            names.extend(line.split('$').skip(1).map(|rest| format!("{id} {}", rest.split(' ').next().unwrap())));
        }
        names
    });
    assert!(placeholders.iter().all(|names| *names == placeholders[0]));
}
