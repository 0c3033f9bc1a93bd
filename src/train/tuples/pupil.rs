//! An n-tuple network in training. It learns from one round's games while the next are played.

use std::sync::Mutex;
use std::time::Duration;

use fastrand::Rng;

use super::fitting::Fitter;
use super::geometry::Geometry;
use super::self_play::{Lesson, SelfPlay, first_lessons};
use super::survey::{LONGEST_GAME, Survey};
use crate::engine::{Engine, Error, Result};
use crate::eval::Learnt;
use crate::eval::tuples::{TupleNetwork, TupleSearch, TupleWeights};
use crate::game::{Aim, Cancel, Level, Limits, MANY_MOVES, Outcome, Reversible, Side, Simulation};
use crate::native::Position;
use crate::platform::{Deadline, lock};
use crate::search::{GeneralSearches, Method};
use crate::train::pupil::{Duel, Practice, Pupil, Round, Tally, tally};
use crate::train::seeds::{for_seeds, for_seeds_beside};

/// A round has about so many moves, or an eighth of those so far if that is less.
const ROUND_MOVES: usize = 30_000;
const FEWEST_GAMES: usize = 8;
/// The rate of learning falls to this share of itself. With old weights, it starts at the second.
const LAST_RATE: f32 = 0.05;
const RESUMED_RATE: f32 = 0.3;
/// From this share of a course, self-play looks a ply further ahead.
const DEEPER: f32 = 0.4;
/// It starts at two plies where pieces are won and lost, with no more moves than this to choose from.
const NARROW: usize = 12;
/// The file's own measure makes half of a lesson at first, and none from this share of a course.
const TUTORED: f32 = 0.15;
/// Among many kinds of piece it never makes less than this, since results alone would take too long to price them.
const LASTING_TUTOR: f32 = 0.3;
/// Before that, it judges random games that offer so many moves in all, with a least number for each position.
const FIRST_LESSON_MOVES: usize = 1_500_000;
const FEWEST_CHOICES: usize = 25;
const MOST_HASTE: f32 = 0.1;
/// A duel costs about this share of all the practice, within these positions a move.
const DUEL_SHARE: f32 = 0.015;
const DUEL_POSITIONS: [f32; 2] = [400.0, 20_000.0];
const FEWEST_PAIRS: usize = 4;
/// A move of a rollout costs about this share of a position of alpha-beta.
const ROLLOUT_MOVE: f32 = 0.5;
const FEWEST_ROLLOUTS: f32 = 10.0;
const OPENING_MOVES: usize = 4;

pub struct TuplePupil<'a> {
    engine: &'a Engine,
    start: Position,
    untrained: GeneralSearches,
    is_like_chess: bool,
    /// Of random games.
    mean_length: usize,
    /// Of self-play: early in a course, and later.
    depths: [i32; 2],
    tutored_games: usize,
    fitter: Fitter,
    is_resumed: bool,
    /// Of the last round, with the rate at which to learn them.
    unlearnt: (Vec<Lesson>, f32),
    games: usize,
    /// The mean length of the last round's games.
    practised_length: Option<usize>,
    searched: u64,
}

