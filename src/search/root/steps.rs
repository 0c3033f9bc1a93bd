use std::cmp::Reverse;
use std::time::Duration;

use fastrand::Rng;

use super::candidates::shortlist;
use super::moves::RootMove;
use super::tactics::{find_losses, result_of};
use crate::engine::Result;
use crate::game::{Aim, Cancel, Effort, Level, Limits, Simulation, Value};
use crate::native::Position;
use crate::platform::{Deadline, Instant};
use crate::search::interface::{Findings, SearchRequest};
use crate::search::solver::forcing::Forcing;

/// Of the time.
pub const WHOLE_SHARE: f32 = 0.96;
const QUICK_WIN_SHARE: f32 = 0.15;
/// With more moves than this, trying them all twice over costs too much.
const MOST_FORCED: usize = 80;

/// Runs `search` at the request's position. `None` unless the compiled rules can be trusted there, and afterwards.
pub fn on_compiled_rules(
    SearchRequest { engine, state, cancel, .. }: SearchRequest,
    search: impl FnOnce(&mut Position) -> Findings,
) -> Result<Option<Findings>> {
    let Some(mut position) = engine.compiled_at(state) else { return Ok(None) };
    let found = search(&mut position);
    Ok(engine.require_sound(&position, cancel)?.then_some(found))
}

pub struct Root<'a, S> {
    /// Every step leaves it as it was, unless a rule failed.
    pub position: &'a mut S,
    pub moves: Vec<RootMove>,
    pub effort: Effort,
    pub rng: Rng,
    pub aim: Aim,
    pub limits: Limits,
    cancel: &'a Cancel,
    started: Instant,
    /// What is left for the steps between the first and the last.
    time: Duration,
}

impl<'a, S: Simulation> Root<'a, S> {
    /// Lists the moves, of which there must be some, and finds those that win or lose at once.
    pub fn new(position: &'a mut S, aim: Aim, limits: Limits, cancel: &'a Cancel) -> Self {
        let (started, mut rng, mut actions) = (Instant::now(), Rng::with_seed(limits.seed), vec![]);
        position.actions(&mut actions);
        rng.shuffle(&mut actions);
        let moves = actions.iter().map(|&action| RootMove::new(action, result_of(position, action))).collect();
        let effort = Effort { depth: 1, positions: actions.len() as u64, exact_plies: 2, ..Effort::default() };
        let mut root = Self { position, moves, effort, rng, aim, limits, cancel, started, time: limits.time };
        // A level that may overlook a threat needs to know which of the losing moves look good.
        if aim != Aim::Candidates {
            root.check_for_losses();
        }
        // The last check takes about as long as all of this has.
        root.time = limits.time.saturating_sub(started.elapsed());
        root
    }

    /// When that share of the time has passed.
    pub fn until(&self, share: f32) -> Deadline<'a> {
        Deadline { at: self.started + self.time.mul_f32(share), cancel: self.cancel }
    }

    /// That share of the time from now, if so much is left.
    pub fn within(&self, share: f32) -> Deadline<'a> {
        let last = self.until(WHOLE_SHARE);
        Deadline { at: last.at.min(Instant::now() + self.time.mul_f32(share)), ..last }
    }

    /// Whether more searching would change nothing that was asked for.
    pub fn is_settled(&self) -> bool {
        let proofs = || self.moves.iter().map(|one| one.proof);
        let open = proofs().filter(|proof| !matches!(proof, Some(Value::Loss(_)))).count();
        proofs().all(|proof| proof.is_some())
            || (self.aim != Aim::EveryValue && open == 1)
            || (self.aim == Aim::BestMove && proofs().any(|proof| matches!(proof, Some(Value::Win(_)))))
    }

    /// Proves the wins in two moves. A search that prunes may pass over one, where any move seems to win.
    pub fn find_quick_wins(&mut self) {
        if self.moves.len() > MOST_FORCED || self.position.has_chance() {
            return;
        }
        let deadline = self.within(QUICK_WIN_SHARE);
        let mut search = Forcing::new(self.position, deadline);
        for one in self.moves.iter_mut().filter(|one| one.proof.is_none()).take_while(|_| !deadline.is_up()) {
            let plies = search.after(one.action, |next| next.distance(2)).ok().flatten();
            one.proof = plies.map(|plies| Value::Win(plies + 1));
        }
    }

    pub fn sort(&mut self) {
        self.moves.sort_by_key(|one| Reverse(one.rank()));
    }

    /// Makes sure that the best moves do not lose at once.
    pub fn finish(mut self) -> Findings {
        self.time = self.limits.time;
        self.sort();
        if self.aim == Aim::Candidates {
            let deadline = self.until(1.0);
            shortlist(self.position, &mut self.moves, deadline);
        } else {
            self.check_for_losses();
        }
        self.sort();
        let values = self.moves.iter().map(|one| (self.position.name(one.action), one.value())).collect();
        (values, Effort { time: self.started.elapsed(), ..self.effort })
    }

    fn check_for_losses(&mut self) {
        let deadline = self.until(1.0);
        if self.limits.level != Level::Plies(1) {
            find_losses(self.position, &mut self.moves, deadline);
        }
    }
}
