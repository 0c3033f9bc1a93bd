//! Playing the games of a study, under one set of rules.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::pacer::Pacer;
use super::plan::{LONGEST_GAME, Pace, Study};
use super::report::{Report, Rung};
use crate::arena::matches::Entrant;
use crate::arena::statistics::{Statistics, Summary};
use crate::engine::{CompiledGame, Error};
use crate::game::{
    Cancel, Ending, Game, Level, Move, Outcome, Reversible, SearchKind, Side, Simulation, State, Strength,
};
use crate::native::Position;
use crate::platform::{Instant, Shareable, cores, lock, on_each_core};
use crate::players::{Cpu, Opening, Playout, Random};

const RANDOM_GAMES: u64 = 1000;
/// Where no number of games is asked for: the time of each rung, and when the games in progress are dropped.
const RUNG_TIME: Duration = Duration::from_secs(3);
const WHOLE_TIME: Duration = Duration::from_secs(30);
/// Of the budget's time. The rest is for games that last longer than expected.
const PLANNED_SHARE: f64 = 0.85;
/// Scryer plays so many games again, as far as this time goes.
const REPLAYED_GAMES: usize = 8;
const REPLAY_TIME: Duration = Duration::from_millis(1500);
/// Each level, and the one that it should beat. `None` plays at random.
const LADDER: [(Level, Option<Level>); 3] =
    [(Level::Plies(1), None), (Level::Plies(3), Some(Level::Plies(1))), (Level::Max, Some(Level::Plies(3)))];
/// How many games are remembered to notice repeats.
const REMEMBERED: usize = 10_000;
/// Random games are too quick to report after each.
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// Each game in progress has tables and graphs of its own.
const MOST_AT_ONCE: usize = 8;

#[derive(Clone, Copy)]
pub struct Budget {
    /// Where no number is asked for: how many games the CPU plays, and the time after which none is begun.
    pub games: u64,
    pub time: Duration,
    /// What the study will play after this series.
    pub later_games: u64,
}

impl Budget {
    pub fn games_of(self, study: &Study) -> u64 {
        study.games.unwrap_or(if matches!(study.player, Entrant::Random) { RANDOM_GAMES } else { self.games })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Referee {
    Scryer,
    CompiledRules,
}

pub struct Series<'a> {
    study: &'a Study,
    cpu: &'a Cpu,
    budget: Budget,
    referee: Referee,
    start: State,
    /// Taken in turn, so that even a few games try as many as they can.
    first_moves: Vec<Move>,
    began: Instant,
    cancel: &'a Cancel,
}

struct FinishedGame {
    summary: Summary,
    moves: Vec<Move>,
    forfeit: Option<String>,
}

impl<'a> Series<'a> {
    /// On the compiled rules if they can be trusted from first to last, and otherwise on Scryer.
    pub fn play(study: &'a Study, cpu: &'a Cpu, budget: Budget, cancel: &'a Cancel) -> Result<Report> {
        let may_compile = match study.player {
            Entrant::Random => study.strength.search != Some(SearchKind::Prolog),
            Entrant::Cpu(strength) => cpu.search(strength.search) == SearchKind::Compiled,
            Entrant::Outside { .. } | Entrant::Gtp { .. } => false,
        };
        if may_compile && cpu.engine.why_not_compiled().is_none() {
            let report = Self::play_under(Referee::CompiledRules, study, cpu, budget, cancel);
            if cpu.engine.why_not_compiled().is_none() {
                return report;
            }
            study.progress.set_so_far(None);
        }
        Self::play_under(Referee::Scryer, study, cpu, budget, cancel)
    }

    fn play_under(
        referee: Referee,
        study: &'a Study,
        cpu: &'a Cpu,
        budget: Budget,
        cancel: &'a Cancel,
    ) -> Result<Report> {
        let (games, is_random) = (budget.games_of(study), matches!(study.player, Entrant::Random));
        let pairs = if is_random || study.sweep.is_some() { 0 } else { games.div_ceil(10) };
        study.progress.expect(games.saturating_add(2 * pairs * LADDER.len() as u64).saturating_add(budget.later_games));
        let start = match referee {
            Referee::Scryer => cpu.start(cancel)?,
            Referee::CompiledRules => CompiledGame(&cpu.engine).start(cancel)?,
        };
        let mut first_moves = if is_random { vec![] } else { start.legal.clone() };
        Rng::with_seed(study.seed).shuffle(&mut first_moves);
        let series = Self { study, cpu, budget, referee, start, first_moves, began: Instant::now(), cancel };
        if is_random && referee == Referee::CompiledRules {
            return series.random_games(games);
        }
        series.ladder(series.self_play(games)?, pairs)
    }

    fn empty_report(&self, move_time: Duration) -> Report {
        let (starter, statistics) = (self.start.turn, Statistics::new(&self.start.legal));
        Report {
            starter,
            statistics,
            move_time,
            repeats: 0,
            replayed: None,
            forfeits: None,
            ladder: vec![],
            sweep: None,
        }
    }

