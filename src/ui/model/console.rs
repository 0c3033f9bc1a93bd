//! Goals put to the rules in force.

use std::collections::VecDeque;
use std::time::Duration;

use crate::engine::{Answers, Rules};
use crate::platform::Waker;
use crate::players::Pending;
use crate::players::requests::{Ask, Query};
use crate::rules::RuleFile;
use crate::table::Table;
use crate::workshop::draft::Draft;

const MOST_ANSWERS: usize = 12;
/// There is a button to stop it sooner.
const LONGEST: Duration = Duration::from_secs(60);

const MOST_KEPT: usize = 100;

#[derive(Default)]
pub struct Console {
    pub goal: String,
    /// The latest last.
    pub transcript: VecDeque<Exchange>,
    /// The goals that were run, each once, the latest last.
    pub history: Vec<String>,
    count: u64,
}

pub struct Exchange {
    pub number: u64,
    pub goal: String,
    pub asked: Pending<Answers>,
    /// A predicate of the goal that only unsaved text defines.
    pub unsaved: Option<String>,
}

impl Console {
    pub fn is_busy(&self) -> bool {
        self.transcript.back().is_some_and(|last| last.asked.is_busy())
    }

    pub fn tick(&mut self) {
        self.transcript.back_mut().into_iter().for_each(|last| last.asked.tick());
    }

    pub fn run(&mut self, table: &Table, drafts: &[anyhow::Result<Draft>], waker: &Waker) {
        let (Some(cpu), Some(ply)) = (table.cpu().cloned(), table.ply().cloned()) else { return };
        self.stop();
        let goal = std::mem::take(&mut self.goal);
        self.history.retain(|known| *known != goal);
        self.history.extend(Some(goal.clone()).filter(|goal| !goal.trim().is_empty()));
        let query = Query { goal: goal.clone(), state: ply.state, most: MOST_ANSWERS, time: LONGEST };
        self.count += 1;
        self.transcript.drain(..(self.transcript.len() + 1).saturating_sub(MOST_KEPT));
        let unsaved = drafts.iter().flatten().find_map(|draft| unsaved_predicate(&goal, draft, cpu.rules()));
        let asked = Pending::new(waker, Ask(cpu, query));
        self.transcript.push_back(Exchange { number: self.count, goal, asked, unsaved });
    }

    pub fn stop(&mut self) {
        self.transcript.back_mut().into_iter().for_each(|last| last.asked.stop());
    }
}

fn unsaved_predicate(goal: &str, draft: &Draft, rules: &Rules) -> Option<String> {
    let is_named = |name: &str| goal.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
    let is_saved = |own| [rules.game_file()].into_iter().chain(rules.cpu_file()).any(|file| file.defines(own));
    let edited = draft.is_unsaved().then(|| RuleFile::parse(draft.source()))?;
    edited.predicates.keys().find(|own| is_named(&own.name) && !is_saved(own)).map(ToString::to_string)
}
