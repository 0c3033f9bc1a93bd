//! A game's compiled rules, which are trusted only for as long as Scryer agrees with them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use fastrand::Rng;

use crate::engine::{Engine, Error, Result};
use crate::game::{Aim, Cancel, Effort, Game, Limits, Move, Simulation, State, Value};
use crate::native::{NativeGame, Position, Unsupported};
use crate::search::general::{self, Adviser};
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Severity};

/// Of the random game that is held against Scryer at load: how long it may be, and how many of its positions are.
const LONGEST_TRIAL: usize = 400;
const TRIED_POSITIONS: usize = 3;

/// Moves with their values, best first.
pub type Rated = (Vec<(Move, Value)>, Effort);

pub struct Compiled {
    /// Copied for each use. `None` if the rules do not compile.
    position: Option<Position>,
    /// Why `minimax.pl` plays instead.
    problem: OnceLock<Finding>,
}

fn note(engine: &Engine, span: Option<Span>, message: String) -> Finding {
    Finding::new(Severity::Note, &engine.rules().game_file().source, span, message)
}

fn advice(what: &str) -> &'static str {
    let is = |words: &[&str]| words.iter().any(|word| what.contains(word));
    match () {
        () if is(&["assert", "retract", "setval", "getval", "bb_"]) => {
            "pass what it keeps as an argument, write a table as facts or rules, or use `game_state/1`"
        }
        () if is(&["bagof", "setof"]) => "write findall/3, and sort/2 after it",
        () if is(&["assoc"]) => "keep a list of Key-Value pairs, and look in it with memberchk/2",
        () if is(&["random"]) => "leave chance to the CPU",
        () if is(&["#", "freeze", "when"]) => "write is/2, comparisons and dif/2",
        () if is(&["grammar", "phrase"]) => "write it as a predicate with two more arguments",
        () if is(&["atom", "char", "name"]) => {
            "work with numbers and compound terms, and use `cell_name/2` for a cell's name"
        }
        () => "write it with lists, arithmetic, findall/3 and the predicates of the rule contract",
    }
}

impl Compiled {
    pub fn new(engine: &Engine) -> Self {
        let rules = engine.rules();
        let game = match NativeGame::compile(rules.toolkit(), rules.game_file(), &rules.layout, &rules.start) {
            Ok(game) => game,
            Err(Unsupported { span, what }) => {
                let finding =
                    note(engine, Some(span).filter(|span| !span.is_empty()), format!("{what} cannot be compiled"));
                return Self { position: None, problem: finding.with_help(advice(&what)).into() };
            }
        };
        let mut position = Position::new(Arc::new(game));
        if position.set_up(&rules.start).is_some() {
            position.learn_candidates();
        }
        let compiled = Self { position: Some(position), problem: OnceLock::new() };
        if let Err(error) = compiled.try_out(engine) {
            _ = compiled.problem.set(note(
                engine,
                None,
                format!("a trial of the compiled rules met an error: {error}"),
            ));
        }
        compiled
    }

    /// What a page knows of the rules that a Web Worker has compiled.
    #[cfg(web)]
    pub fn elsewhere(problem: Option<Finding>) -> Self {
        Self { position: None, problem: problem.map(OnceLock::from).unwrap_or_default() }
    }

    pub fn problem(&self) -> Option<&Finding> {
        self.problem.get()
    }

    fn try_out(&self, engine: &Engine) -> Result<()> {
        let (cancel, mut rng) = (Cancel::default(), Rng::with_seed(1));
        let Some(mut position) = self.at(engine, &engine.start(&cancel)?) else { return Ok(()) };
        let mut states = vec![position.state()];
        while states.len() < LONGEST_TRIAL && !position.outcome().is_over() {
            position.play_out(&mut rng, None, |_| false);
            states.push(position.state());
        }
        self.require_sound(engine, &position, &cancel)?;
        for state in (1..=TRIED_POSITIONS).map(|part| &states[part * (states.len() - 1) / TRIED_POSITIONS]) {
            let state = engine.judge_afresh(state.clone(), &cancel)?;
            match rng.choice(&state.legal) {
                Some(&played) => self.follow(engine, &state, played, &engine.apply(&state, played, &cancel)?),
                None => _ = self.at(engine, &state),
            }
        }
        Ok(())
    }

