//! The rules before and after an edit, each solved.

use std::sync::Arc;

use crate::engine::{Error, Rules};
use crate::game::{Effort, Side};
use crate::platform::{Job, Waker};
use crate::players::Pending;
use crate::rules::Hook;
use crate::workshop::trial::{Examine, Measure, Play};
use crate::workshop::verdict::{Solve, Verdict};

/// Whether it is worth telling of a game's patterns, or of the lack of them.
pub fn is_about_patterns(rules: &Rules) -> bool {
    let features = rules.features();
    let otherwise = features.first_of([Hook::Start, Hook::Grid, Hook::GameMove, Hook::Result, Hook::Stuck]);
    rules.patterns().as_ref().is_ok_and(|patterns| !patterns.is_empty()) || otherwise.is_none()
}

pub struct Version {
    pub rules: Arc<Rules>,
    pub verdict: Option<Verdict>,
    /// What its `minimax.pl` spends on the first move.
    pub effort: Pending<Effort>,
}

impl Version {
    fn new(rules: Arc<Rules>) -> Self {
        Self { rules, verdict: None, effort: Pending::default() }
    }

    pub fn patterns(&self) -> Option<usize> {
        let count = |player| {
            Some(self.rules.patterns().as_ref().ok()?.iter().filter(|pattern| pattern.winner == player).count())
        };
        count(Side::Cross).max(count(Side::Nought))
    }
}

pub struct Comparison {
    waker: Waker,
    pub before: Option<Version>,
    pub now: Option<Version>,
    /// How well the `minimax.pl` in force plays.
    pub play: Pending<Play>,
    solving: Option<Job<Verdict, Error>>,
    cancelled: bool,
}

impl Comparison {
    pub fn new(waker: Waker) -> Self {
        Self { waker, before: None, now: None, play: Pending::default(), solving: None, cancelled: false }
    }

    pub fn is_busy(&self) -> bool {
        self.solving.is_some()
            || self.play.is_busy()
            || self.now.iter().chain(&self.before).any(|side| side.effort.is_busy())
    }

    /// Whether the last edit was one of `minimax.pl`.
    pub fn is_about_cpu(&self) -> bool {
        let text = |side: &Option<Version>| Some(&side.as_ref()?.rules.cpu_file()?.source.text).cloned();
        text(&self.before).zip(text(&self.now)).is_some_and(|(before, now)| before != now)
    }

    pub fn compare(&mut self, before: Option<Arc<Rules>>, now: Arc<Rules>) {
        let known = self.now.take();
        self.before =
            before.map(|rules| known.filter(|known| Arc::ptr_eq(&known.rules, &rules)).unwrap_or(Version::new(rules)));
        (self.now, self.solving, self.cancelled) = (Some(Version::new(now)), None, false);
        self.play = Pending::default();
    }

    /// Solves one side after the other, and only while somebody is looking.
    pub fn tick(&mut self, is_shown: bool) {
        if self.is_about_cpu() {
            return self.try_cpu(is_shown);
        }
        let mut open = [&mut self.now, &mut self.before].into_iter().flatten().filter(|side| side.verdict.is_none());
        if let Some(verdict) = Job::finish(&mut self.solving) {
            open.next().into_iter().for_each(|side| side.verdict = Some(verdict.clone().unwrap_or(Verdict::Failed)));
        }
        if let Some(side) = open.next().filter(|_| is_shown && !self.cancelled && self.solving.is_none()) {
            let rules = side.rules.clone();
            self.solving = Some(Job::spawn(&self.waker, Solve(rules)));
        }
    }

    /// One thing at a time, so that the times can be compared.
    fn try_cpu(&mut self, is_shown: bool) {
        self.play.tick();
        self.now.iter_mut().chain(&mut self.before).for_each(|side| side.effort.tick());
        if !is_shown || self.cancelled || self.is_busy() {
            return;
        }
        if let Some(side) = self.now.iter_mut().chain(&mut self.before).find(|side| side.effort.is_idle()) {
            side.effort = Pending::new(&self.waker, Measure(side.rules.clone()));
        } else if let Some(now) = self.now.as_ref().filter(|_| self.play.is_idle()) {
            self.play = Pending::new(&self.waker, Examine(now.rules.clone()));
        }
    }

    pub fn cancel(&mut self) {
        self.play.stop();
        self.now.iter_mut().chain(&mut self.before).for_each(|side| side.effort.stop());
        (self.solving, self.cancelled) = (None, true);
    }
}
