//! Rounds of practice, with trial matches on the way that decide which weights play.

use std::time::Duration;

use fastrand::Rng;

use super::patterns::PatternPupil;
use super::pupil::{Duel, Pupil, Round, Tally};
use super::tuples::TuplePupil;
use crate::engine::{Engine, Error};
use crate::eval::{Learnt, WeightsFile};
use crate::game::Cancel;
use crate::platform::{Deadline, Instant};
use crate::search::{Method, PatternSearch};

/// The shares of a course at which there is a trial, and whether it also chooses the search.
const TRIALS: [(f32, bool); 7] =
    [(0.03, false), (0.08, false), (0.18, true), (0.35, false), (0.55, false), (0.78, false), (1.0, true)];
/// Of the time: all that comes before the last trial, and the most that one duel may take.
const BEFORE_LAST_TRIAL: f32 = 0.93;
const DUEL_SHARE: f32 = 0.025;
/// A duel has a pair of games for this many of practice, within `PAIRS`.
const GAMES_A_PAIR: usize = 10;
const PAIRS: [usize; 2] = [2, 20];
const TELLING_GAMES: u64 = 16;
/// The newest weights are handed over so often, for a run that is killed.
const SAVING: Duration = Duration::from_secs(10);
const NEVER: Duration = Duration::from_secs(1 << 30);

#[derive(Debug, Clone, Copy)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Length {
    /// With one seed, it gives the same weights each time.
    Games(usize),
    Time(Duration),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct TrainingProgress {
    /// From 0 to 1.
    pub share: f32,
    pub games: usize,
    pub positions: usize,
    pub error: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Trial {
    pub after: TrainingProgress,
    pub method: Method,
    pub against_untrained: Tally,
    /// Against the weights that played until then, if there were any.
    pub against_best: Option<Tally>,
    /// Whether the new ones play from now on.
    pub is_won: bool,
}

/// Weights come as the text of their file.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Milestone {
    Progress(TrainingProgress),
    Latest(String),
    Trial(Trial, String),
}

pub struct Course<'a> {
    pub engine: &'a Engine,
    /// If it is the search that plays this game.
    pub patterns: Option<&'a PatternSearch>,
    /// The fingerprint that the weights will bear.
    pub rules: String,
    /// What to go on from, as far as it fits.
    pub start: Option<WeightsFile>,
    /// Whether its weights owe nothing to those that play now, not even to the general ones.
    pub is_fresh: bool,
    /// The weights that play now.
    pub best: Option<Learnt>,
    pub length: Length,
    pub seed: u64,
}

