//! A study's report, as text and as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use super::entrants::with_confidence;
use crate::arena::matches::score;
use crate::arena::statistics::Results;
use crate::arena::study::{LONGEST_GAME, Remark, Report, SweepResults};
use crate::game::{Ending, Level, Outcome, Side};
use crate::rules::About;

const MOST_FIRST_MOVES: usize = 20;

fn level_name(level: Option<Level>) -> String {
    level.map_or_else(|| "random".into(), |level| level.to_string())
}

/// To a tenth.
pub fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e4).round() / 10.0
}

pub fn sweep_lines(
    SweepResults { option, by_value, fairest }: &SweepResults,
    starter: Side,
    about: &About,
) -> Vec<String> {
    let rows = by_value.iter().map(|(value, results)| {
        format!("  {value:4}  {}, games: {}", with_confidence(results.score(starter)), results.games())
    });
    let fairest = format!("The fairest {option} is {fairest}. The rest of this report is about it.");
    let title = format!("Score of {} by {option}", about.side(starter, "en"));
    [title].into_iter().chain(rows).chain([fairest, String::new()]).collect()
}

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::NoMove => "no legal move",
        Ending::Repetition => "repetition",
        Ending::Length => "the limit on length",
        Ending::Forfeit => "a forfeit",
        hook => hook.name(),
    }
}

fn sentence(remark: Remark, about: &About) -> String {
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    match remark {
        Remark::TooFewGames => {
            "There are too few games to tell who is favoured, or whether the game is drawish.".into()
        }
        Remark::Favoured(side, score) => {
            format!("{} is favoured, and scores {}.", about.side(side, "en"), percent(score))
        }
        Remark::Even => "Neither side is clearly favoured.".into(),
        Remark::BalanceUnclear => "There are too few games to tell who is favoured.".into(),
        Remark::Drawish(share) => format!("The game is drawish: {} of the games are drawn.", percent(share)),
        Remark::NotDrawish(share) => format!("The game is not drawish: {} of the games are drawn.", percent(share)),
        Remark::OftenCut(share) => format!("{} of the games do not end in {LONGEST_GAME} moves.", percent(share)),
        Remark::OftenRepeated(share) => {
            format!("{} of the games end by repetition, whose rule `game_repetition/2` sets.", percent(share))
        }
        Remark::SkillPays => "Skill pays: a stronger level beats a weaker one.".into(),
        Remark::SkillHurts => "Skill did not pay: a weaker level beat a stronger one.".into(),
        Remark::SkillUnclear => "These games do not show whether skill pays.".into(),
    }
}

