//! Wald's sequential test, in its normal approximation, on pairs of games that share an opening.

use std::fmt;
use std::str::FromStr;

/// The chance of each kind of wrong verdict.
const RISK: f64 = 0.05;
/// Pairs of each result that are counted beforehand, so that a few alike do not pass for certainty.
const PRIOR: f64 = 0.5;

/// Infinite for a share of 0 or 1.
pub fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

fn share(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[derive(Debug, Clone)]
pub struct Sprt {
    elos: [f64; 2],
    /// By the half points scored in a pair.
    pairs: [u32; 5],
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |elo: &str| elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let elos = text.split_once(',').and_then(|(low, high)| Some([read(low)?, read(high)?]));
        let elos = elos.filter(|[low, high]| low < high);
        Ok(Self {
            elos: elos.ok_or("write two numbers from -1000 to 1000, the lower first, as in 0,20")?,
            pairs: [0; 5],
        })
    }
}

impl Sprt {
    pub fn add_pair(&mut self, half_points: usize) {
        self.pairs[half_points] += 1;
    }

    /// The logarithm of how much better the higher Elo explains the games than the lower.
    pub fn ratio(&self) -> f64 {
        let results = || (0..5).map(|place| (place as f64 / 4.0, f64::from(self.pairs[place]) + PRIOR));
        let count: f64 = results().map(|(_, pairs)| pairs).sum();
        let mean = results().map(|(points, pairs)| points * pairs).sum::<f64>() / count;
        let variance = results().map(|(points, pairs)| (points - mean).powi(2) * pairs).sum::<f64>() / count;
        let ([low, high], played) = (self.elos.map(share), f64::from(self.pairs.iter().sum::<u32>()));
        played * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    fn bound() -> f64 {
        ((1.0 - RISK) / RISK).ln()
    }

    pub fn is_decided(&self) -> bool {
        self.ratio().abs() >= Self::bound()
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([low, high], ratio, bound) = (self.elos, self.ratio(), Self::bound());
        write!(f, "SPRT: LLR {ratio:.2} ({:.2} to {bound:.2}); ", -bound)?;
        match self.is_decided() {
            false => write!(f, "undecided between {low:+} and {high:+} Elo"),
            true if ratio > 0.0 => write!(f, "passed: {high:+} Elo rather than {low:+}"),
            true => write!(f, "failed: {low:+} Elo rather than {high:+}"),
        }
    }
}
