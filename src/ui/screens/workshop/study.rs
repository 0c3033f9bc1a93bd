//! "Is my game any good?"

use std::time::Duration;

use eframe::egui::{
    Align, Align2, Color32, FontId, Layout, ProgressBar, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind,
    Ui, WidgetInfo, pos2, vec2,
};

use crate::arena::matches::score;
use crate::arena::study::{LONGEST_GAME, Remark, Report, SweepResults};
use crate::game::{Ending, Level, Outcome, Side};
use crate::rules::About;
use crate::ui::model::{Model, Plan, StudyAction, UiAction};
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{announce, caption, muted, primary, scrolling, segments};
use crate::ui::text::{language, option_name};

const MOST_FIRST_MOVES: usize = 16;

pub fn show(ui: &mut Ui, area: ScrollArea, model: &Model, actions: &mut Vec<UiAction>) {
    let study = &model.workshop.study;
    scrolling(ui, area, |ui| {
        ui.set_max_width((ui.available_width() - 10.0).min(760.0));
        ui.spacing_mut().item_spacing.y = 4.0;
        let about = model.table.rules().map(|rules| &rules.about);
        actions.extend(about.and_then(|about| sweep_choice(ui, study.plan, about)).map(UiAction::Study));
        actions.extend(controls(ui, study.plan, study.is_busy()).map(UiAction::Study));
        match (&study.result, &study.subject) {
            (Some(Ok(report)), Some((rules, level))) => {
                if study.is_stopped {
                    announce(&caption(ui, t!("study-stopped")));
                }
                chart(ui, report, &rules.about, *level)
            }
            (Some(Err(error)), _) => announce(&ui.colored_label(Palette::of(ui).bad, format!("{error:#}"))),
            _ if study.is_busy() => {
                let (played, planned) = study.progress.get();
                muted(ui, t!("study-progress", played = played, planned = planned));
                ui.visuals_mut().extreme_bg_color = Palette::of(ui).control;
                ui.add(ProgressBar::new(played as f32 / planned.max(1) as f32).desired_height(8.0));
                ui.ctx().request_repaint_after(Duration::from_millis(200));
            }
            _ => _ = muted(ui, t!("study-help")),
        }
    });
}

fn player_name(level: Option<Level>) -> String {
    level.map_or_else(|| t!("study-random"), |level| t!("study-level", level = level.to_string()))
}

fn sweep_choice(ui: &mut Ui, plan: Plan, about: &About) -> Option<StudyAction> {
    about.options.first()?;
    let options =
        about.options.iter().enumerate().map(|(place, option)| (Some(place), option_name(about, &option.name)));
    let choices = Vec::from_iter([(None, t!("study-no-sweep"))].into_iter().chain(options));
    let current = plan.swept.filter(|&place| place < about.options.len());
    segments(ui, &t!("study-sweep"), current, &choices).map(|swept| StudyAction::Choose(Plan { swept, ..plan }))
}

fn controls(ui: &mut Ui, plan: Plan, is_busy: bool) -> Option<StudyAction> {
    let levels = [None, Some(Level::Plies(1)), Some(Level::Plies(3)), Some(Level::Max)];
    let level = segments(ui, &t!("study-player"), plan.level, &levels.map(|level| (level, player_name(level))));
    let mut action = level.map(|level| StudyAction::Choose(Plan { level, ..plan }));
    let counts = [None, Some(100), Some(1000)]
        .map(|games| (games, games.map_or_else(|| t!("study-quick"), |games: u64| t!("study-count", games = games))));
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), |ui| {
        if if is_busy { ui.button(t!("stop")) } else { primary(ui, t!("run")) }.clicked() {
            action = Some(if is_busy { StudyAction::Stop } else { StudyAction::Run });
        }
        if let Some(games) = segments(ui, &t!("study-games"), plan.games, &counts) {
            action = Some(StudyAction::Choose(Plan { games, ..plan }));
        }
    });
    action
}

