//! What the CPU did, the analysis, and the review of a game.

use eframe::egui::{Button, RichText, Ui};

use crate::game::{Move, Rating, SearchKind, Side};
use crate::players::review::Reviewed;
use crate::storage::Seats;
use crate::ui::model::{Model, UiAction};
use crate::ui::parts::chart::Chart;
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, caption, muted, named};
use crate::ui::text;

/// Slides and choices of mark cannot all be labelled on the board, so up to this many are listed.
const LISTED: usize = 24;

/// Gives the listed move that is pointed at.
pub fn show(ui: &mut Ui, model: &Model, on_board: Option<Move>, actions: &mut Vec<UiAction>) -> Option<Move> {
    ui.horizontal_wrapped(|ui| {
        let (mut analysing, mut numbered) = (model.analysing, model.settings.move_numbers);
        actions.extend(ui.checkbox(&mut analysing, t!("analysis")).changed().then_some(UiAction::ToggleAnalysis));
        actions.extend(ui.checkbox(&mut numbered, t!("move-numbers")).changed().then_some(UiAction::ToggleNumbers));
        if model.analysing && model.table.cpu().is_some_and(|cpu| cpu.schooling.origin.is_some()) {
            let mut is_shading = model.analysis.is_shading;
            let shading = ui.checkbox(&mut is_shading, t!("first-choices")).on_hover_text(t!("first-choices-help"));
            actions.extend(shading.changed().then_some(UiAction::ToggleShading));
        }
    });
    let pointed = if model.analysing { analysis(ui, model, on_board, actions) } else { None };
    if model.analysing {
        cpu_report(ui, model);
    }
    review(ui, model, actions);
    pointed
}

fn cpu_report(ui: &mut Ui, model: &Model) {
    let Some(cpu) = model.table.cpu().filter(|_| model.table.record().seats != Seats::TWO_PLAYERS) else { return };
    let playing = cpu.search(model.settings.search);
    let name = if playing == SearchKind::Prolog { "minimax.pl".into() } else { t!("search-compiled") };
    let report = match model.table.last_thought.filter(|(search, _)| *search == playing) {
        Some((_, effort)) => t!(
            "cpu-report",
            search = name,
            depth = effort.depth,
            positions = effort.positions,
            ms = effort.time.as_millis()
        ),
        None => t!("cpu-is", search = name),
    };
    let label = caption(ui, report);
    if let Some(why) = cpu.why_weak() {
        label.on_hover_text(why.to_string());
    }
}

fn analysis(ui: &mut Ui, model: &Model, on_board: Option<Move>, actions: &mut Vec<UiAction>) -> Option<Move> {
    let Some(values) = model.analysis.values.get() else {
        if model.analysis.values.is_busy() {
            muted(ui, t!("analysis-running"));
        }
        return None;
    };
    let state = &model.table.ply().filter(|ply| !ply.state.is_chance())?.state;
    let is_exact = values.iter().all(|(_, rating)| rating.value.is_proved());
    caption(ui, if is_exact { t!("analysis-exact") } else { t!("analysis-estimate") });
    let rules = model.table.rules()?;
    let described = |&(rated, rating): &(Move, Rating)| {
        RichText::new(format!("{}: {}", text::played_in(rules, state, rated), text::value(rating)))
            .color(Palette::of(ui).value(rating.value))
    };
    let shown: Vec<_> = if values.iter().all(|(rated, _)| matches!(rated, Move::At(_))) {
        values.iter().find(|(rated, _)| Some(*rated) == on_board).or(values.first()).into_iter().collect()
    } else {
        values.iter().take(LISTED).collect()
    };
    let shown: Vec<_> = shown.into_iter().map(|entry| (entry.0, described(entry))).collect();
    let mut pointed = None;
    ui.horizontal_wrapped(|ui| {
        for (rated, label) in shown {
            let button = ui.add(Button::new(label).small());
            pointed = pointed.or((button.hovered() || button.has_focus()).then_some(rated));
            actions.extend(button.clicked().then_some(UiAction::Play(rated)));
        }
    });
    if let Some(line) = model.analysis.line.get() {
        let moves = Vec::from_iter(line.iter().map(|step| step.written.as_str()));
        caption(ui, t!("best-line", moves = moves.join(" ")));
    }
    pointed
}

fn review(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    let Some(Reviewed { chances, mistakes }) = model.analysis.review.get() else {
        if model.analysis.review.is_busy() {
            muted(ui, t!("review-running"));
        } else if model.table.record().ruling.is_some()
            || model.table.plies().last().is_some_and(|ply| ply.state.outcome.is_over())
        {
            actions.extend(ui.button(t!("review")).clicked().then_some(UiAction::Review));
        }
        return;
    };
    let side = model.table.rules().map(|rules| text::side(&rules.about, Side::Cross)).unwrap_or_default();
    let (description, last) = (t!("review-chart", side = side), chances.len().max(2) - 1);
    caption(ui, &description);
    let points = Vec::from_iter(chances.iter().enumerate().map(|(ply, &chance)| [ply as f32 / last as f32, chance]));
    let marked = Vec::from_iter(mistakes.iter().map(|mistake| mistake.cursor + 1));
    let palette = Palette::of(ui);
    let colour = model.table.rules().map_or(palette.accent, |rules| palette.side(&rules.layout.style, Side::Cross));
    let chart = Chart { description, colour, points: &points, marked: &marked, current: Some(model.table.cursor()) };
    actions.extend(chart.show(ui).map(UiAction::GoTo));
    announce(&muted(ui, t!("review-found", count = mistakes.len())));
    for mistake in mistakes {
        let Some((rules, before)) = model.table.rules().zip(model.table.plies().get(mistake.cursor)) else { continue };
        let summary = t!(
            "review-mistake",
            number = model.table.move_number(mistake.cursor),
            played = model.table.written(mistake.cursor),
            value = text::value(mistake.played.1),
            better = rules.layout.style.write(&before.state, mistake.better.0),
            better_value = text::value(mistake.better.1),
        );
        let button = Button::new(summary).selected(mistake.cursor == model.table.cursor()).wrap();
        actions.extend(ui.add(button).clicked().then_some(UiAction::GoTo(mistake.cursor)));
        let again = named(ui.link(t!("try-again")), &t!("review-try-again", number = mistake.cursor + 1));
        actions.extend(again.clicked().then_some(UiAction::TryAgain(mistake.cursor)));
    }
}
