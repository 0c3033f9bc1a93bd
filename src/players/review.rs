//! Going over a game: how each side's chances went, and the moves that cost most.

use std::time::Duration;

use super::Cpu;
use super::requests::Request;
use crate::engine::Result;
use crate::eval::chance;
use crate::game::{Cancel, Limits, Move, Rating, State, Strength, Value};

const REVIEW_TIME: Duration = Duration::from_secs(10);
/// Beside the proved mistakes, so many of the largest drops are named, if they cost this much of a chance.
const MOST_DROPS: usize = 3;
const LEAST_DROP: f32 = 0.12;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Mistake {
    /// The number of moves before it.
    pub cursor: usize,
    pub played: (Move, Rating),
    pub better: (Move, Rating),
}

impl Mistake {
    /// Whether its player's result was provably worse than it could have been.
    fn is_proved(&self) -> bool {
        matches!(
            (self.played.1.value, self.better.1.value),
            (Value::Loss(_), Value::Win(_) | Value::Draw | Value::Estimate(_)) | (Value::Draw, Value::Win(_))
        )
    }

    fn cost(&self) -> f32 {
        chance(self.better.1.value).zip(chance(self.played.1.value)).map_or(0.0, |(better, played)| better - played)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Reviewed {
    /// X's, at the start and after each move.
    pub chances: Vec<f32>,
    /// In the order of the game.
    pub mistakes: Vec<Mistake>,
}

/// Each position of a game with the move that was played in it.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Review(pub Vec<(State, Move)>, pub Strength);

impl Request for Review {
    type Reply = Reviewed;

    fn answer(self, cpu: &Cpu, cancel: &Cancel) -> Result<Reviewed> {
        let time = (REVIEW_TIME / (self.0.len() as u32 + 1)).clamp(Duration::from_millis(100), Limits::DEFAULT_TIME);
        let (mut chances, mut moves) = (vec![], vec![]);
        // Backwards, because what a search proves late in a game helps it earlier.
        for (cursor, (state, chosen)) in self.0.into_iter().enumerate().rev() {
            if let Some(&later) = chances.last().filter(|_| state.is_chance()) {
                chances.push(later);
                continue;
            }
            let limits = Limits { time, focus: Some(chosen), ..self.1.at_its_best().limits(0) };
            let values = cpu.ratings(&state, self.1.search, limits, cancel)?;
            let (played, better) =
                (values.iter().find(|(rated, _)| *rated == chosen).copied(), values.first().copied());
            let for_x = |rated: Option<(Move, Rating)>| chance(rated?.1.value).map(|own| [own, 1.0 - own][state.turn]);
            chances.extend(chances.is_empty().then(|| for_x(played).unwrap_or(0.5)));
            chances.extend(for_x(better).or(chances.last().copied()));
            moves.extend(played.zip(better).filter(|_| !state.is_chance()).map(|(played, better)| Mistake {
                cursor,
                played,
                better,
            }));
        }
        chances.reverse();
        let (mut mistakes, mut drops): (Vec<_>, Vec<_>) = moves.into_iter().partition(Mistake::is_proved);
        drops.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        mistakes.extend(drops.into_iter().take(MOST_DROPS).filter(|drop| drop.cost() >= LEAST_DROP));
        mistakes.sort_by_key(|mistake| mistake.cursor);
        Ok(Reviewed { chances, mistakes })
    }
}
