//! Running the compiled rules beside Scryer, to see that they agree.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;

use crate::engine::handle::Compiled;
use crate::engine::{Engine, Error, Result};
use crate::game::{Cancel, Game, MANY_MOVES, Move, Outcome, Reversible, Simulation, State};
use crate::native::{NativeGame, Position, Unsupported};
use crate::platform::Instant;
use crate::syntax::lexer::Span;
use crate::syntax::{Finding, Severity};

/// Random games are held against Scryer at load, whole, for this many moves or boards of this many cells in all.
const TRIAL_MOVES: usize = 48;
const TRIAL_CELLS: usize = 3000;
const TRIAL_TIME: Duration = Duration::from_millis(300);
/// Where not even one game fits that: how long it may be, and how many of its positions are.
const LONGEST_TRIAL: usize = 400;
const TRIED_POSITIONS: usize = 3;

fn advice(what: &str) -> &'static str {
    let is = |words: &[&str]| words.iter().any(|word| what.contains(word));
    match () {
        () if is(&["directive"]) => "remove it",
        () if is(&["catch"]) => "test for the case before the goal that would throw",
        () if is(&["quotes"]) => "write an atom, or a list",
        () if is(&["assert", "retract", "dynamic", "setval", "getval", "bb_"]) => {
            "pass what it keeps as an argument, assert only ground facts and only at load, or use `game_state/1`"
        }
        () if is(&["random"]) => "list the outcomes with `game_chance/4`",
        () if is(&["#", "freeze", "when"]) => "write is/2, comparisons and dif/2",
        () if is(&["grammar", "phrase"]) => {
            "write terminals as a list, and call a body that is in a variable with call//1"
        }
        () if is(&["atom", "char", "name"]) => {
            "work with numbers and compound terms, and use `cell_name/2` for a cell's name"
        }
        () => "write it with lists, arithmetic, findall/3 and the predicates of the rule contract",
    }
}