pub fn as_text(report: &Report, about: &About) -> Vec<String> {
    let (statistics, results) = (&report.statistics, report.statistics.results);
    let starter = about.side(report.starter, "en");
    let name = |outcome| match outcome {
        Outcome::Won(side) => format!("{} wins", about.side(side, "en")),
        Outcome::Draw => "Draws".into(),
        Outcome::Ongoing => format!("Cut at {LONGEST_GAME} moves"),
    };
    let width = results.outcomes().map(|outcome| name(outcome).chars().count()).max().unwrap_or(0);
    let digits = results.games().to_string().len();
    let mut lines = vec![String::new(), format!("Results by seat ({starter} starts)")];
    lines.extend(results.outcomes().map(|outcome| {
        let (count, share) = (results.count(outcome), with_confidence(results.share(outcome)));
        let (percent, interval) = share.split_once(' ').unwrap_or_default();
        format!("  {:width$}  {count:digits$}  {percent:>6} {interval}", name(outcome))
    }));
    let (mean, deviation) = (statistics.mean_length(), statistics.length_deviation());
    let (shortest, longest) = (statistics.shortest, statistics.longest);
    let endings = statistics.endings().map(|(ending, count)| format!("{} in {count}", ending_name(ending)));
    lines.extend([
        String::new(),
        format!("Length: {mean:.1} moves on average, standard deviation {deviation:.1}, from {shortest} to {longest}"),
        format!("Branching: {:.1} legal moves on average", statistics.mean_branching()),
        format!("Ended by: {}", Vec::from_iter(endings).join(", ")),
    ]);
    let (first_moves, left_out) = statistics.first_moves(report.starter, MOST_FIRST_MOVES);
    if !first_moves.is_empty() {
        lines.extend([String::new(), format!("By first move: {starter}'s wins (+), draws (=), losses (-) and score")]);
    }
    for (place, (first, results)) in first_moves.into_iter().enumerate() {
        if left_out > 0 && place == MOST_FIRST_MOVES / 2 {
            lines.push(format!("  ... and {left_out} between these, which --json lists"));
        }
        let [wins, losses] = [report.starter, report.starter.other()].map(|side| results.count(Outcome::Won(side)));
        let (draws, score) = (results.draws, with_confidence(results.score(report.starter)));
        let cut = if results.unfinished > 0 { format!(", {} cut", results.unfinished) } else { String::new() };
        lines.push(format!(
            "  {:5}  +{wins:<digits$} ={draws:<digits$} -{losses:<digits$}  {score}{cut}",
            about.style.notation.spell(first)
        ));
    }
    if !report.ladder.is_empty() {
        lines.extend([String::new(), "Does a stronger level beat a weaker?".into()]);
    }
    lines.extend(report.ladder.iter().map(|step| {
        let pairing = format!("{} against {}", step.stronger, level_name(step.weaker));
        let answer = step.stronger_wins().map_or("unclear", |wins| if wins { "yes" } else { "no" });
        let ([wins, draws, losses], score) = (step.results, with_confidence(score(step.results)));
        format!("  {pairing:16}  {answer:7}  +{wins:<digits$} ={draws:<digits$} -{losses:<digits$}  {score}")
    }));
    lines.push(String::new());
    lines.extend(report.verdict().into_iter().map(|remark| sentence(remark, about)));
    lines
}

pub fn as_json(report: &Report, about: &About, player: &str, seed: u64) -> Value {
    let (statistics, results) = (&report.statistics, report.statistics.results);
    let interval = |outcome| json!([results.share(outcome).1, results.share(outcome).2]);
    let first_moves = statistics.first_moves(report.starter, usize::MAX).0.into_iter().map(|(first, results)| {
        let Results { x, o, draws, unfinished } = results;
        json!({"move": about.style.notation.spell(first), "games": results.games(), "x": x, "o": o, "draws": draws, "unfinished": unfinished})
    });
    let levels = report.ladder.iter().map(|step| {
        let ([wins, draws, losses], (score, low, high)) = (step.results, score(step.results));
        json!({
            "stronger": step.stronger, "weaker": level_name(step.weaker), "stronger_wins": step.stronger_wins(),
            "wins": wins, "draws": draws, "losses": losses, "score": score, "interval": [low, high],
        })
    });
    let [x, o] = Side::BOTH.map(|side| interval(Outcome::Won(side)));
    let mut object = json!({
        "player": player, "seed": seed, "starter": report.starter, "games": results.games(),
        "x": results.x, "o": results.o, "draws": results.draws, "unfinished": results.unfinished,
        "cut_at": LONGEST_GAME,
        "intervals": {"x": x, "o": o, "draws": interval(Outcome::Draw)},
        "mean_length": statistics.mean_length(), "length_deviation": statistics.length_deviation(),
        "shortest": statistics.shortest, "longest": statistics.longest,
        "mean_branching": statistics.mean_branching(),
        "first_moves": first_moves.collect::<Vec<_>>(),
        "endings": Value::from_iter(statistics.endings().map(|(ending, count)| (ending.name(), count))),
        "move_time_ms": milliseconds(report.move_time), "replayed_moves": report.replayed,
        "verdict": Value::from_iter(report.verdict().into_iter().map(|remark| sentence(remark, about))),
    });
    if let Some(SweepResults { option, by_value, fairest }) = &report.sweep {
        let values = by_value.iter().map(|(value, results)| {
            let (score, low, high) = results.score(report.starter);
            json!({"value": value, "games": results.games(), "score": score, "interval": [low, high]})
        });
        object["sweep"] = json!({"option": option, "fairest": fairest, "values": Value::from_iter(values)});
    }
    if !report.ladder.is_empty() {
        object["levels"] = levels.collect();
        object["repeats"] = report.repeats.into();
    }
    object
}
