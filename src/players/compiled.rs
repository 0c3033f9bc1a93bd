//! A game's compiled rules, which are trusted only for as long as Scryer agrees with them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use fastrand::Rng;

use crate::engine::{Engine, Error, Result};
use crate::game::{Aim, Cancel, Effort, Game, Limits, MANY_MOVES, Move, Outcome, Simulation, State, Value};
use crate::native::{NativeGame, Position, Unsupported};
use crate::platform::Instant;
use crate::search::general::{self, Adviser};
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Severity};

/// Random games are held against Scryer at load, whole, for this many moves or boards of this many cells in all.
const TRIAL_MOVES: usize = 48;
const TRIAL_CELLS: usize = 3000;
const TRIAL_TIME: Duration = Duration::from_millis(300);
/// Where not even one game fits that: how long it may be, and how many of its positions are.
const LONGEST_TRIAL: usize = 400;
const TRIED_POSITIONS: usize = 3;

/// With more moves than this, `minimax.pl` proves too little for an analysis even of a small game.
pub const WIDE_POSITION: usize = 20;

/// Moves with their values, best first.
pub type Rated = (Vec<(Move, Value)>, Effort);

pub struct Compiled {
    /// Copied for each use. `None` if the rules do not compile.
    position: Option<Position>,
    /// Why they cannot be run. That they differ from Scryer is noted in the game's `Rules`.
    problem: OnceLock<Finding>,
}

fn note(engine: &Engine, span: Option<Span>, message: String) -> Finding {
    Finding::new(Severity::Note, &engine.rules().game_file().source, span, message)
}

fn advice(what: &str) -> &'static str {
    let is = |words: &[&str]| words.iter().any(|word| what.contains(word));
    match () {
        () if is(&["directive", "_expansion"]) => "remove it",
        () if is(&["catch"]) => "test for the case before the goal that would throw",
        () if is(&["quotes"]) => "write an atom, or a list",
        () if is(&["assert", "retract", "dynamic", "setval", "getval", "bb_"]) => {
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
        let compiled = Self { position: Some(Position::new(Arc::new(game))), problem: OnceLock::new() };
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
        let (start, deadline) = (engine.start(&cancel)?, Instant::now() + TRIAL_TIME);
        let mut moves_left = TRIAL_MOVES.min(TRIAL_CELLS / start.board.size().area());
        for games in (0..).take_while(|&games| games == 0 || Instant::now() < deadline) {
            let Some(mut position) = self.at(engine, &start) else { break };
            let game = random_game(&mut position, &mut rng);
            if !self.require_sound(engine, &position, &cancel)? || game.is_empty() {
                break;
            }
            let is_affordable = game.len() <= moves_left;
            if !is_affordable || !self.follow_game(engine, start.clone(), &game, deadline)? {
                for part in (1..=TRIED_POSITIONS).filter(|_| games == 0) {
                    let place = part * (game.len() - 1) / TRIED_POSITIONS;
                    let before = place.checked_sub(1).map_or(&start, |before| &game[before].1);
                    let before = State { seen: Default::default(), ..before.clone() };
                    let before = engine.judge_afresh(before, &cancel)?;
                    self.follow_game(engine, before, &game[place..=place], Instant::now() + TRIAL_TIME)?;
                }
                break;
            }
            moves_left -= game.len();
        }
        Ok(())
    }

    /// Has Scryer play the moves of a game of the compiled rules. False if it did not come to their end.
    fn follow_game(&self, engine: &Engine, mut state: State, game: &[Step], deadline: Instant) -> Result<bool> {
        for (place, (played, reached)) in game.iter().enumerate() {
            if (place > 0 && Instant::now() > deadline) || self.at(engine, &state).is_none() {
                return Ok(false);
            }
            let Some(played) = played.filter(|played| state.legal.contains(played)) else {
                differs(engine, &state, "the legal moves");
                return Ok(false);
            };
            let next = engine.apply(&state, played, &Cancel::default())?;
            if self.at(engine, &next).is_some_and(|expected| expected.state() != *reached) {
                differs(engine, &state, &format!("what {played} does"));
            }
            state = next;
        }
        Ok(true)
    }

    pub fn at_start(&self, engine: &Engine) -> Option<Position> {
        self.at(engine, &engine.start(&Cancel::default()).ok()?)
    }

    /// The compiled game at `state`, if it agrees about the outcome and the moves there.
    pub fn at(&self, engine: &Engine, state: &State) -> Option<Position> {
        let is_trusted = self.problem().is_none() && engine.rules().difference().is_none();
        let mut position = self.position.as_ref().filter(|_| is_trusted)?.clone();
        let sorted = |moves: &[Move]| Vec::from_iter(BTreeSet::from_iter(moves).into_iter().copied());
        match position.set_up(state).map(|()| position.judged()).filter(|_| !position.has_failed()) {
            None => self.gives_up(engine, state),
            Some(own) if own.outcome != state.outcome => differs(engine, state, "the result"),
            Some(own) if own.legal.len() != state.legal.len() || sorted(&own.legal) != sorted(&state.legal) => {
                differs(engine, state, "the legal moves")
            }
            Some(_) => return Some(position),
        }
        None
    }

    /// Holds the compiled rules against a move that Scryer has played.
    pub fn follow(&self, engine: &Engine, before: &State, played: Move, after: &State) {
        let (Some(mut position), Some(expected)) = (self.at(engine, before), self.at(engine, after)) else { return };
        if position.play_named(played).map(|()| position.state()) != Some(expected.state()) {
            differs(engine, before, &format!("what {played} does"));
        }
    }

    /// Where a compiled rule went wrong, Scryer says what is wrong with it. If nothing is, it takes over.
    pub fn require_sound(&self, engine: &Engine, position: &Position, cancel: &Cancel) -> Result<bool> {
        let Some(state) = &position.failed_at else { return Ok(true) };
        engine.judge_afresh(state.clone(), cancel)?;
        self.gives_up(engine, state);
        Ok(false)
    }

    fn gives_up(&self, engine: &Engine, state: &State) {
        let message = format!("a compiled rule met something that only Scryer can run, on the board {}", state.board);
        let help = "look for a goal or a lambda that is passed in a variable, an unusual arithmetic function, \
            a number beyond 2^60, a fraction in the state, or a very long computation";
        _ = self.problem.set(note(engine, None, message).with_help(help));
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

/// Holds the winning patterns against the result of a move that Scryer has played.
pub fn follow_patterns(engine: &Engine, after: &State) {
    let Ok(patterns) = engine.rules().patterns() else { return };
    let winner = patterns.iter().find(|pattern| pattern.matches(&after.board)).map(|pattern| pattern.winner);
    if winner.map(Outcome::Won) != Some(after.outcome).filter(|outcome| matches!(outcome, Outcome::Won(_))) {
        differs(engine, after, "the result");
    }
}

fn differs(engine: &Engine, state: &State, about: &str) {
    engine.rules().note_difference(format_args!("{about} on the board {}", state.board));
}

/// A move of a random game, unless it was none of those listed, and where it led.
type Step = (Option<Move>, State);

fn random_game(position: &mut Position, rng: &mut Rng) -> Vec<Step> {
    let (mut game, mut actions) = (vec![], vec![]);
    while game.len() < LONGEST_TRIAL && actions.len() <= MANY_MOVES && !position.actions(&mut actions).is_over() {
        let mut slot = None;
        position.play_out(rng, None, |played| slot.replace(played.slot).is_some());
        let action = actions.iter().find(|&&action| Some(position.slot(action)) == slot);
        game.push((action.map(|&action| position.name(action)), position.state()));
    }
    game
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
