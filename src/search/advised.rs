//! For a wide game that is about its patterns, though a few moves do more, such as capturing.
//! The pattern search gives its opinions, and the compiled rules correct each for what it and the reply take.

use std::collections::HashMap;

use fastrand::Rng;

use super::interface::{Findings, Method, Search, SearchRequest, WIDE_POSITION};
use super::patterns::PatternSearch;
use super::patterns::support::{RARITY, TRIAL_PLIES};
use super::root::{Root, WHOLE_SHARE, on_compiled_rules};
use crate::engine::{Engine, Result};
use crate::eval::material_gain;
use crate::game::{Action, Aim, Cancel, Effort, Limits, Mark, Move, Outcome, Pattern, Reversible, Simulation, Value};
use crate::native::Position;
use crate::platform::Instant;
use crate::rules::Hook;

/// In cells. On a smaller board, rollouts judge moves well enough.
const SMALLEST_BOARD: usize = 100;
const TRIAL_GAMES: usize = 8;
/// Of the time.
const ADVISER_SHARE: f32 = 0.85;
/// What each mark is worth that a move gains beside its own.
const MARK: i64 = 80;
/// How many of the best moves have their replies listed.
const LOOKED_INTO: usize = 24;

#[derive(Clone)]
pub struct Advised(PatternSearch);

impl Search for Advised {
    fn for_game(engine: &Engine) -> Option<Self> {
        let (rules, size) = (engine.rules(), engine.rules().layout.size);
        let is_suited = size.area() >= SMALLEST_BOARD && !rules.features().has(Hook::Again);
        let patterns = rules.patterns().as_ref().ok().filter(|_| is_suited)?;
        mostly_places(&engine.compiled_start()?, patterns).then(|| PatternSearch::new(patterns, size, None))?.map(Self)
    }

    fn method(&self) -> Method {
        Method::Patterns
    }

    fn warm_up(&self, engine: &Engine, cancel: &Cancel) -> Result<()> {
        self.0.warm_up(engine, cancel)
    }

    fn search(
        &self,
        request @ SearchRequest { state, aim, limits, cancel, .. }: SearchRequest,
    ) -> Result<Option<Findings>> {
        if state.legal.len() <= WIDE_POSITION {
            return Ok(None);
        }
        on_compiled_rules(request, |position| {
            let mut root = Root::new(position, aim, limits, cancel);
            if !root.is_settled() {
                let time = root.until(ADVISER_SHARE).at.saturating_duration_since(Instant::now());
                let wanted = if aim == Aim::BestMove { Aim::EveryValue } else { aim };
                let (opinions, effort) = self.0.run(wanted, state, Limits { time, ..limits }, cancel);
                root.effort = Effort { exact_plies: root.effort.exact_plies, ..effort };
                correct(&mut root, &opinions.into_iter().collect());
            }
            root.finish()
        })
    }
}

fn correct(root: &mut Root<Position>, opinions: &HashMap<Move, Value>) {
    let taken = |position: &Position, action: Action| MARK * (material_gain(position, action) - 1);
    for one in &mut root.moves {
        if let Some(Value::Estimate(score)) = opinions.get(&root.position.name(one.action)).map(|own| own.as_guess()) {
            one.estimate = Some(score + taken(root.position, one.action));
        }
    }
    root.sort();
    let (start, deadline, mut replies, mut worst) = (root.position.snapshot(), root.until(WHOLE_SHARE), vec![], 0);
    for (place, one) in root.moves.iter_mut().enumerate() {
        let mut risk = worst;
        if place < LOOKED_INTO && !deadline.is_up() {
            root.position.play(one.action);
            root.position.actions(&mut replies);
            risk = replies.iter().map(|&reply| taken(root.position, reply)).max().unwrap_or(0);
            root.position.restore(&start);
        }
        worst = worst.max(risk);
        one.estimate = one.estimate.map(|score| score - risk);
    }
}

/// Whether, in random games, nearly every empty cell takes a plain move, no move loses, and some game is won by a pattern.
fn mostly_places(start: &Position, patterns: &[Pattern]) -> bool {
    let (mut rng, mut actions, mut is_won_so) = (Rng::with_seed(1), vec![], false);
    for _ in 0..TRIAL_GAMES {
        let (mut position, mut mover, mut plies) = (start.clone(), start.turn(), 0);
        for _ in 0..2 {
            let board = position.state().board;
            let empty = board.size().area() - board.taken().count();
            let is_over = position.actions(&mut actions).is_over();
            let is_on_empty =
                |&action: &_| matches!(position.name(action), Move::At(cell) if board.get(cell) == Mark::Empty);
            let plain = actions.iter().filter(|&&action| material_gain(&position, action) == 1).count();
            if !is_over && (!actions.iter().all(is_on_empty) || empty.saturating_sub(plain) * RARITY > empty) {
                return false;
            }
            let end = plies + if plies == 0 { empty / 4 } else { TRIAL_PLIES };
            position.rollout(&mut rng, None, |played| {
                (mover, plies) = (played.side, plies + 1);
                plies < end
            });
        }
        if position.outcome() == Outcome::Won(mover.other()) || position.has_failed() {
            return false;
        }
        let board = position.state().board;
        is_won_so |= patterns.iter().any(|pattern| pattern.matches(&board));
    }
    is_won_so
}
