//! Goals put to the rules in force.

use std::time::Duration;

use crate::engine::{Answers, Error, Result};
use crate::platform::{Job, Waker};
use crate::players::requests::Ask;
use crate::players::requests::Query;
use crate::table::Table;

const MOST_ANSWERS: usize = 12;
/// There is a button to stop it sooner.
const LONGEST: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Console {
    pub goal: String,
    running: Option<Job<Answers, Error>>,
    pub result: Option<Result<Answers>>,
}

impl Console {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn tick(&mut self) {
        self.result = Job::finish(&mut self.running).or(self.result.take());
    }

    pub fn run(&mut self, table: &Table, waker: &Waker) {
        let (Some(cpu), Some(ply)) = (table.cpu().cloned(), table.ply().cloned()) else { return };
        let goal = self.goal.clone();
        self.result = None;
        let query = Query { goal, state: ply.state, most: MOST_ANSWERS, time: LONGEST };
        self.running = Some(Job::spawn(waker, Ask(cpu, query)));
    }

    pub fn stop(&mut self) {
        (self.running, self.result) = (None, Some(Err(Error::Cancelled)));
    }
}
