//! Choosing as a person does: seeing only so far, and erring among the moves that look good.

use fastrand::Rng;

use crate::game::{Level, Move, Value};

/// docs/benchmarks.md gives what these come to.
pub struct Handicap {
    /// The longest win or loss that it sees, in plies.
    sight: u32,
    /// How often it does not look for the opponent's win in one, and how often not even for its own.
    lapses: [f64; 2],
    /// How likely a move is beside the next better one, if they are worth the same.
    wandering: f64,
    /// Of few moves, the second is often far worse than the first. So on average it passes over at most this share.
    reach: f64,
    /// How much a loss of worth puts it off.
    care: f64,
}

impl Handicap {
    /// `None` for a level that makes no mistake on purpose.
    pub fn of(level: Level) -> Option<Self> {
        let (lapses, wandering, reach, care) = match level {
            Level::Easy => ([0.55, 0.2], 0.75, 0.4, 1.0),
            Level::Medium => ([0.06, 0.02], 0.6, 0.1, 4.0),
            Level::Hard => ([0.0, 0.0], 0.4, 0.05, 10.0),
            Level::Plies(_) | Level::Max => return None,
        };
        Some(Self { sight: level.plies()?.into(), lapses, wandering, reach, care })
    }

    /// `values` are best first. `None` if there is no move.
    pub fn choose(&self, mut values: Vec<(Move, Value)>, seed: u64) -> Option<Move> {
        let mut rng = Rng::with_seed(seed);
        let wandering = self.wandering.min(1.0 - 1.0 / (1.0 + self.reach * values.len() as f64));
        let sight = match rng.f64() {
            roll if roll < self.lapses[1] => 0,
            roll if roll < self.lapses[0] => 1,
            _ => self.sight,
        };
        // Among lost moves, and those that were not rated, the search's order still tells which look good.
        let are_equal =
            |a: &(Move, Value), b: &(Move, Value)| a.1 == b.1 && !matches!(a.1, Value::Loss(_) | Value::Unknown);
        values.chunk_by_mut(are_equal).for_each(|equals| rng.shuffle(equals));
        let &(best, best_value) = values.first()?;
        if matches!(best_value, Value::Win(plies) if plies <= sight) {
            return Some(best);
        }
        values.retain(|&(_, value)| match value {
            Value::Loss(plies) => plies > sight,
            // Nobody has looked at the replies.
            Value::Unknown => sight < 2,
            _ => true,
        });
        values.sort_by_key(|&(_, value)| value == Value::Unknown);
        Some(self.draw(&values, wandering, &mut rng).unwrap_or(best))
    }

    /// A win or a loss among these is out of sight, so its move looks as good as any.
    fn draw(&self, values: &[(Move, Value)], wandering: f64, rng: &mut Rng) -> Option<Move> {
        let worth = |value: Value| value.plies().is_none().then(|| value.worth());
        let top = values.iter().find_map(|&(_, value)| worth(value)).unwrap_or(0.0);
        let weight = |(&(_, value), place): (&(Move, Value), i32)| {
            wandering.powi(place) * (self.care * (worth(value).unwrap_or(top) - top).min(0.0)).exp()
        };
        let weights: Vec<f64> = values.iter().zip(0..).map(weight).collect();
        let mut left = rng.f64() * weights.iter().sum::<f64>();
        let place = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        Some(values.get(place?)?.0)
    }
}