impl Engine {
    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| {
            let rules = self.rules();
            match NativeGame::compile(rules.toolkit(), rules.game_file(), &self.tables(), &rules.layout, &rules.start) {
                Ok(game) => {
                    let compiled = Compiled { position: Some(Position::of(game, &rules.start)), ..Compiled::default() };
                    if let Err(error) = self.try_out(&compiled) {
                        _ = compiled
                            .problem
                            .set(self.note(None, format!("a trial of the compiled rules met an error: {error}")));
                    }
                    compiled
                }
                Err(Unsupported { span, what }) => {
                    let finding =
                        self.note(Some(span).filter(|span| !span.is_empty()), format!("{what} cannot be compiled"));
                    Compiled { position: None, problem: finding.with_help(advice(&what)).into() }
                }
            }
        })
    }

    /// On a page, for rules that a Web Worker has compiled, or has found that `problem` with.
    #[cfg(web)]
    pub fn compiled_elsewhere(&self, problem: Option<Finding>) {
        _ = self.compiled.set(Compiled { position: None, problem: problem.map(Into::into).unwrap_or_default() });
    }

    #[cfg(web)]
    pub fn known_compile_problem(&self) -> Option<&Finding> {
        self.compiled.get()?.problem.get()
    }

    /// Why the compiled rules cannot be used.
    pub fn why_not_compiled(&self) -> Option<&Finding> {
        let problem = self.compiled().problem.get();
        self.rules().difference().or(problem)
    }

    /// The compiled game at `state`, if it agrees about the outcome and the moves there.
    pub fn compiled_at(&self, state: &State) -> Option<Position> {
        self.at(self.compiled(), state)
    }

    pub fn compiled_start(&self) -> Option<Position> {
        self.compiled_at(&self.start(&Cancel::default()).ok()?)
    }

    /// The number of move sequences of exactly `depth` plies from the start. `None` if Scryer must count them.
    pub fn compiled_perft(&self, depth: u32, cancel: &Cancel) -> Result<Option<u64>> {
        let Some(mut position) = self.compiled_at(&self.start(cancel)?) else { return Ok(None) };
        let count = count_sequences(&mut position, depth, cancel).ok_or(Error::Cancelled)?;
        Ok(self.require_sound(&position, cancel)?.then_some(count))
    }

    /// Where a compiled rule went wrong, Scryer says what is wrong with it. If nothing is, it takes over.
    pub fn require_sound(&self, position: &Position, cancel: &Cancel) -> Result<bool> {
        self.is_sound(self.compiled(), position, cancel)
    }

    /// Holds the compiled rules, if they are in use, against a move that Scryer has played.
    pub fn follow(&self, before: &State, played: Move, after: &State) {
        let Some(compiled) = self.compiled.get() else { return };
        let (Some(mut position), Some(expected)) = (self.at(compiled, before), self.at(compiled, after)) else {
            return;
        };
        if position.play_named(played).map(|()| position.state()) != Some(expected.state()) {
            self.differs(before, &format!("what {played} does"));
        }
    }

    /// Holds the winning patterns against the result of a move that Scryer has played.
    pub fn follow_patterns(&self, after: &State) {
        let Ok(patterns) = self.rules().patterns() else { return };
        let winner = patterns.iter().find(|pattern| pattern.matches(&after.board)).map(|pattern| pattern.winner);
        if winner.map(Outcome::Won) != Some(after.outcome).filter(|outcome| matches!(outcome, Outcome::Won(_))) {
            self.differs(after, "the result");
        }
    }

    fn try_out(&self, compiled: &Compiled) -> Result<()> {
        let (cancel, mut rng) = (Cancel::default(), Rng::with_seed(1));
        let (start, deadline) = (self.start(&cancel)?, Instant::now() + TRIAL_TIME);
        let mut moves_left = TRIAL_MOVES.min(TRIAL_CELLS / start.board.size().area());
        for games in (0..).take_while(|&games| games == 0 || Instant::now() < deadline) {
            let Some(mut position) = self.at(compiled, &start) else { break };
            let game = random_game(&mut position, &mut rng);
            if !self.is_sound(compiled, &position, &cancel)? || game.is_empty() {
                break;
            }
            let is_affordable = game.len() <= moves_left;
            if !is_affordable || !self.follow_game(compiled, start.clone(), &game, deadline)? {
                for part in (1..=TRIED_POSITIONS).filter(|_| games == 0) {
                    let place = part * (game.len() - 1) / TRIED_POSITIONS;
                    let before = place.checked_sub(1).map_or(&start, |before| &game[before].1);
                    let before = State { seen: Default::default(), ..before.clone() };
                    let before = self.judge_afresh(before, &cancel)?;
                    self.follow_game(compiled, before, &game[place..=place], Instant::now() + TRIAL_TIME)?;
                }
                break;
            }
            moves_left -= game.len();
        }
        Ok(())
    }

    /// Has Scryer play the moves of a game of the compiled rules. False if it did not come to their end.
    fn follow_game(
        &self,
        compiled: &Compiled,
        mut state: State,
        game: &[RandomMove],
        deadline: Instant,
    ) -> Result<bool> {
        for (place, (played, reached)) in game.iter().enumerate() {
            if (place > 0 && Instant::now() > deadline) || self.at(compiled, &state).is_none() {
                return Ok(false);
            }
            if !state.legal.contains(played) {
                self.differs(&state, "the legal moves");
                return Ok(false);
            }
            let next = self.apply(&state, *played, &Cancel::default())?;
            if self.at(compiled, &next).is_some_and(|expected| expected.state() != *reached) {
                self.differs(&state, &format!("what {played} does"));
            }
            state = next;
        }
        Ok(true)
    }

    fn at(&self, compiled: &Compiled, state: &State) -> Option<Position> {
        let is_trusted = compiled.problem.get().is_none() && self.rules().difference().is_none();
        let mut position = compiled.position.as_ref().filter(|_| is_trusted)?.clone();
        let sorted = |own: &State| {
            BTreeSet::from_iter(
                own.legal.iter().enumerate().map(|(place, &legal)| (legal, own.weights.get(place).copied())),
            )
        };
        match position.set_up(state).map(|()| position.judged()).filter(|_| !position.has_failed()) {
            None => self.give_up(compiled, state),
            Some(own) if own.outcome != state.outcome => self.differs(state, "the result"),
            Some(own) if own.legal.len() != state.legal.len() || sorted(&own) != sorted(state) => {
                self.differs(state, "the legal moves")
            }
            Some(_) => return Some(position),
        }
        None
    }

    fn is_sound(&self, compiled: &Compiled, position: &Position, cancel: &Cancel) -> Result<bool> {
        let Some(state) = &position.failed_at else { return Ok(true) };
        self.judge_afresh(state.clone(), cancel)?;
        self.give_up(compiled, state);
        Ok(false)
    }

    fn give_up(&self, compiled: &Compiled, state: &State) {
        let message = format!("a compiled rule met something that only Scryer can run, on the board {}", state.board);
        let help = "look for a goal or a lambda that is passed in a variable, an unusual arithmetic function, \
            a number beyond 2^60, a fraction in the state, or a very long computation";
        _ = compiled.problem.set(self.note(None, message).with_help(help));
    }

    fn note(&self, span: Option<Span>, message: String) -> Finding {
        Finding::new(Severity::Note, &self.rules().game_file().source, span, message)
    }

    fn differs(&self, state: &State, about: &str) {
        self.rules().note_difference(format_args!("{about} on the board {}", state.board));
    }
}

/// A move of a random game, and where it led.
type RandomMove = (Move, State);

fn random_game(position: &mut Position, rng: &mut Rng) -> Vec<RandomMove> {
    let (mut game, mut actions) = (vec![], vec![]);
    while game.len() < LONGEST_TRIAL && actions.len() <= MANY_MOVES && !position.actions(&mut actions).is_over() {
        // A rollout that finds no move must not pass for the end of the game.
        let mut played = position.name(actions[0]);
        position.rollout(rng, None, |first| {
            played = first.played;
            false
        });
        game.push((played, position.state()));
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
