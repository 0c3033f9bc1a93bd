//! Hints, analysis, best lines and reviews. They have a worker of their own, so none delays a move.

use std::sync::Arc;

use super::Table;
use crate::engine::Error;
use crate::game::{Move, Rating, Search, State, Strength};
use crate::platform::{Job, Portable, Waker};
use crate::players::Cpu;
use crate::players::requests::{Ask, Hint, Line, Mistake, Rate, Request, Review, Step};

/// An answer that has been asked for.
pub struct Pending<T> {
    job: Option<Job<T, Error>>,
    answer: Option<T>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { job: None, answer: None }
    }
}

impl<T: Portable> Pending<T> {
    pub fn get(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    fn is_asked(&self) -> bool {
        self.job.is_some() || self.answer.is_some()
    }

    fn poll(&mut self, fault: &mut Option<Error>) {
        match Job::finish(&mut self.job) {
            Some(Ok(answer)) => self.answer = Some(answer),
            Some(Err(error)) => *fault = Some(error),
            None => {}
        }
    }
}

pub struct Analysis {
    waker: Waker,
    cpu: Option<Arc<Cpu>>,
    /// The table's version and search that the answers belong to.
    about: (u64, Option<Search>),
    reviewed: Vec<Move>,
    line_from: Option<Move>,
    pub hint: Pending<Move>,
    pub values: Pending<Vec<(Move, Rating)>>,
    pub line: Pending<Vec<Step>>,
    pub review: Pending<Vec<Mistake>>,
    pub fault: Option<Error>,
}

impl Analysis {
    pub fn new(waker: Waker) -> Self {
        let (hint, values, line, review) = Default::default();
        Self {
            waker,
            cpu: None,
            about: (0, None),
            reviewed: vec![],
            line_from: None,
            hint,
            values,
            line,
            review,
            fault: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.hint.is_running() || self.values.is_running() || self.line.is_running() || self.review.is_running()
    }

    /// Drops what no longer applies to the table, and keeps the analysis going while it is on.
    pub fn tick(&mut self, table: &Table, analysing: bool) {
        if self.cpu.as_ref().map(|cpu| Arc::as_ptr(cpu.rules())) != table.rules().map(Arc::as_ptr) {
            self.cpu = table.cpu().map(|cpu| Arc::new(cpu.sibling()));
            self.review = Pending::default();
        }
        let about = (table.version(), table.strength().search);
        if std::mem::replace(&mut self.about, about) != about {
            (self.hint, self.values, self.line, self.line_from, self.fault) = Default::default();
        }
        if self.reviewed != table.record().moves {
            self.review = Pending::default();
        }
        if !analysing {
            (self.values, self.line, self.line_from) = Default::default();
        } else if !self.values.is_asked() && self.fault.is_none() && !table.is_busy() {
            self.values = self.ask(table, Rate);
        }
        self.hint.poll(&mut self.fault);
        self.values.poll(&mut self.fault);
        self.line.poll(&mut self.fault);
        self.review.poll(&mut self.fault);
    }

    pub fn ask_for_hint(&mut self, table: &Table) {
        if table.awaits_human() && !self.hint.is_asked() {
            self.hint = self.ask(table, Hint);
        }
    }

    /// Works out the best line that starts with the analysed move that is pointed at.
    pub fn point_at(&mut self, table: &Table, pointed: Option<Move>) {
        let rated =
            self.values.get().and_then(|values| values.iter().find(|(rated, _)| Some(*rated) == pointed)).copied();
        if std::mem::replace(&mut self.line_from, rated.map(|(first, _)| first)) == self.line_from {
            return;
        }
        self.line = rated
            .map(|(first, rating)| self.ask(table, |state, strength| Line(state, strength, (first, rating.value))))
            .unwrap_or_default();
    }

    pub fn ask_for_review(&mut self, table: &Table) {
        self.reviewed = table.record().moves.clone();
        let turns = table.plies().windows(2).map(|pair| pair[0].state.clone()).zip(self.reviewed.clone());
        self.review = self.start(Some(Review(turns.collect(), table.strength())));
    }

    /// About the position shown, unless the game is over there.
    fn ask<R: Request>(&self, table: &Table, request: impl FnOnce(State, Strength) -> R) -> Pending<R::Reply> {
        let state = table.ply().map(|ply| ply.state.clone()).filter(|state| !state.outcome.is_over());
        self.start(state.map(|state| request(state, table.strength())))
    }

    fn start<R: Request>(&self, request: Option<R>) -> Pending<R::Reply> {
        let job = self.cpu.clone().zip(request).map(|(cpu, request)| Job::spawn(&self.waker, Ask(cpu, request)));
        Pending { job, answer: None }
    }
}
