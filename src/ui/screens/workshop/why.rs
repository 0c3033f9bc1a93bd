//! The proof of a result, or the goals behind a refusal.

use eframe::egui::{RichText, Ui};

use super::desk::Desk;
use crate::engine::{Port, PortKind};
use crate::ui::model::{Model, UiAction};
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{announce, link, muted};
use crate::ui::text;

pub fn show(ui: &mut Ui, model: &Model, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    let reason = match &model.workshop.insight.why.answer {
        Some(Ok(Some(reason))) => reason,
        Some(Err(error)) => return announce(&ui.colored_label(Palette::of(ui).bad, error.to_string())),
        other => {
            desk.explained = None;
            muted(ui, if other.is_some() { t!("why-help") } else { t!("query-running") });
            return;
        }
    };
    let own_words = reason.refusal.as_ref().and_then(|refusal| refusal.rules_say.as_ref()).zip(model.table.rules());
    announce(&ui.label(match (&reason.refusal, own_words) {
        (_, Some((key, rules))) => text::say(&rules.about, key),
        (Some(refusal), _) if reason.steps.is_empty() => refusal.to_string(),
        (Some(refusal), _) => t!("why-refused", played = refusal.spelt.to_string()),
        (None, _) if reason.steps.is_empty() => t!("why-no-clause"),
        (None, _) => t!("why-proof"),
    }));
    let crux = reason.crux().and_then(|step| step.spot.clone());
    if std::mem::replace(&mut desk.explained, crux.clone()) != crux {
        crux.into_iter().for_each(|spot| desk.go_to_spot(&spot, actions));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    reason.steps.iter().for_each(|step| port(ui, step, reason.refusal.is_some(), desk, actions));
}

/// A click goes to where it is written.
pub fn port(ui: &mut Ui, port: &Port, with_kind: bool, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    let palette = Palette::of(ui);
    let colour = match port.kind {
        PortKind::Fail => palette.bad,
        PortKind::Exit if with_kind => palette.good,
        PortKind::Redo => palette.muted,
        _ => palette.text,
    };
    let kind = if with_kind { format!("{:?}: ", port.kind) } else { String::new() };
    let place = port.spot.as_ref().map(|spot| format!("  % {}:{}", spot.file, spot.line)).unwrap_or_default();
    let line = format!("{:indent$}{kind}{}{place}", "", port.goal.brief(), indent = 2 * port.level.min(12));
    if let (true, Some(spot)) = (link(ui, RichText::new(line).monospace().color(colour)).clicked(), &port.spot) {
        desk.go_to_spot(spot, actions);
    }
}
