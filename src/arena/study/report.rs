//! What a study found, and what follows from it.

use std::time::Duration;

use crate::arena::matches::score;
use crate::arena::statistics::{Results, Statistics};
use crate::game::{Ending, Level, OptionValue, Outcome, Side};

/// Fewer games than this tell nothing.
const TELLING_GAMES: u64 = 30;
/// Where the score's interval has 50% in it and is no wider than this, the game is called even.
const EVEN_WIDTH: f64 = 0.2;
/// Shares of the games.
const DRAWISH: f64 = 1.0 / 3.0;
const OFTEN_CUT: f64 = 0.1;

#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Report {
    pub starter: Side,
    pub statistics: Statistics,
    /// The player's time for a move, on average.
    pub move_time: Duration,
    /// Games that were an earlier one, move for move. Not counted for the random player.
    pub repeats: u64,
    /// Where the compiled rules refereed the CPU's games: how many of the moves Scryer has played again.
    pub replayed: Option<u64>,
    /// Games that an outside engine lost by failing, and the first reason.
    pub forfeits: Option<(u64, String)>,
    pub ladder: Vec<Rung>,
    /// All else is then about the fairest value.
    pub sweep: Option<SweepResults>,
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

#[derive(Debug, Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct SweepResults {
    pub option: String,
    pub by_value: Vec<(OptionValue, Results)>,
    /// The first of those whose score is nearest to 50%.
    pub fairest: OptionValue,
}

/// One sentence of the verdict. Its number is a share from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Remark {
    TooFewGames,
    Favoured(Side, f64),
    Even,
    BalanceUnclear,
    Drawish(f64),
    NotDrawish(f64),
    OftenCut(f64),
    /// By the rule about repetition.
    OftenRepeated(f64),
    SkillPays,
    SkillHurts,
    SkillUnclear,
}

impl Report {
    pub fn verdict(&self) -> Vec<Remark> {
        let results = self.statistics.results;
        let [draws, cut] = [Outcome::Draw, Outcome::Ongoing].map(|outcome| results.share(outcome).0);
        let mut remarks = if results.games() < TELLING_GAMES {
            vec![Remark::TooFewGames]
        } else {
            vec![balance(results), if draws >= DRAWISH { Remark::Drawish(draws) } else { Remark::NotDrawish(draws) }]
        };
        remarks.extend((cut >= OFTEN_CUT).then_some(Remark::OftenCut(cut)));
        let repeated = self.statistics.endings().find(|&(ending, _)| ending == Ending::Repetition);
        let repeated = repeated.map_or(0.0, |(_, count)| count as f64 / results.games() as f64);
        remarks.extend((repeated >= OFTEN_CUT).then_some(Remark::OftenRepeated(repeated)));
        let answers = Vec::from_iter(self.ladder.iter().filter_map(Rung::stronger_wins));
        remarks.extend(match (answers.contains(&true), answers.contains(&false)) {
            _ if self.ladder.is_empty() => None,
            (true, false) => Some(Remark::SkillPays),
            (false, true) => Some(Remark::SkillHurts),
            _ => Some(Remark::SkillUnclear),
        });
        remarks
    }
}

fn balance(results: Results) -> Remark {
    let (_, low, high) = results.score(Side::Cross);
    match Side::BOTH.into_iter().find(|&side| results.score(side).1 > 0.5) {
        Some(side) => Remark::Favoured(side, results.score(side).0),
        None if high - low <= EVEN_WIDTH => Remark::Even,
        None => Remark::BalanceUnclear,
    }
}
