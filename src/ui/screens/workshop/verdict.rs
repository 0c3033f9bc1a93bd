//! "What did my edit do?"

use eframe::egui::{Ui, vec2};

use crate::game::Move;
use crate::rules::About;
use crate::ui::model::{Action, Comparison, Version, is_about_patterns};
use crate::ui::parts::widgets::{announce, caption, card};
use crate::ui::text;
use crate::workshop::verdict::Verdict;

pub fn show(ui: &mut Ui, comparison: &Comparison, actions: &mut Vec<Action>) {
    let Some(now) = &comparison.now else { return };
    card(ui).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(8.0, 3.0);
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
                actions.push(Action::CancelSolving);
            }
        });
    });
}

fn describe(verdict: &Verdict, about: &About) -> String {
    match verdict {
        Verdict::Draw => t!("verdict-draw"),
        Verdict::Failed => t!("verdict-failed"),
        Verdict::Unsolved => t!("verdict-unsolved"),
        Verdict::Win { winner, plies, openings } if openings.is_empty() => {
            t!("verdict-win", player = text::side(about, *winner), plies = *plies)
        }
        Verdict::Win { winner, plies, openings } => {
            t!(
                "verdict-win-from",
                player = text::side(about, *winner),
                plies = *plies,
                moves = Move::format_list(openings)
            )
        }
    }
}
