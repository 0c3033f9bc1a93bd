//! "What did my edit do?"

use eframe::egui::{Ui, vec2};

use crate::game::Move;
use crate::rules::About;
use crate::ui::model::{Comparison, UiAction, Version, is_about_patterns};
use crate::ui::parts::widgets::{announce, caption, card};
use crate::ui::text;
use crate::workshop::trial::Play;
use crate::workshop::verdict::Verdict;

pub fn show(ui: &mut Ui, comparison: &Comparison, actions: &mut Vec<UiAction>) {
    let Some(now) = &comparison.now else { return };
    card(ui).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(8.0, 3.0);
        if let Some(before) = comparison.before.as_ref().filter(|_| comparison.is_about_cpu()) {
            return cpu_effect(ui, comparison, [before, now], actions);
        }
        if is_about_patterns(&now.rules) {
            caption(
                ui,
                match (now.patterns(), comparison.before.as_ref().and_then(Version::patterns)) {
                    (None, _) => t!("patterns-unlisted"),
                    (Some(count), Some(before)) if before != count => {
                        t!("patterns-changed", count = count, before = before)
                    }
                    (Some(count), _) => t!("patterns", count = count),
                },
            );
        }
        let about = &now.rules.about;
        let describe = |verdict| describe(verdict, about);
        let summary = match (comparison.before.as_ref().map(|side| &side.verdict), &now.verdict) {
            _ if comparison.is_busy() => t!("solving"),
            (_, None) => t!("solving-cancelled"),
            (Some(Some(before)), Some(now)) if before != now => {
                t!("verdict-changed", before = describe(before), now = describe(now))
            }
            (Some(Some(_)), Some(now)) => t!("verdict-same", now = describe(now)),
            (_, Some(now)) => t!("verdict", now = describe(now)),
        };
        ui.horizontal_wrapped(|ui| {
            announce(&ui.label(summary));
            if comparison.is_busy() && ui.small_button(t!("cancel")).clicked() {
                actions.push(UiAction::CancelSolving);
            }
        });
    });
}

fn describe(verdict: &Verdict, about: &About) -> String {
    match verdict {
        Verdict::Draw => t!("verdict-draw"),
        Verdict::Failed => t!("verdict-failed"),
        Verdict::Unsolved => t!("verdict-unsolved"),
        &Verdict::Win { winner, plies, is_bound, ref openings } => {
            let player = text::side(about, winner);
            let win = match is_bound {
                true => t!("verdict-win-within", player = player, plies = plies),
                false => t!("verdict-win", player = player, plies = plies),
            };
            if openings.is_empty() {
                win
            } else {
                t!("verdict-win-from", win = win, moves = about.style.notation.spell_all(openings))
            }
        }
    }
}

fn cpu_effect(ui: &mut Ui, comparison: &Comparison, sides: [&Version; 2], actions: &mut Vec<UiAction>) {
    caption(ui, t!("effect"));
    let figures = |side: &Version| match &side.effort.answer {
        Some(Ok(effort)) => {
            [effort.positions.to_string(), effort.depth.to_string(), format!("{} ms", effort.time.as_millis())]
        }
        other => [(); 3].map(|()| if other.is_some() { "?" } else { "…" }.into()),
    };
    let [[positions, depth, time], [positions_now, depth_now, time_now]] = sides.map(figures);
    ui.label(t!("effect-positions", before = positions, now = positions_now));
    ui.label(t!("effect-depth", before = depth, now = depth_now));
    ui.label(t!("effect-time", before = time, now = time_now));
    let rated = |(played, value): (Move, _)| format!("{played} ({})", text::value(value));
    let play = match &comparison.play.answer {
        Some(Ok(Play::Perfect(count))) => t!("effect-perfect", count = *count),
        Some(Ok(Play::Faultless(count))) => t!("effect-faultless", count = *count),
        Some(Ok(Play::Mistaken { board, played, better })) => {
            t!("effect-mistaken", board = board.as_str(), played = rated(*played), better = rated(*better))
        }
        Some(Ok(Play::Unproved)) => t!("effect-unproved"),
        Some(Err(error)) => error.to_string(),
        None if comparison.is_busy() => t!("effect-examining"),
        None => t!("solving-cancelled"),
    };
    announce(&ui.label(play));
    actions
        .extend((comparison.is_busy() && ui.small_button(t!("cancel")).clicked()).then_some(UiAction::CancelSolving));
}
