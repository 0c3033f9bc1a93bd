//! `gomocup`: the protocol of Piskvork and of tournament managers.

mod brain;
mod clock;

use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::Result;

use self::brain::{Brain, LAST_SEARCH};
use super::options::{CpuArgs, RulesArg};
use super::terminal::{input_lines, say};
use crate::game::Cancel;
use crate::rules::BuiltIn;

/// Hands over one line at a time, so that in a script `END` is seen only during the last command.
/// `ending` is set then, and `cancel` when that command has had its time.
fn listen(ending: Cancel, cancel: Cancel) -> Receiver<String> {
    let (sender, lines) = sync_channel(0);
    std::thread::spawn(move || {
        for line in input_lines()
            .filter_map(|line| line.map_err(|error| say(format_args!("ERROR {error}"))).ok())
            .filter(|line| !line.is_empty())
        {
            if line.eq_ignore_ascii_case("END") {
                ending.cancel();
                drop(sender);
                std::thread::sleep(LAST_SEARCH * 2);
                return cancel.cancel();
            }
            _ = sender.send(line);
        }
    });
    lines
}

pub fn run(rules: &RulesArg, cpu: &CpuArgs, built_in: BuiltIn) -> Result<bool> {
    let (ending, cancel) = (Cancel::default(), Cancel::default());
    let lines = listen(ending.clone(), cancel.clone());
    let mut brain = Brain::new(rules, cpu, built_in, ending, cancel.clone());
    while let Ok(line) = lines.recv() {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let command = command.to_uppercase();
        let answer = brain.obey(&command, rest.trim(), &lines);
        if answer.is_err() && cancel.is_cancelled() {
            break;
        }
        if let Some(answer) =
            answer.unwrap_or_else(|error| Some(format!("ERROR {}", format!("{error:#}").replace('\n', "; "))))
        {
            say(answer)?;
        }
    }
    Ok(true)
}
