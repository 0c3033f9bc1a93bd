//! Solving a puzzle on the table, against its longest defence.

use std::time::Duration;

use super::solving::Solving;
use super::{Model, Notice, PACE};
use crate::game::Move;
use crate::platform::Instant;
use crate::players::puzzles::FindPuzzles;
use crate::storage::{Record, Seats};

const SEARCH_TIME: Duration = Duration::from_secs(20);

impl Model {
    pub fn find_puzzle(&mut self, depth: u32) {
        self.puzzle_depth = depth;
        self.analysis.ask_for_puzzles(FindPuzzles {
            count: 1,
            depths: depth..=depth,
            time: SEARCH_TIME,
            seed: fastrand::u64(..),
        });
    }

    /// The puzzle on the table, and how many plies of its solution lead to the position shown.
    pub fn solving(&self) -> Option<(&Solving, usize)> {
        let (solving, record) = (self.solving.as_ref()?, self.table.record());
        let is_shown =
            record.is_puzzle && record.seats == Seats::TWO_PLAYERS && record.moves.starts_with(&solving.puzzle.moves);
        Some((solving, self.table.cursor().checked_sub(solving.puzzle.moves.len()).filter(|_| is_shown)?))
    }

    /// A person's move. In a puzzle, one that is legal but misses is only told so.
    pub fn play(&mut self, chosen: Move) {
        let is_legal = self.table.ply().is_some_and(|ply| ply.state.legal.contains(&chosen));
        let wanted = self.solving().and_then(|(solving, step)| solving.puzzle.solution.get(step));
        let miss = Some(chosen).filter(|_| is_legal && wanted.is_some_and(|wanted| !wanted.contains(&chosen)));
        self.solving.iter_mut().for_each(|solving| solving.miss = miss);
        if miss.is_none() {
            self.table.play(chosen);
        }
    }

    pub fn hint(&mut self) {
        match self.solving().and_then(|(solving, step)| solving.puzzle.line().get(step).copied()) {
            Some(next) => self.analysis.hint.answer = Some(Ok(next)),
            None => self.analysis.ask_for_hint(&self.table),
        }
    }

    pub(super) fn awaits_defence(&self) -> bool {
        self.solving.as_ref().is_some_and(|solving| solving.due.is_some())
    }

    /// Gives the time at which to call again, if any.
    pub(super) fn tick_puzzle(&mut self) -> Option<Instant> {
        self.take_up_puzzle();
        let is_last = self.table.cursor() == self.table.record().moves.len() && self.table.awaits_human();
        let turn = self.table.ply().map(|ply| ply.state.turn).filter(|_| is_last);
        let defending = self.solving().filter(|(solving, _)| turn == Some(solving.puzzle.solver.other()));
        let defence = defending.and_then(|(solving, step)| solving.puzzle.line().get(step).copied());
        let (solving, now) = (self.solving.as_mut()?, Instant::now());
        solving.due = defence.map(|_| solving.due.unwrap_or(now + PACE));
        if solving.due.take_if(|due| now >= *due).is_some() {
            self.table.play(defence?);
        }
        solving.due
    }

    fn take_up_puzzle(&mut self) {
        match self.analysis.puzzles.answer.take().map(|found| found.map(|mut found| found.pop())) {
            Some(Ok(Some(puzzle))) => {
                let Record { game, options, .. } = self.table.record().clone();
                let record = Record::new(game, options, Seats::TWO_PLAYERS);
                self.open(Record { moves: puzzle.moves.clone(), is_puzzle: true, ..record });
                self.solving = Some(Solving { puzzle, miss: None, due: None });
            }
            Some(Ok(None)) => self.notices.push(Notice::info(t!("puzzle-none", count = self.puzzle_depth))),
            Some(Err(error)) => self.notices.push(Notice::problem(error.to_string())),
            None => {}
        }
    }
}
