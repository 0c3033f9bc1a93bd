//! The players of a match, and its score.

use std::path::PathBuf;
use std::time::Duration;

use crate::game::Strength;
use crate::players::{Cpu, GtpEngine, Outside, Player, Random, Thinker};

#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Entrant {
    Cpu(Strength),
    Random,
    Outside { program: PathBuf, time: Duration, rule: i64, infos: Vec<String> },
    Gtp { program: PathBuf, arguments: Vec<String> },
}

impl Entrant {
    /// A player for one game.
    pub fn seat<'a>(&self, cpu: &'a Cpu, seed: u64) -> anyhow::Result<Box<dyn Player + 'a>> {
        Ok(match self {
            Self::Cpu(strength) => Box::new(Thinker { cpu, strength: *strength, seed }),
            Self::Random => Box::new(Random(fastrand::Rng::with_seed(seed))),
            Self::Outside { program, time, rule, infos } => Box::new(Outside::spawn(program, *time, *rule, infos)?),
            Self::Gtp { program, arguments } => {
                Box::new(GtpEngine::spawn(program, arguments, cpu.rules().layout.clone())?)
            }
        })
    }
}

/// With Wilson's interval, which keeps a width even at 0% and 100%. A draw is half a win.
pub fn score([wins, draws, losses]: [u64; 3]) -> (f64, f64, f64) {
    const Z: f64 = 1.96;
    let games = (wins + draws + losses) as f64;
    let share = (wins as f64 + draws as f64 / 2.0) / games;
    let spread = Z * (share * (1.0 - share) / games + Z * Z / (4.0 * games * games)).sqrt();
    let bound = |spread: f64| ((share + Z * Z / (2.0 * games) + spread) / (1.0 + Z * Z / games)).clamp(0.0, 1.0);
    (share, bound(-spread), bound(spread))
}