fn sentence(remark: Remark, about: &About) -> String {
    let percent = |share: f64| format!("{:.0}", 100.0 * share);
    match remark {
        Remark::TooFewGames => t!("study-too-few"),
        Remark::Favoured(side, score) => {
            t!("study-favoured", side = about.side(side, language()), share = percent(score))
        }
        Remark::Even => t!("study-even"),
        Remark::BalanceUnclear => t!("study-balance-unclear"),
        Remark::Drawish(share) => t!("study-drawish", share = percent(share)),
        Remark::NotDrawish(share) => t!("study-not-drawish", share = percent(share)),
        Remark::OftenCut(share) => t!("study-often-cut", share = percent(share), moves = LONGEST_GAME),
        Remark::OftenRepeated(share) => t!("study-often-repeated", share = percent(share)),
        Remark::SkillPays => t!("study-skill-pays"),
        Remark::SkillHurts => t!("study-skill-hurts"),
        Remark::SkillUnclear => t!("study-skill-unclear"),
    }
}

fn ending_name(ending: Ending) -> String {
    match ending {
        Ending::NoMove => t!("study-no-move"),
        Ending::Repetition => t!("study-repetition"),
        Ending::Length => t!("study-cut", moves = LONGEST_GAME),
        other => other.name().into(),
    }
}

fn sweep_chart(ui: &mut Ui, SweepResults { option, by_value, fairest }: &SweepResults, starter: Side, about: &About) {
    let (option, colour) = (option_name(about, option), Palette::of(ui).areas(&about.style)[starter]);
    title(ui, t!("study-by-value", side = about.side(starter, language()), option = option.as_str()));
    let values = by_value.iter().map(|(value, results)| Bar {
        name: value.to_string(),
        parts: vec![(results.score(starter).0, colour)],
        share: results.score(starter),
        detail: t!("study-count", games = results.games()),
    });
    bars(ui, values.collect());
    ui.label(t!("study-fairest", value = fairest.to_string()));
}

fn chart(ui: &mut Ui, report: &Report, about: &About, level: Option<Level>) {
    let (palette, statistics, results) = (Palette::of(ui), &report.statistics, report.statistics.results);
    let side = |side: Side| about.side(side, language());
    let name = |outcome| match outcome {
        Outcome::Won(winner) => t!("study-wins", side = side(winner)),
        Outcome::Draw => t!("study-draws"),
        Outcome::Ongoing => t!("study-cut", moves = LONGEST_GAME),
    };
    let colour = |outcome| match outcome {
        Outcome::Won(winner) => palette.areas(&about.style)[winner],
        Outcome::Draw => palette.muted,
        Outcome::Ongoing => palette.line,
    };
    report.sweep.iter().for_each(|sweep| sweep_chart(ui, sweep, report.starter, about));
    ui.label(Vec::from_iter(report.verdict().into_iter().map(|remark| sentence(remark, about))).join(" "));
    announce(&title(ui, t!("study-seats", games = results.games(), player = player_name(level))));
    let seats = results.outcomes().map(|outcome| Bar {
        name: name(outcome),
        parts: vec![(results.share(outcome).0, colour(outcome))],
        share: results.share(outcome),
        detail: t!("study-count", games = results.count(outcome)),
    });
    bars(ui, seats.collect());
    caption(ui, t!("study-intervals"));
    if level.is_some() {
        caption(ui, t!("study-varied", repeats = report.repeats));
        caption(ui, t!("study-move-time", time = format!("{:.1}", 1000.0 * report.move_time.as_secs_f64())));
    }
    let [mean, deviation, branching] =
        [statistics.mean_length(), statistics.length_deviation(), statistics.mean_branching()]
            .map(|n| format!("{n:.1}"));
    let (shortest, longest) = (statistics.shortest, statistics.longest);
    ui.label(t!("study-length", mean = mean, deviation = deviation, shortest = shortest, longest = longest));
    ui.label(t!("study-branching", mean = branching));
    let endings = statistics.endings().map(|(ending, count)| format!("{} ({count})", ending_name(ending)));
    ui.label(t!("study-endings", endings = Vec::from_iter(endings).join(", ")));

    if !report.ladder.is_empty() {
        title(ui, t!("study-ladder"));
        let steps = report.ladder.iter().map(|step| {
            let answer = match step.stronger_wins() {
                Some(true) => t!("study-yes"),
                Some(false) => t!("study-no"),
                None => t!("study-unclear"),
            };
            let weaker = step.weaker.map_or_else(|| t!("study-random").to_lowercase(), |level| level.to_string());
            let ([wins, draws, losses], share) = (step.results, score(step.results));
            Bar {
                name: t!("study-step", stronger = step.stronger.to_string(), weaker = weaker, answer = answer),
                parts: vec![(share.0, palette.good)],
                share,
                detail: t!("study-record", wins = wins, draws = draws, losses = losses),
            }
        });
        bars(ui, steps.collect());
    }

    let (first_moves, left_out) = statistics.first_moves(report.starter, MOST_FIRST_MOVES);
    title(ui, t!("study-first-moves", side = side(report.starter)));
    let order = [Outcome::Won(report.starter), Outcome::Draw, Outcome::Ongoing, Outcome::Won(report.starter.other())];
    let first_moves = first_moves.into_iter().map(|(first, results)| {
        let counts = results.outcomes().map(|outcome| format!("{}: {}", name(outcome), results.count(outcome)));
        Bar {
            name: crate::ui::text::played(about, first),
            parts: order.map(|outcome| (results.share(outcome).0, colour(outcome))).into(),
            share: results.score(report.starter),
            detail: counts.collect::<Vec<_>>().join(", "),
        }
    });
    bars(ui, first_moves.collect());
    if left_out > 0 {
        caption(ui, t!("study-left-out", count = left_out));
    }
}