    /// A sweep shows only the values that it has finished.
    fn publish(&self, report: &Report) {
        if self.study.sweep.is_none() {
            self.study.progress.set_so_far(Some(report.clone()));
        }
    }

    fn is_past(&self, time: Duration) -> bool {
        self.study.games.is_none() && self.began.elapsed() > time
    }

    fn random_games(&self, games: u64) -> Result<Report> {
        let mut position = CompiledGame(&self.cpu.engine).position(&self.start)?;
        let places: FxHashMap<Move, usize> = self.start.legal.iter().copied().zip(0..).collect();
        let (mut report, mut report_at) = (self.empty_report(Duration::ZERO), Instant::now());
        let (start, mut rng) = (position.snapshot(), Rng::with_seed(self.study.seed));
        for _ in 0..games {
            report.statistics.add(random_game(&mut position, &mut rng, &places));
            position.restore(&start);
            self.study.progress.count_game();
            ensure!(!self.cancel.is_cancelled(), Error::Cancelled);
            if position.has_failed() || self.is_past(self.budget.time) {
                break;
            }
            if Instant::now() >= report_at {
                report_at = Instant::now() + REPORT_EVERY;
                self.publish(&report);
            }
        }
        self.cpu.engine.require_sound(&position, self.cancel)?;
        Ok(report)
    }

    fn games_at_once(&self) -> usize {
        if self.referee == Referee::Scryer { 1 } else { cores().min(MOST_AT_ONCE) }
    }

    /// The mean length of some random games.
    fn guessed_length(&self) -> Result<f64> {
        let mut position = CompiledGame(&self.cpu.engine).position(&self.start)?;
        let (start, mut rng, mut sample) = (position.snapshot(), Rng::with_seed(1), Statistics::new(&[]));
        while sample.results.games() == 0 || (sample.results.games() < 30 && !self.is_past(self.budget.time / 50)) {
            sample.add(random_game(&mut position, &mut rng, &FxHashMap::default()));
            position.restore(&start);
        }
        Ok(sample.mean_length())
    }

    fn self_play(&self, games: u64) -> Result<Report> {
        let Study { player, pace, strength, .. } = self.study;
        let is_fitted = *pace == Pace::Fitted && self.study.games.is_none() && self.referee == Referee::CompiledRules;
        let pacer = is_fitted.then(|| self.guessed_length()).transpose()?.map(Pacer::new);
        let tally = Mutex::new((self.empty_report(strength.time), HashSet::new(), vec![], pacer));
        let hasher = RandomState::new();
        self.share_out(games, self.budget.time, |[own, _], number| {
            let (left, began) =
                (self.budget.time.mul_f64(PLANNED_SHARE).saturating_sub(self.began.elapsed()), Instant::now());
            let share = left.mul_f64(self.games_at_once() as f64 / (games - number) as f64);
            let time = lock(&tally).3.map_or(strength.time, |pacer| pacer.move_time(share).min(strength.time));
            let player =
                if let Entrant::Cpu(own) = player { Entrant::Cpu(Strength { time, ..*own }) } else { player.clone() };
            // Scryer's one worker is both referee and player.
            let cpu = if self.referee == Referee::Scryer { self.cpu } else { own };
            let Some(FinishedGame { summary, moves, forfeit }) = self.game([(&player, cpu); 2], number)? else {
                return Ok(());
            };
            let (report, seen, sample, pacer) = &mut *lock(&tally);
            if let Some(pacer) = pacer {
                pacer.note(time, began.elapsed());
                report.move_time = pacer.mean_move_time();
            }
            report.statistics.add(summary);
            if let Some(why) = forfeit {
                report.forfeits.get_or_insert((0, why)).0 += 1;
            }
            if !matches!(player, Entrant::Random) {
                let key = hasher.hash_one(&moves);
                report.repeats +=
                    u64::from(if seen.len() < REMEMBERED { !seen.insert(key) } else { seen.contains(&key) });
            }
            sample.extend((sample.len() < REPLAYED_GAMES).then_some(moves));
            self.publish(report);
            Ok(())
        })?;
        let (report, _, sample, _) = &*lock(&tally);
        ensure!(
            report.statistics.results.games() > 0,
            "no game ended within {} s: ask for a number of games, or for the random player",
            WHOLE_TIME.as_secs()
        );
        let replayed = (self.referee == Referee::CompiledRules).then(|| self.replay(sample)).transpose()?;
        Ok(Report { replayed, ..report.clone() })
    }

    /// Scryer plays the games' moves, each held against the compiled rules. Gives how many it came to.
    fn replay(&self, games: &[Vec<Move>]) -> Result<u64> {
        let (began, mut replayed) = (Instant::now(), 0);
        for moves in games {
            let mut state = self.cpu.start(self.cancel)?;
            for &played in moves {
                if (replayed > 0 && began.elapsed() > REPLAY_TIME) || self.cpu.engine.why_not_compiled().is_some() {
                    return Ok(replayed);
                }
                state = self.cpu.play(&state, played, self.cancel)?;
                replayed += 1;
            }
        }
        Ok(replayed)
    }

