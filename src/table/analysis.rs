//! Hints, analysis, best lines and reviews. They have a worker of their own, so none delays a move.

use std::sync::Arc;

use super::Table;
use crate::engine::Error;
use crate::game::{Move, Rating, SearchKind, State, Strength};
use crate::platform::Waker;
use crate::players::puzzles::{FindPuzzles, Puzzle};
use crate::players::requests::{Ask, FirstChoices, Hint, Line, LineMove, Rate, Request};
use crate::players::review::{Mistake, Review, Reviewed};
use crate::players::{Cpu, Pending};

pub struct Analysis {
    waker: Waker,
    cpu: Option<Arc<Cpu>>,
    /// The table's version and search that the answers belong to.
    about: (u64, Option<SearchKind>),
    reviewed: Vec<Move>,
    line_from: Option<Move>,
    pub hint: Pending<Move>,
    pub values: Pending<Vec<(Move, Rating)>>,
    pub first_choices: Pending<Vec<(Move, f32)>>,
    pub line: Pending<Vec<LineMove>>,
    pub review: Pending<Reviewed>,
    pub puzzles: Pending<Vec<Puzzle>>,
    /// Whether the first choices are wanted.
    pub is_shading: bool,
    pub fault: Option<Error>,
}

impl Analysis {
    pub fn new(waker: Waker) -> Self {
        let (hint, values, first_choices, line, review) = Default::default();
        Self {
            waker,
            cpu: None,
            about: (0, None),
            reviewed: vec![],
            line_from: None,
            hint,
            values,
            first_choices,
            is_shading: false,
            line,
            review,
            puzzles: Pending::default(),
            fault: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.hint.is_busy()
            || self.values.is_busy()
            || self.first_choices.is_busy()
            || self.line.is_busy()
            || self.review.is_busy()
            || !self.puzzles.is_idle()
    }

    /// Drops what no longer applies to the table, and keeps the analysis going while it is on.
    pub fn tick(&mut self, table: &Table, analysing: bool) {
        let identity = |cpu: &Arc<Cpu>| (Arc::as_ptr(cpu.rules()), cpu.schooling.stamp);
        if self.cpu.as_ref().map(identity) != table.cpu().map(identity) {
            self.cpu = table.cpu().map(|cpu| Arc::new(cpu.sibling()));
            (self.review, self.puzzles) = Default::default();
        }
        let about = (table.version(), table.strength().search);
        if std::mem::replace(&mut self.about, about) != about {
            (self.hint, self.values, self.first_choices, self.line, self.line_from, self.fault) = Default::default();
        }
        if self.reviewed != table.record().moves {
            self.review = Pending::default();
        }
        if !analysing || !self.is_shading {
            self.first_choices = Pending::default();
        } else if self.first_choices.is_idle() && self.fault.is_none() && !table.is_busy() {
            self.first_choices = self.ask(table, |state, _| FirstChoices(state));
        }
        if !analysing {
            (self.values, self.line, self.line_from) = Default::default();
        } else if self.values.is_idle() && self.fault.is_none() && !table.is_busy() {
            self.values = self.ask(table, Rate);
        }
        self.puzzles.tick();
        let faults = [
            self.hint.tick_or_fail(),
            self.values.tick_or_fail(),
            self.first_choices.tick_or_fail(),
            self.line.tick_or_fail(),
            self.review.tick_or_fail(),
        ];
        self.fault = faults.into_iter().flatten().next_back().or(self.fault.take());
    }

    pub fn mistakes(&self) -> &[Mistake] {
        self.review.get().map_or(&[], |reviewed| &reviewed.mistakes)
    }

    pub fn ask_for_hint(&mut self, table: &Table) {
        if table.awaits_human() && self.hint.is_idle() {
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

    pub fn ask_for_puzzles(&mut self, request: FindPuzzles) {
        self.puzzles = self.start(Some(request));
    }

    /// About the position shown, unless the game is over there.
    fn ask<R: Request>(&self, table: &Table, request: impl FnOnce(State, Strength) -> R) -> Pending<R::Reply> {
        let state = table.ply().map(|ply| ply.state.clone()).filter(|state| !state.outcome.is_over());
        self.start(state.map(|state| request(state, table.strength())))
    }

    fn start<R: Request>(&self, request: Option<R>) -> Pending<R::Reply> {
        self.cpu
            .clone()
            .zip(request)
            .map(|(cpu, request)| Pending::new(&self.waker, Ask(cpu, request)))
            .unwrap_or_default()
    }
}