impl<'a> TuplePupil<'a> {
    pub fn new(engine: &'a Engine, old: Option<&Learnt>, rng: &mut Rng) -> Result<Self> {
        let mut start = engine.compiled_start().ok_or(Error::NotCompiled)?;
        if start.outcome().is_over() {
            return Err(Error::GameOver);
        }
        let survey = Survey::new(&mut start, engine.rules().layout.style.missing_piece(), rng);
        let geometry =
            Geometry { layout: &engine.rules().layout, is_live: &survey.is_live, pieces: start.pieces().len() };
        let mut fitter = Fitter::new(&geometry, &survey, start.pieces(), rng);
        let is_resumed = matches!(old, Some(Learnt::Tuples(old)) if fitter.adopt(old));
        let untrained = GeneralSearches::untrained(engine);
        let is_tactical = untrained.lead().is_some() && !start.has_chance();
        let is_like_chess = is_tactical && geometry.has_many_kinds();
        let pupil = Self {
            depths: match () {
                () if is_tactical && survey.mean_choices <= NARROW => [2, 3],
                () if start.judged().legal.len() > MANY_MOVES => [1, 1],
                // At one ply, every piece would be left where it can be taken from afar.
                () if is_like_chess => [2, 2],
                () => [1, 2],
            },
            engine,
            untrained,
            is_like_chess,
            mean_length: survey.mean_length,
            tutored_games: FIRST_LESSON_MOVES / (survey.mean_length * survey.mean_choices.max(FEWEST_CHOICES)),
            fitter,
            is_resumed,
            unlearnt: Default::default(),
            games: 0,
            practised_length: None,
            searched: 0,
            start,
        };
        pupil.require_sound(Some(pupil.start.clone())).map(|()| pupil)
    }

    fn game_length(&self) -> usize {
        self.practised_length.unwrap_or(self.mean_length)
    }

    /// A network that knows nothing of material would search every capture, and learn little from its games.
    fn learn_from_tutor(&mut self, games: usize, deadline: Deadline, rng: &mut Rng) -> Result<()> {
        let (Some(tutor), failed) = (self.untrained.lead(), Mutex::default()) else { return Ok(()) };
        let game = |mut rng| on_copy(&self.start, &failed, |position| first_lessons(position, tutor, &mut rng));
        let mut lessons = for_seeds(rng, games, deadline, game).into_iter().flatten().collect::<Vec<_>>();
        rng.shuffle(&mut lessons);
        self.fitter.learn(&lessons, 1.0);
        self.require_sound(lock(&failed).take())
    }

    /// Where a rule has gone wrong, Scryer says why.
    fn require_sound(&self, suspect: Option<Position>) -> Result<()> {
        let is_sound = suspect.map_or(Ok(true), |position| self.engine.require_sound(&position, &Cancel::default()))?;
        is_sound.then_some(()).ok_or(Error::NotCompiled)
    }
}

/// Runs `work` on a copy of `start`, which it leaves in `failed` if a rule goes wrong.
fn on_copy<T>(start: &Position, failed: &Mutex<Option<Position>>, work: impl FnOnce(&mut Position) -> T) -> T {
    let mut position = start.clone();
    let done = work(&mut position);
    if position.has_failed() {
        *lock(failed) = Some(position);
    }
    done
}