    fn differs(&self, engine: &Engine, state: &State, about: &str) {
        let message = format!("the compiled rules and Scryer differ about {about} on the board {}", state.board);
        _ = self.problem.set(
            note(engine, None, message)
                .with_help("if the rules are plain Prolog, this is a fault of tictaclog's: please report it"),
        );
    }

    pub fn at_start(&self, engine: &Engine) -> Option<Position> {
        self.at(engine, &engine.start(&Cancel::default()).ok()?)
    }

    /// The compiled game at `state`, if it agrees about the outcome and the moves there.
    pub fn at(&self, engine: &Engine, state: &State) -> Option<Position> {
        let (mut position, mut actions) = (self.position.clone().filter(|_| self.problem().is_none())?, vec![]);
        let outcome = position.set_up(state).map(|()| position.actions(&mut actions));
        let moves: BTreeSet<Move> = actions.iter().map(|&action| position.name(action)).collect();
        match () {
            () if outcome.is_none() || position.has_failed() => {
                self.differs(engine, state, "whether the rules can be run")
            }
            () if outcome != Some(state.outcome) => self.differs(engine, state, "the result"),
            () if actions.len() != moves.len() || moves != state.legal.iter().copied().collect() => {
                self.differs(engine, state, "the legal moves")
            }
            () => return Some(position),
        }
        None
    }

    /// Holds the compiled rules against a move that Scryer has played.
    pub fn follow(&self, engine: &Engine, before: &State, played: Move, after: &State) {
        let (Some(mut position), Some(expected)) = (self.at(engine, before), self.at(engine, after)) else { return };
        let mut actions = vec![];
        position.actions(&mut actions);
        actions
            .into_iter()
            .find(|&action| position.name(action) == played)
            .into_iter()
            .for_each(|action| position.play(action));
        if position.state() != expected.state() {
            self.differs(engine, before, &format!("what {played} does"));
        }
    }

    /// Where a compiled rule went wrong, Scryer says what is wrong with it. If nothing is, it takes over.
    pub fn require_sound(&self, engine: &Engine, position: &Position, cancel: &Cancel) -> Result<bool> {
        let Some(state) = &position.failed_at else { return Ok(true) };
        engine.judge_afresh(state.clone(), cancel)?;
        let message =
            format!("a compiled rule met an error or the bound on its steps or memory, on the board {}", state.board);
        _ = self
            .problem
            .set(note(engine, None, message).with_help("look for a loop, a very long list, or a number beyond 2^60"));
        Ok(false)
    }

    /// `None` if `minimax.pl` must do it.
    pub fn search(
        &self,
        engine: &Engine,
        adviser: Option<Adviser>,
        aim: Aim,
        state: &State,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Option<Rated>> {
        let Some(mut position) = self.at(engine, state) else { return Ok(None) };
        let found = general::search(&mut position, &state.board, adviser, aim, limits, cancel);
        Ok(self.require_sound(engine, &position, cancel)?.then_some(found))
    }

    pub fn perft(&self, engine: &Engine, depth: u32, cancel: &Cancel) -> Result<Option<u64>> {
        let Some(mut position) = self.at(engine, &engine.start(cancel)?) else { return Ok(None) };
        let count = count_sequences(&mut position, depth, cancel).ok_or(Error::Cancelled)?;
        Ok(self.require_sound(engine, &position, cancel)?.then_some(count))
    }
}

fn count_sequences(position: &mut Position, depth: u32, cancel: &Cancel) -> Option<u64> {
    let (mut pending, mut count, mut actions) = (vec![], u64::from(depth == 0), vec![]);
    while depth > 0 && !position.has_failed() {
        position.actions(&mut actions);
        if pending.len() + 1 == depth as usize {
            count += actions.len() as u64;
        } else {
            pending.push((position.snapshot(), actions.clone()));
        }
        while pending.pop_if(|(_, left)| left.is_empty()).is_some() {}
        let Some((before, left)) = pending.last_mut() else { break };
        position.restore(before);
        position.play(left.pop().filter(|_| !cancel.is_cancelled())?);
    }
    Some(count)
}