impl<'a> Course<'a> {
    /// `hear` ends the course by failing.
    pub fn run<E: From<Error>>(
        mut self,
        cancel: &Cancel,
        mut hear: impl FnMut(Milestone) -> Result<(), E>,
    ) -> Result<(), E> {
        let (started, mut rng, mut progress) = (Instant::now(), Rng::with_seed(self.seed), TrainingProgress::default());
        let (mut pupil, earlier_games) = (self.pupil(&mut rng)?, self.start.as_ref().map_or(0, |start| start.games));
        let (time, most_games) = match self.length {
            Length::Games(games) => (NEVER, games),
            Length::Time(time) => (time, usize::MAX),
        };
        let rules = self.rules.clone();
        let text = |learnt: &Learnt, games: usize| {
            WeightsFile { rules: Some(rules.clone()), games: earlier_games + games as u64, learnt: learnt.clone() }
                .to_text()
        };
        let (mut trials, mut chosen, mut saved_at) = (&TRIALS[..], 0, started);
        while !trials.is_empty() {
            let deadline = Deadline { at: started + time.mul_f32(BEFORE_LAST_TRIAL), cancel };
            let round = Round { share: progress.share, most_games: most_games - progress.games, deadline };
            let practice = pupil.practise(round, &mut rng)?;
            let (games, positions) = (progress.games + practice.games, progress.positions + practice.positions);
            let share = (started.elapsed().div_duration_f32(time) / BEFORE_LAST_TRIAL).min(1.0);
            let share = if time == NEVER { games as f32 / most_games as f32 } else { share };
            progress = TrainingProgress { share, games, positions, error: practice.error };
            hear(Milestone::Progress(progress))?;
            let (due, later) = trials.split_at(trials.partition_point(|&(at, _)| at <= share));
            if !due.is_empty() || saved_at.elapsed() > SAVING || cancel.is_cancelled() {
                hear(Milestone::Latest(text(&pupil.candidates()[chosen], games)))?;
                saved_at = Instant::now();
            }
            if !due.is_empty() && !cancel.is_cancelled() {
                // Trials draw apart, so that the weights do not depend on whom they meet.
                let (candidates, mut rng) = (pupil.candidates(), Rng::with_seed(self.seed ^ games as u64));
                let mut duel = |first: &Learnt, second: Option<&Learnt>| {
                    let deadline = Deadline { at: Instant::now() + time.mul_f32(DUEL_SHARE), cancel };
                    let pairs = (games / GAMES_A_PAIR).clamp(PAIRS[0], PAIRS[1]);
                    pupil.duel(first, second, Duel { pairs, share, deadline }, &mut rng)
                };
                if let ([first, second], true) = (&candidates[..], due.iter().any(|&(_, chooses)| chooses)) {
                    let [wins, _, losses] = duel(first, Some(second))?;
                    // The first is the usual one.
                    chosen = usize::from(losses > wins + (wins + losses).isqrt() / 2);
                }
                let trial = self.try_out(&candidates[chosen], progress, duel)?;
                hear(Milestone::Trial(trial, text(&candidates[chosen], games)))?;
            }
            if cancel.is_cancelled() {
                return Err(Error::Cancelled.into());
            }
            trials = later;
        }
        Ok(())
    }

    fn pupil(&self, rng: &mut Rng) -> Result<Box<dyn Pupil + 'a>, Error> {
        let start = self.start.as_ref().map(|start| &start.learnt);
        Ok(match self.patterns {
            Some(search) => Box::new(PatternPupil::new(search, start, self.is_fresh.then_some(self.seed))),
            None => Box::new(TuplePupil::new(self.engine, start, rng)?),
        })
    }

    fn try_out(
        &mut self,
        learnt: &Learnt,
        after: TrainingProgress,
        mut duel: impl FnMut(&Learnt, Option<&Learnt>) -> Result<Tally, Error>,
    ) -> Result<Trial, Error> {
        let against_untrained = duel(learnt, None)?;
        let against_best = self.best.as_ref().map(|best| duel(learnt, Some(best))).transpose()?;
        let tally = against_best.unwrap_or(against_untrained);
        // The last weights have had more practice than their own forerunners, but not than a stranger's.
        let is_favoured = after.share >= 1.0 && (self.best.is_none() || !self.is_fresh);
        let is_won = wins_trial(tally, is_favoured);
        if is_won {
            (self.best, self.is_fresh) = (Some(learnt.clone()), false);
        }
        Ok(Trial { after, method: Method::of(learnt), against_untrained, against_best, is_won })
    }
}

/// Among so many short trials, a narrow win would too often be luck. Favoured weights need only hold their own.
fn wins_trial([wins, draws, losses]: Tally, is_favoured: bool) -> bool {
    let is_lenient = is_favoured && wins + draws + losses >= TELLING_GAMES;
    wins >= losses + if is_lenient { 0 } else { 2 + (wins + losses).isqrt() }
}

#[test]
fn a_few_games_or_a_narrow_lead_win_no_trial() {
    assert!(wins_trial([4, 0, 0], false) && wins_trial([24, 0, 16], false) && wins_trial([10, 0, 10], true));
    assert!(!wins_trial([2, 0, 0], true) && !wins_trial([2, 0, 2], true) && !wins_trial([23, 0, 17], false));
}
