//! Games of a shallow search against itself, and what each position of them turned out to be worth (TD(λ)).

use fastrand::Rng;

use super::survey::LONGEST_GAME;
use crate::eval::tuples::{TupleAccumulator, TupleNetwork};
use crate::eval::{Evaluator, Lead, expected_points};
use crate::game::{Action, Outcome, Reversible, Side, Simulation};
use crate::native::Position;
use crate::platform::Deadline;
use crate::search::{Budget, Negamax, TranspositionTable};

/// A game begins with up to so many random moves, and has a few more on the way.
const OPENING_MOVES: usize = 8;
const RANDOM_SHARE: f32 = 0.06;
/// Such a move is the best of one draw for so many legal moves, or on a large board it would be a mere pass.
const MOVES_A_DRAW: usize = 20;
/// What a position is taken to be worth: this much of what the next is, and the rest from its own search.
const HINDSIGHT: f32 = 0.7;
/// With each move, a result counts for this much of itself, so that a winner hurries.
const DISCOUNT: f32 = 0.998;
/// In a game with scores, a win by a hair earns this much less than a rout.
const NARROW_WIN: f32 = 0.1;

pub struct Lesson {
    pub cells: Box<[u8]>,
    pub features: Vec<u16>,
    pub side: Side,
    /// Its share of them.
    pub points: f32,
}

impl Lesson {
    /// `None` half way through a turn, which the network is never asked about.
    fn new(position: &mut Position, crosses_points: f32) -> Option<Self> {
        let (mut features, side) = (vec![], position.turn());
        position.state_features(&mut features);
        let points = [crosses_points, 1.0 - crosses_points][side];
        (!position.is_mid_turn()).then(|| Self { cells: position.cells().into(), features, side, points })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Chooser {
    Search,
    Exploration,
    Chance,
}

#[derive(Clone, Copy)]
pub struct SelfPlay<'a> {
    pub network: &'a TupleNetwork,
    pub depth: i32,
    /// Taken off the discount while games are very short. It teaches the loser to hold out, where both would only race.
    pub haste: f32,
    /// The rule file's own measure, and how much of a lesson it makes while the network knows little.
    pub tutor: Option<(&'a Lead, f32)>,
    pub deadline: Deadline<'a>,
}

impl SelfPlay<'_> {
    /// The lessons of one game, and how many positions were searched.
    pub fn play(self, position: &mut Position, rng: &mut Rng) -> (Vec<Lesson>, u64) {
        let (table, budget) = (TranspositionTable::new(0), Budget { deadline: self.deadline, positions: None });
        let mut search = Negamax::new(position, TupleAccumulator::new(self.network), &table, budget);
        let (opening, mut turns, mut actions) = (rng.usize(..=OPENING_MOVES), vec![], vec![]);
        while turns.len() < LONGEST_GAME
            && !search.position.outcome_by_repetition().is_over()
            && let Some((mut action, score)) = self.next(&mut search, rng)
        {
            let position = &mut *search.position;
            let mut points = expected_points(score as f32);
            if let Some((mut lead, share)) = self.tutor {
                points += share * (expected_points(lead.value(position)) - points);
            }
            let chooser = match () {
                () if position.is_chance() => Chooser::Chance,
                () if turns.len() < opening || rng.f32() < RANDOM_SHARE => Chooser::Exploration,
                () => Chooser::Search,
            };
            let points = [points, 1.0 - points][position.turn()];
            turns.push((Lesson::new(position, points), points, chooser));
            if chooser == Chooser::Exploration {
                position.actions(&mut actions);
                let draws = 1 + actions.len() / MOVES_A_DRAW;
                let (drawn, mut priors) =
                    (Vec::from_iter((0..draws).map(|_| actions[rng.usize(..actions.len())])), vec![]);
                search.evaluator.priors(position, &drawn, &mut priors);
                action = priors.iter().max_by_key(|(prior, _)| prior).map_or(action, |&(_, best)| best);
            }
            position.play(action);
        }
        let result = final_points(search.position);
        let mut later = result.or(turns.last().map(|&(_, points, _)| points)).unwrap_or(0.5);
        // The tuples learn from an end what a winning move looks like.
        let decisive = result.filter(|_| search.position.declared().is_over());
        let mut lessons = Vec::from_iter(decisive.and_then(|points| Lesson::new(search.position, points)));
        let mut next_points = later;
        for (lesson, points, chooser) in turns.into_iter().rev() {
            let surprise = match chooser {
                Chooser::Search => later - points,
                // The luck of the roll is left out.
                Chooser::Chance => later - next_points,
                // What follows a random move says nothing about the position before it.
                Chooser::Exploration => 0.0,
            };
            next_points = points;
            later = 0.5 + (DISCOUNT - self.haste) * ((points + HINDSIGHT * surprise).clamp(0.0, 1.0) - 0.5);
            lessons.extend(lesson.map(|lesson| Lesson { points: [later, 1.0 - later][lesson.side], ..lesson }));
        }
        (lessons, search.positions)
    }

    /// The move to play and the position's score, unless the game is over.
    fn next(self, search: &mut Negamax<Position, TupleAccumulator>, rng: &mut Rng) -> Option<(Action, i32)> {
        if !search.position.is_chance() {
            return search.best(self.depth, |actions| rng.shuffle(actions));
        }
        let (score, mut outcomes) = (search.expectation(self.depth, 0), vec![]);
        let is_over = search.position.actions(&mut outcomes).is_over() || search.is_stopped;
        (!is_over).then(|| (search.position.draw(&outcomes, rng), score))
    }
}

/// The positions of a random game, each worth what the rule file's own measure says.
pub fn first_lessons(position: &mut Position, mut tutor: &Lead, rng: &mut Rng) -> Vec<Lesson> {
    let mut lessons = vec![];
    for _ in 0..LONGEST_GAME {
        if position.rollout(rng, None, |_| false).is_over() {
            break;
        }
        let points = expected_points(tutor.value(position));
        lessons.extend(Lesson::new(position, [points, 1.0 - points][position.turn()]));
    }
    lessons
}

/// X's share of the points, if the game is over.
fn final_points(position: &mut Position) -> Option<f32> {
    let winner = match position.outcome() {
        Outcome::Won(winner) => winner,
        outcome => return outcome.is_over().then_some(0.5),
    };
    let rout = position
        .score(winner)
        .zip(position.score(winner.other()))
        .map_or(1.0, |(own, other)| (2.0 * (own - other) / (own.abs() + other.abs()).max(1.0)).clamp(0.0, 1.0) as f32);
    let points = 1.0 - NARROW_WIN * (1.0 - rout);
    Some([points, 1.0 - points][winner])
}