    /// Each opening is played from both seats, so that the seat's advantage cancels out.
    fn ladder(&self, report: Report, pairs: u64) -> Result<Report> {
        let (report, mut until) = (Mutex::new(report), self.began.elapsed());
        for (place, (stronger, weaker)) in LADDER.into_iter().enumerate().filter(|_| pairs > 0) {
            self.study.progress.expect(2 * pairs * (LADDER.len() - place) as u64);
            until += RUNG_TIME;
            let entrant = |level| Entrant::Cpu(Strength { level, ..self.study.strength });
            let entrants = [entrant(stronger), weaker.map_or(Entrant::Random, entrant)];
            self.share_out(pairs, until, |cpus, pair| {
                let mut results = [0; 3];
                for side in Side::BOTH {
                    let places = Side::BOTH.map(|seat| usize::from(seat != side));
                    match self.game(places.map(|place| (&entrants[place], &cpus[place])), pair)? {
                        None => return Ok(()),
                        Some(FinishedGame { summary: Summary { outcome: Outcome::Won(winner), .. }, .. }) => {
                            results[2 * places[winner]] += 1
                        }
                        Some(_) => results[1] += 1,
                    }
                }
                let report = &mut *lock(&report);
                let earlier =
                    report.ladder.pop_if(|rung| rung.stronger == stronger).map_or([0; 3], |rung| rung.results);
                report.ladder.push(Rung { stronger, weaker, results: [0, 1, 2].map(|at| earlier[at] + results[at]) });
                self.publish(report);
                Ok(())
            })?;
        }
        Ok(lock(&report).clone())
    }

    /// Does the `work` of each number below `count` that is reached in `time`. It gets two CPUs with memories of
    /// their own, or a weaker level would gain from deeper thinking.
    fn share_out(
        &self,
        count: u64,
        time: Duration,
        work: impl Fn(&[Cpu; 2], u64) -> Result<()> + Shareable,
    ) -> Result<()> {
        let next = AtomicU64::new(0);
        let workers = (0..self.games_at_once()).map(|_| ([(); 2].map(|()| self.cpu.sibling()), Ok(())));
        let workers = on_each_core(workers.collect(), |(cpus, result): &mut ([Cpu; 2], Result<()>)| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let mut numbers = numbers.take_while(|&number| number < count && !self.is_past(time.min(WHOLE_TIME)));
            *result = numbers.try_for_each(|number| work(cpus, number)).inspect_err(|_| next.store(count, Relaxed));
        });
        workers.into_iter().try_for_each(|(_, result)| result)
    }

    /// One game between X and O, whose number decides its opening. `None` if the study's time ran out.
    fn game(&self, seats: [(&Entrant, &Cpu); 2], number: u64) -> Result<Option<FinishedGame>> {
        let mut rng = Rng::with_seed(Rng::with_seed(self.study.seed).u64(..) ^ number).fork();
        let first = number.checked_rem(self.first_moves.len() as u64).map(|place| self.first_moves[place as usize]);
        let [x, o] = seats.map(|(entrant, cpu)| entrant.seat(cpu, rng.u64(..)));
        let player = Opening { moves: self.study.random_moves, first, random: Random(rng), then: [x?, o?] };
        let compiled = CompiledGame(&self.cpu.engine);
        let rules: &dyn Game<Error = Error> = if self.referee == Referee::Scryer { self.cpu } else { &compiled };
        let (mut game, mut branching) = (Playout::from(rules, self.start.clone(), player, self.cancel), 0);
        while game.moves.len() < LONGEST_GAME
            && let Some(turn) = game.step()?
        {
            ensure!(!self.cancel.is_cancelled(), Error::Cancelled);
            if self.is_past(WHOLE_TIME) {
                return Ok(None);
            }
            branching += turn.before.legal.len() as u64;
        }
        let ending = match self.referee {
            _ if game.forfeit.is_some() => Ending::Forfeit,
            _ if !game.state.outcome.is_over() => Ending::Length,
            Referee::Scryer => self.cpu.engine.ending(&game.state, self.cancel)?,
            Referee::CompiledRules => compiled.position(&game.state)?.ending(),
        };
        // What the rules write would pile up.
        [self.cpu, seats[0].1, seats[1].1].iter().for_each(|cpu| _ = cpu.engine.take_output());
        self.study.progress.count_game();
        let first = self.start.legal.iter().position(|legal| Some(legal) == game.moves.first());
        let summary =
            Summary { outcome: game.state.outcome, ending, length: game.moves.len() as u32, first, branching };
        Ok(Some(FinishedGame { summary, moves: game.moves, forfeit: game.forfeit }))
    }
}

/// `places` has those of the first moves.
fn random_game(position: &mut Position, rng: &mut Rng, places: &FxHashMap<Move, usize>) -> Summary {
    let (mut length, mut first, mut branching) = (0, None, 0);
    let outcome = position.rollout(rng, None, |step| {
        if length == 0 {
            first = places.get(&step.played).copied();
        }
        (length, branching) = (length + 1, branching + step.choices as u64);
        (length as usize) < LONGEST_GAME
    });
    let ending = if outcome.is_over() { position.ending() } else { Ending::Length };
    Summary { outcome, ending, length, first, branching }
}