fn title(ui: &mut Ui, text: String) -> eframe::egui::Response {
    ui.add_space(4.0);
    ui.label(RichText::new(text).font(bold(14.0)))
}

struct Bar {
    name: String,
    /// From the left, as shares of the whole width.
    parts: Vec<(f64, Color32)>,
    /// With the ends of its interval.
    share: (f64, f64, f64),
    /// For the pointer and for screen readers.
    detail: String,
}

/// Bars from 0 to 100%, each with its interval drawn over it and written beside it.
fn bars(ui: &mut Ui, bars: Vec<Bar>) {
    let (palette, font) = (Palette::of(ui), FontId::proportional(12.0));
    let width = ui.available_width();
    let names: Vec<_> = bars
        .iter()
        .map(|bar| ui.painter().layout(bar.name.clone(), font.clone(), palette.text, width * 0.42))
        .collect();
    let indent = names.iter().map(|name| name.size().x).fold(0.0, f32::max) + 10.0;
    for (bar, name) in bars.into_iter().zip(names) {
        // The focus lets a keyboard scroll through the chart.
        let (row, response) =
            ui.allocate_exact_size(vec2(width, name.size().y.max(16.0)), Sense::focusable_noninteractive());
        let (share, low, high) = bar.share;
        let [percent, from, to] = [share, low, high].map(|share| format!("{:.0}", share * 100.0));
        let painter = ui.painter();
        painter.text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            format!("{percent}% ({from}–{to})"),
            font.clone(),
            palette.text,
        );
        painter.galley(pos2(row.left(), row.center().y - name.size().y / 2.0), name, palette.text);
        let middle = row.center().y;
        let track = Rect::from_x_y_ranges(row.left() + indent..=row.right() - 98.0, middle - 7.0..=middle + 7.0);
        let x = |share: f64| track.left() + track.width() * share as f32;
        painter.rect_filled(track, 0, palette.control);
        let mut filled = 0.0;
        for (part, colour) in bar.parts {
            // Black and white need the rim.
            let area = Rect::from_x_y_ranges(x(filled)..=x(filled + part), track.y_range());
            painter.rect(area, 0, colour, Stroke::new(0.5, palette.muted), StrokeKind::Inside);
            filled += part;
        }
        painter.vline(x(0.5), track.y_range(), Stroke::new(1.0, palette.page));
        let pen = Stroke::new(1.5, palette.text);
        for pen in [Stroke::new(3.5, palette.page), pen] {
            painter.hline(x(low)..=x(high), middle, pen);
            for end in [low, high] {
                painter.vline(x(end), middle - 4.0..=middle + 4.0, pen);
            }
        }
        if response.has_focus() {
            painter.rect_stroke(row, 2, pen, StrokeKind::Outside);
        }
        let label = t!("study-bar", name = bar.name, share = percent, low = from, high = to, detail = bar.detail);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &label));
        response.on_hover_text(label);
    }
}
