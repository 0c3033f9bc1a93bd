//! Hints, analysis, best lines and reviews. They have a worker of their own, so none delays a move.

use std::sync::Arc;
use std::time::Duration;

use super::{Job, Ply, Table, Waker};
use crate::engine::{Cancel, Error, Limits, Result, State};
use crate::game::{Level, Move, Value};
use crate::search::{Cpu, Search};

/// How far a line is shown where nothing is proved.
const GUESSED_LINE: u32 = 6;
const LONGEST_LINE: u32 = 15;
const LINE_TIME_PER_MOVE: Duration = Duration::from_millis(150);
const REVIEW_TIME: Duration = Duration::from_secs(10);

/// A move after which its player's result was provably worse than it could have been.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    /// The number of moves before it.
    pub cursor: usize,
    pub played: (Move, Value),
    pub better: (Move, Value),
}

/// An answer that has been asked for.
pub struct Pending<T> {
    job: Option<Job<T>>,
    answer: Option<T>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { job: None, answer: None }
    }
}

impl<T: Send + 'static> Pending<T> {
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

pub struct Study {
    waker: Waker,
    cpu: Option<Arc<Cpu>>,
    /// The table's version and search that the answers belong to.
    about: (u64, Option<Search>),
    reviewed: Vec<Move>,
    line_from: Option<Move>,
    pub hint: Pending<Move>,
    pub values: Pending<Vec<(Move, Value)>>,
    pub line: Pending<Vec<Move>>,
    pub review: Pending<Vec<Mistake>>,
    pub fault: Option<Error>,
}

impl Study {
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
            self.values = self
                .ask(table, |cpu, state, search, limits, cancel| Ok(cpu.move_values(state, search, limits, cancel)?.0));
        }
        self.hint.poll(&mut self.fault);
        self.values.poll(&mut self.fault);
        self.line.poll(&mut self.fault);
        self.review.poll(&mut self.fault);
    }

    pub fn ask_for_hint(&mut self, table: &Table) {
        if table.awaits_human() && !self.hint.is_asked() {
            self.hint = self
                .ask(table, |cpu, state, search, limits, cancel| Ok(cpu.best_move(state, search, limits, cancel)?.0));
        }
    }

    /// Works out the best line that starts with the analysed move that is pointed at.
    pub fn point_at(&mut self, table: &Table, pointed: Option<Move>) {
        let rated =
            self.values.get().and_then(|values| values.iter().find(|(rated, _)| Some(*rated) == pointed)).copied();
        if std::mem::replace(&mut self.line_from, rated.map(|(first, _)| first)) == self.line_from {
            return;
        }
        self.line = Pending::default();
        let Some((first, value)) = rated else { return };
        let length =
            value.plies().unwrap_or(if value.is_proved() { LONGEST_LINE } else { GUESSED_LINE }).min(LONGEST_LINE);
        self.line = self.ask(table, move |cpu, state, search, limits, cancel| {
            let limits = if value.plies().is_some() { limits } else { Limits { time: LINE_TIME_PER_MOVE, ..limits } };
            let mut line = vec![first];
            let mut state = cpu.engine.play(state, first, cancel)?;
            while !state.outcome.is_over() && line.len() < length as usize {
                let (reply, _) = cpu.best_move(&state, search, limits, cancel)?;
                state = cpu.engine.play(&state, reply, cancel)?;
                line.push(reply);
            }
            Ok(line)
        });
    }

    pub fn ask_for_review(&mut self, table: &Table) {
        let Some(cpu) = self.cpu.clone() else { return };
        self.reviewed = table.record().moves.clone();
        let (plies, moves, search) = (table.plies().to_vec(), self.reviewed.clone(), table.strength().search);
        self.review = Pending {
            job: Some(Job::spawn(&self.waker, move |cancel| review(&cpu, &plies, &moves, search, cancel))),
            answer: None,
        };
    }

    fn ask<T: Send + 'static>(
        &self,
        table: &Table,
        question: impl FnOnce(&Cpu, &State, Option<Search>, Limits, &Cancel) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let state = table.ply().map(|ply| ply.state.clone()).filter(|state| !state.outcome.is_over());
        let strength = table.strength();
        let limits = Limits::new(Level::Max, strength.time, 0);
        let job = self.cpu.clone().zip(state).map(|(cpu, state)| {
            Job::spawn(&self.waker, move |cancel| question(&cpu, &state, strength.search, limits, cancel))
        });
        Pending { job, answer: None }
    }
}

fn review(cpu: &Cpu, plies: &[Ply], moves: &[Move], search: Option<Search>, cancel: &Cancel) -> Result<Vec<Mistake>> {
    let time = (REVIEW_TIME / plies.len().max(1) as u32).clamp(Duration::from_millis(100), Limits::DEFAULT_TIME);
    let limits = Limits::new(Level::Max, time, 0);
    let mut mistakes = Vec::new();
    // Backwards, because what a search proves late in a game helps it earlier.
    for (cursor, pair) in plies.windows(2).enumerate().rev() {
        let (values, _) = cpu.move_values(&pair[0].state, search, limits, cancel)?;
        let played = values.iter().find(|(rated, _)| *rated == moves[cursor]);
        if let (Some(&played), Some(&better)) = (played, values.first())
            && matches!(
                (played.1, better.1),
                (Value::Loss(_), Value::Win(_) | Value::Draw | Value::Estimate(_)) | (Value::Draw, Value::Win(_))
            )
        {
            mistakes.insert(0, Mistake { cursor, played, better });
        }
    }
    Ok(mistakes)
}
