//! Judging a game by playing it many times.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::matches::{Entrant, score};
use super::statistics::{Statistics, Summary};
use crate::engine::Error;
use crate::game::{Cancel, Game, Level, Move, Outcome, Reversible, SearchKind, Side, Simulation, State, Strength};
use crate::platform::{Instant, Task, lock};
use crate::players::{Cpu, Opening, Playout, Random};

/// A game that has not ended after this many moves is cut short.
pub const LONGEST_GAME: usize = 1000;
/// The CPU's time for a move, unless another is asked for.
pub const MOVE_TIME: Duration = Duration::from_millis(50);
/// One, because a random reply would decide many small games by itself.
pub const RANDOM_MOVES: usize = 1;
/// Where no number of games is asked for, none is begun after these times.
const SELF_PLAY_TIME: Duration = Duration::from_secs(15);
const STEP_TIME: Duration = Duration::from_secs(5);
/// Nor does it go on for longer than this: the game in progress is dropped.
const WHOLE_TIME: Duration = Duration::from_secs(40);
/// Each level, and the one that it should beat. `None` plays at random.
const LADDER: [(Level, Option<Level>); 3] =
    [(Level::Plies(1), None), (Level::Plies(3), Some(Level::Plies(1))), (Level::Max, Some(Level::Plies(3)))];
/// How many games are remembered to notice repeats.
const REMEMBERED: usize = 10_000;
/// Compiled games are too quick to report after each.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Shared with whoever shows it.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    planned: AtomicU64,
    so_far: Mutex<Option<Report>>,
}

impl Progress {
    /// The games played, and the most that there will be.
    pub fn get(&self) -> (u64, u64) {
        #[cfg(web)]
        if let [played, planned] = crate::platform::browser::host::studied()[..] {
            return (played as u64, planned as u64);
        }
        (self.played.load(Relaxed), self.planned.load(Relaxed))
    }

    /// The report on the games that have ended, for a study that is stopped.
    pub fn so_far(&self) -> Option<Report> {
        #[cfg(web)]
        if let Some(report) = crate::platform::browser::host::studiedSoFar() {
            return serde_json::from_str(&report).ok()?;
        }
        lock(&self.so_far).clone()
    }

    fn set_so_far(&self, report: Option<Report>) {
        #[cfg(web)]
        crate::platform::browser::host::reportSoFar(&serde_json::to_string(&report).unwrap_or_default());
        *lock(&self.so_far) = report;
    }

    fn count_game(&self) {
        self.played.fetch_add(1, Relaxed);
        #[cfg(web)]
        crate::platform::browser::host::progress(self.played.load(Relaxed) as f64, self.planned.load(Relaxed) as f64);
    }
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Study {
    /// The random player needs neither its patterns nor its `minimax.pl`.
    pub cpu: Cpu,
    /// Takes both seats.
    pub player: Entrant,
    /// `None` plays a usual number, or fewer if they are slow.
    pub games: Option<u64>,
    /// How many moves at the start of each game are chosen at random.
    pub random_moves: usize,
    /// The time and the search of the levels that are compared.
    pub strength: Strength,
    pub seed: u64,
    #[cfg_attr(web, serde(skip))]
    pub progress: Arc<Progress>,
}

#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Report {
    pub starter: Side,
    pub statistics: Statistics,
    /// Games that were an earlier one, move for move. Not counted for the random player.
    pub repeats: u64,
    /// Games that an outside engine lost by failing, and the first reason.
    pub forfeits: Option<(u64, String)>,
    pub ladder: Vec<Rung>,
}

/// A level against a weaker one, or against random moves.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Rung {
    pub stronger: Level,
    pub weaker: Option<Level>,
    /// The stronger's wins, games that nobody won, and losses.
    pub results: [u64; 3],
}

impl Rung {
    /// Whether the stronger level does better, unless chance could explain the score.
    pub fn stronger_wins(&self) -> Option<bool> {
        let (_, low, high) = score(self.results);
        (low > 0.5 || high < 0.5).then_some(low > 0.5)
    }
}

