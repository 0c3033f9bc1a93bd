//! A study of the rules in force.

use std::sync::Arc;

use crate::arena::matches::Entrant;
use crate::arena::study::{MOVE_TIME, Pace, Progress, RANDOM_MOVES, Report, Study, Sweep};
use crate::engine::{Error, Result, Rules};
use crate::game::{Level, SearchKind, Strength};
use crate::platform::{Job, Waker};
use crate::table::Table;

/// A wider range is swept in steps.
const MOST_SWEPT: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    /// `None` plays at random.
    pub level: Option<Level>,
    /// `None` leaves the number to the study.
    pub games: Option<u64>,
    /// The place of the option to sweep, among the game's.
    pub swept: Option<usize>,
}

impl Default for Plan {
    fn default() -> Self {
        Self { level: Some(Level::Max), games: None, swept: None }
    }
}

pub enum StudyAction {
    Choose(Plan),
    Run,
    Stop,
}

#[derive(Default)]
pub struct Studying {
    pub plan: Plan,
    /// What is being studied, or was, and the level that plays it.
    pub subject: Option<(Arc<Rules>, Option<Level>)>,
    pub progress: Arc<Progress>,
    pub result: Option<Result<Report>>,
    /// The result is of the games that had ended by then.
    pub is_stopped: bool,
    running: Option<Job<Report, Error>>,
}

impl Studying {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// A study of other rules than the table's is dropped.
    pub fn tick(&mut self, table: &Table) {
        if self.subject.as_ref().map(|(rules, _)| Arc::as_ptr(rules)) != table.rules().map(Arc::as_ptr) {
            self.clear();
        }
        self.result = Job::finish(&mut self.running).or(self.result.take());
    }

    pub fn perform(&mut self, action: StudyAction, table: &Table, search: Option<SearchKind>, waker: &Waker) {
        match action {
            StudyAction::Choose(plan) => self.plan = plan,
            StudyAction::Run => self.run(table, search, waker),
            StudyAction::Stop if self.running.take().is_some() => {
                (self.result, self.is_stopped) = (self.progress.so_far().map(Ok), true)
            }
            StudyAction::Stop => {}
        }
    }

    fn clear(&mut self) {
        (self.subject, self.result, self.running) = (None, None, None);
    }

    fn run(&mut self, table: &Table, search: Option<SearchKind>, waker: &Waker) {
        let Some(cpu) = table.cpu() else { return };
        let Plan { level, games, swept } = self.plan;
        let swept = swept.and_then(|place| cpu.rules().about.options.get(place));
        let sweep = swept.map(|option| Sweep { option: option.name.clone(), values: option.range.spread(MOST_SWEPT) });
        let strength = Strength { level: level.unwrap_or_default(), time: MOVE_TIME, search };
        (self.subject, self.progress, self.result) = (Some((cpu.rules().clone(), level)), Arc::default(), None);
        self.is_stopped = false;
        let study = Study {
            cpu: cpu.sibling(),
            player: if level.is_some() { Entrant::Cpu(strength) } else { Entrant::Random },
            games,
            random_moves: RANDOM_MOVES,
            strength,
            pace: Pace::Fitted,
            sweep,
            seed: fastrand::u64(..),
            progress: self.progress.clone(),
        };
        self.running = Some(Job::spawn(waker, study));
    }
}
