//! The rules before and after an edit, each solved.

use std::sync::Arc;

use crate::engine::Error;
use crate::engine::Rules;
use crate::game::Side;
use crate::platform::{Job, Waker};
use crate::rules::Hook;
use crate::workshop::verdict::{Solve, Verdict};

/// Whether it is worth telling of a game's patterns, or of the lack of them.
pub fn is_about_patterns(rules: &Rules) -> bool {
    let features = rules.features();
    let otherwise = features.first_of([Hook::Start, Hook::Grid, Hook::GameMove, Hook::Result, Hook::Stuck]);
    rules.patterns.as_ref().is_ok_and(|patterns| !patterns.is_empty()) || otherwise.is_none()
}

pub struct Version {
    pub rules: Arc<Rules>,
    pub verdict: Option<Verdict>,
}

impl Version {
    pub fn patterns(&self) -> Option<usize> {
        let count =
            |player| Some(self.rules.patterns.as_ref().ok()?.iter().filter(|pattern| pattern.winner == player).count());
        count(Side::Cross).max(count(Side::Nought))
    }
}

pub struct Comparison {
    waker: Waker,
    pub before: Option<Version>,
    pub now: Option<Version>,
    solving: Option<Job<Verdict, Error>>,
    cancelled: bool,
}

impl Comparison {
    pub fn new(waker: Waker) -> Self {
        Self { waker, before: None, now: None, solving: None, cancelled: false }
    }

    pub fn is_busy(&self) -> bool {
        self.solving.is_some()
    }

    pub fn compare(&mut self, before: Option<Arc<Rules>>, now: Arc<Rules>) {
        let known = self.now.take();
        self.before = before.map(|rules| {
            known.filter(|known| Arc::ptr_eq(&known.rules, &rules)).unwrap_or(Version { rules, verdict: None })
        });
        (self.now, self.solving, self.cancelled) = (Some(Version { rules: now, verdict: None }), None, false);
    }

    /// Solves one side after the other, and only while somebody is looking.
    pub fn tick(&mut self, is_shown: bool) {
        let mut open = [&mut self.now, &mut self.before].into_iter().flatten().filter(|side| side.verdict.is_none());
        if let Some(verdict) = Job::finish(&mut self.solving) {
            open.next().into_iter().for_each(|side| side.verdict = Some(verdict.clone().unwrap_or(Verdict::Failed)));
        }
        if let Some(side) = open.next().filter(|_| is_shown && !self.cancelled && self.solving.is_none()) {
            let rules = side.rules.clone();
            self.solving = Some(Job::spawn(&self.waker, Solve(rules)));
        }
    }

    pub fn cancel(&mut self) {
        (self.solving, self.cancelled) = (None, true);
    }
}