impl Task for Study {
    type Reply = Report;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Report, Error> {
        self.play_all(cancel)
            .map_err(|error| error.downcast().unwrap_or_else(|other| Error::Study(format!("{other:#}"))))
    }
}

impl Study {
    fn play_all(self, cancel: &Cancel) -> Result<Report> {
        let is_random = matches!(self.player, Entrant::Random);
        let games = self.games.unwrap_or(if is_random { 1000 } else { 100 });
        let pairs = if is_random { 0 } else { games.div_ceil(10) };
        self.progress.planned.store(games.saturating_add(2 * pairs * LADDER.len() as u64), Relaxed);
        let start = self.cpu.engine.start(cancel)?;
        let mut rng = Rng::with_seed(self.seed);
        let mut first_moves = if is_random { vec![] } else { start.legal.clone() };
        rng.shuffle(&mut first_moves);
        let mut run = StudyRun { study: &self, start, first_moves, rng, end: Instant::now() + WHOLE_TIME, cancel };
        if is_random
            && self.strength.search != Some(SearchKind::Prolog)
            && let Some(statistics) = run.compiled_games(games)?
        {
            return Ok(run.report(statistics));
        }
        self.progress.set_so_far(None);
        let report = run.self_play(games)?;
        if is_random { Ok(report) } else { run.ladder(report, pairs) }
    }
}

struct StudyRun<'a> {
    study: &'a Study,
    start: State,
    /// Taken in turn, so that even a few games try as many as they can.
    first_moves: Vec<Move>,
    rng: Rng,
    end: Instant,
    cancel: &'a Cancel,
}

struct FinishedGame {
    summary: Summary,
    moves: Vec<Move>,
    forfeit: Option<String>,
}