impl Pupil for TuplePupil<'_> {
    fn practise(&mut self, Round { share, most_games, deadline }: Round, rng: &mut Rng) -> Result<Practice> {
        if self.games == 0 && !self.is_resumed {
            self.learn_from_tutor(self.tutored_games.min(most_games), deadline, rng)?;
        }
        let (network, (lessons, rate)) = (TupleNetwork::new(self.fitter.weights()), std::mem::take(&mut self.unlearnt));
        let fading = if self.is_resumed { 0.0 } else { 0.5 * (1.0 - share / TUTORED) };
        let tutored = fading.max(if self.is_like_chess { LASTING_TUTOR } else { 0.0 });
        let tutor = self.untrained.lead().filter(|_| tutored > 0.0).map(|lead| (lead, tutored));
        let haste = (1.0 / self.game_length() as f32 - 2.0 / self.mean_length as f32).clamp(0.0, MOST_HASTE);
        let self_play =
            SelfPlay { network: &network, depth: self.depths[usize::from(share >= DEEPER)], haste, tutor, deadline };
        let count = (ROUND_MOVES / self.game_length()).min(self.games / 8).max(FEWEST_GAMES).min(most_games);
        let (mut error, failed) = (0.0, Mutex::default());
        let (fitter, start) = (&mut self.fitter, &self.start);
        let games = for_seeds_beside(
            || error = fitter.learn(&lessons, rate),
            rng,
            count,
            deadline,
            |mut rng| on_copy(start, &failed, |position| self_play.play(position, &mut rng)),
        );
        self.require_sound(lock(&failed).take())?;
        let (count, searched) = (games.len(), games.iter().map(|(_, searched)| searched).sum::<u64>());
        let mut lessons = Vec::from_iter(games.into_iter().flat_map(|(lessons, _)| lessons));
        rng.shuffle(&mut lessons);
        let (positions, first_rate) = (lessons.len(), if self.is_resumed { RESUMED_RATE } else { 1.0 });
        self.unlearnt = (lessons, first_rate * (LAST_RATE / first_rate).powf(share));
        self.practised_length = positions.checked_div(count).map(|length| length + 1);
        (self.games, self.searched) = (self.games + count, self.searched + searched);
        Ok(Practice { games: count, positions, error })
    }

    fn candidates(&self) -> Vec<Learnt> {
        let weights = self.fitter.weights();
        let with = |search| Learnt::Tuples(Box::new(TupleWeights { search, ..weights.clone() }));
        [TupleSearch::AlphaBeta, TupleSearch::Mcts].map(with).into()
    }

    fn duel(
        &self,
        first: &Learnt,
        second: Option<&Learnt>,
        Duel { pairs, share, deadline }: Duel,
        rng: &mut Rng,
    ) -> Result<Tally> {
        let (budget, pair_moves) = (DUEL_SHARE * self.searched as f32 / share, (2 * self.game_length()) as f32);
        let pairs = pairs.min((budget / pair_moves / DUEL_POSITIONS[0]) as usize).max(FEWEST_PAIRS);
        let positions = (budget / pair_moves / pairs as f32).clamp(DUEL_POSITIONS[0], DUEL_POSITIONS[1]);
        let rollouts = (positions / (ROLLOUT_MOVE * self.mean_length as f32 / 2.0)).max(FEWEST_ROLLOUTS);
        let players = [Some(first), second].map(|learnt| match learnt {
            Some(Learnt::Tuples(weights)) => GeneralSearches::trained(TupleWeights::clone(weights)),
            _ => self.untrained.clone(),
        });
        let (start, failed) = (&self.start, Mutex::default());
        let play = |seat: Side, mut rng: Rng, position: &mut Position| {
            let (players, opening, mut actions) = (players.clone(), rng.usize(1..=OPENING_MOVES), vec![]);
            // Outcomes of chance lengthen a game, but cost nothing.
            for ply in 0..LONGEST_GAME * if position.has_chance() { 4 } else { 1 } {
                match position.actions(&mut actions) {
                    Outcome::Won(winner) => return Some(f32::from(winner == seat)),
                    Outcome::Draw => break,
                    // The last trial must have some result, however slow the game.
                    _ if deadline.cancel.is_cancelled() || (share < 1.0 && deadline.is_up()) => return None,
                    _ if ply < opening || position.is_chance() => position.play(position.draw(&actions, &mut rng)),
                    _ => {
                        let player = &players[usize::from(position.turn() != seat)];
                        let work = if player.method() == Method::Mcts { rollouts } else { positions };
                        let limits = Limits {
                            positions: Some(work as u64),
                            ..Limits::new(Level::Max, Duration::from_secs(3600), rng.u64(..))
                        };
                        let (values, _) = player.run(position, Aim::BestMove, limits, deadline.cancel);
                        values.first().and_then(|&(best, _)| position.play_named(best));
                    }
                }
            }
            Some(0.5)
        };
        let results = for_seeds(rng, pairs, deadline, |rng| {
            Side::BOTH.map(|seat| on_copy(start, &failed, |position| play(seat, rng.clone(), position)))
        });
        self.require_sound(lock(&failed).take())?;
        Ok(tally(results.into_iter().filter_map(|[x, o]| Some([x?, o?])).flatten()))
    }
}