impl StudyRun<'_> {
    fn report(&self, statistics: Statistics) -> Report {
        Report { starter: self.start.turn, statistics, repeats: 0, forfeits: None, ladder: vec![] }
    }

    /// Random games by the compiled rules, if there are any.
    fn compiled_games(&mut self, games: u64) -> Result<Option<Statistics>> {
        let Study { cpu, progress, .. } = self.study;
        let Some(mut position) = cpu.engine.compiled_at(&self.start) else { return Ok(None) };
        let (start, mut statistics) = (position.snapshot(), Statistics::new(&self.start.legal));
        let places: FxHashMap<Move, usize> = self.start.legal.iter().copied().zip(0..).collect();
        let mut report_at = Instant::now();
        for _ in 0..games {
            let (mut length, mut first, mut branching) = (0, None, 0);
            let outcome = position.rollout(&mut self.rng, None, |step| {
                if length == 0 {
                    first = places.get(&step.played).copied();
                }
                (length, branching) = (length + 1, branching + step.choices as u64);
                (length as usize) < LONGEST_GAME
            });
            position.restore(&start);
            statistics.add(Summary { outcome, length, first, branching });
            progress.count_game();
            ensure!(!self.cancel.is_cancelled(), Error::Cancelled);
            if position.has_failed() || self.is_past(self.end) {
                break;
            }
            if Instant::now() >= report_at {
                report_at = Instant::now() + REPORT_EVERY;
                progress.set_so_far(Some(self.report(statistics.clone())));
            }
        }
        Ok(cpu.engine.require_sound(&position, self.cancel)?.then_some(statistics))
    }

    fn self_play(&mut self, games: u64) -> Result<Report> {
        let Study { cpu, player, .. } = self.study;
        let mut report = self.report(Statistics::new(&self.start.legal));
        let (mut seen, hasher, began) = (HashSet::new(), RandomState::new(), Instant::now());
        for played in 1..=games {
            let opening = self.opening();
            let Some(FinishedGame { summary, moves, forfeit }) = self.play([(player, cpu); 2], opening)? else {
                let seconds = WHOLE_TIME.as_secs();
                ensure!(
                    played > 1,
                    "no game ended within {seconds} s: ask for a number of games, or for the random player"
                );
                break;
            };
            report.statistics.add(summary);
            if let Some(why) = forfeit {
                report.forfeits.get_or_insert((0, why)).0 += 1;
            }
            if !matches!(player, Entrant::Random) {
                let key = hasher.hash_one(moves);
                report.repeats +=
                    u64::from(if seen.len() < REMEMBERED { !seen.insert(key) } else { seen.contains(&key) });
            }
            self.study.progress.set_so_far(Some(report.clone()));
            if self.gives_up(games - played, began + SELF_PLAY_TIME) {
                break;
            }
        }
        Ok(report)
    }

    /// Each opening is played from both seats, so that the seat's advantage cancels out.
    fn ladder(&mut self, mut report: Report, pairs: u64) -> Result<Report> {
        let mut deadline = Instant::now();
        let Study { cpu, strength, .. } = self.study;
        for (stronger, weaker) in LADDER {
            deadline += STEP_TIME;
            let entrants = [Some(stronger), weaker]
                .map(|level| level.map_or(Entrant::Random, |level| Entrant::Cpu(Strength { level, ..*strength })));
            // Each has a memory of its own, or the weaker would gain from deeper thinking.
            let cpus = [cpu.sibling(), cpu.sibling()];
            let mut results = [0; 3];
            for pair in 0..pairs {
                if self.gives_up(2 * (pairs - pair), deadline) {
                    break;
                }
                let opening = self.opening();
                let mut with_stronger = |side: Side| {
                    let places = Side::BOTH.map(|seat| usize::from(seat != side));
                    let game = self.play(places.map(|place| (&entrants[place], &cpus[place])), opening)?;
                    anyhow::Ok(game.map(|game| match game.summary.outcome {
                        Outcome::Won(winner) => 2 * places[winner],
                        _ => 1,
                    }))
                };
                let (Some(as_x), Some(as_o)) = (with_stronger(Side::Cross)?, with_stronger(Side::Nought)?) else {
                    break;
                };
                results[as_x] += 1;
                results[as_o] += 1;
                report.ladder.retain(|step| step.stronger != stronger);
                report.ladder.push(Rung { stronger, weaker, results });
                self.study.progress.set_so_far(Some(report.clone()));
            }
        }
        Ok(report)
    }

    /// Whether the games that are left of this part are dropped for lack of time.
    fn gives_up(&self, left: u64, deadline: Instant) -> bool {
        let is_late = self.is_past(deadline.min(self.end));
        if is_late {
            self.study.progress.planned.fetch_sub(left, Relaxed);
        }
        is_late
    }

    fn is_past(&self, deadline: Instant) -> bool {
        self.study.games.is_none() && Instant::now() > deadline
    }

    /// The next first move, and a seed for any random moves after it.
    fn opening(&mut self) -> (Option<Move>, u64) {
        let first = self.first_moves.first().copied();
        self.first_moves.rotate_left(usize::from(first.is_some()));
        (first, self.rng.u64(..))
    }

    /// One game between X and O. `None` if the study's time ran out.
    fn play(
        &mut self,
        seats: [(&Entrant, &Cpu); 2],
        (first, seed): (Option<Move>, u64),
    ) -> Result<Option<FinishedGame>> {
        let Study { cpu, random_moves, progress, .. } = self.study;
        let [x, o] = seats.map(|(entrant, cpu)| entrant.seat(cpu, self.rng.u64(..)));
        let player = Opening { moves: *random_moves, first, random: Random(Rng::with_seed(seed)), then: [x?, o?] };
        let mut game = Playout::from(cpu, self.start.clone(), player, self.cancel);
        let mut branching = 0;
        loop {
            ensure!(!self.cancel.is_cancelled(), Error::Cancelled);
            if self.is_past(self.end) {
                return Ok(None);
            }
            let turn = if game.moves.len() < LONGEST_GAME { game.step()? } else { None };
            let Some(turn) = turn else { break };
            branching += turn.before.legal.len() as u64;
        }
        // What the rules write would pile up.
        [cpu, seats[0].1, seats[1].1].iter().for_each(|cpu| _ = cpu.engine.take_output());
        progress.count_game();
        let first = self.start.legal.iter().position(|legal| Some(legal) == game.moves.first());
        let summary = Summary { outcome: game.state.outcome, length: game.moves.len() as u32, first, branching };
        Ok(Some(FinishedGame { summary, moves: game.moves, forfeit: game.forfeit }))
    }
}
