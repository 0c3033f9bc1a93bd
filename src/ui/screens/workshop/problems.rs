//! What checking has found, and how the file's examples fare.

use eframe::egui::{RichText, Ui};

use super::colours::colour_of;
use super::desk::Desk;
use crate::search::Method;
use crate::ui::model::{UiAction, Workshop};
use crate::ui::parts::theme::Palette;
use crate::ui::parts::widgets::{caption, link, muted};
use crate::workshop::check::Checkup;
use crate::workshop::cost::{Cost, PredicateCost};

const MOST_LISTED: usize = 100;

pub fn show(ui: &mut Ui, workshop: &Workshop, desk: &mut Desk, actions: &mut Vec<UiAction>) {
    let (Checkup { findings, examples, method, cost, .. }, palette) = (&workshop.report.0, Palette::of(ui));
    if findings.is_empty() {
        muted(ui, if workshop.is_finding_out() { t!("checking") } else { t!("no-problems") });
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for finding in findings.iter().take(MOST_LISTED) {
        let name = finding.file.rsplit(std::path::is_separator).next().unwrap_or_default();
        let line = finding.line().map(|line| format!(":{line}")).unwrap_or_default();
        if link(
            ui,
            RichText::new(format!("{name}{line}: {}", finding.message)).color(colour_of(finding.severity, palette)),
        )
        .clicked()
        {
            let tab = workshop
                .drafts
                .iter()
                .position(|draft| draft.as_ref().is_ok_and(|draft| draft.label() == finding.file));
            tab.zip(finding.place.as_ref())
                .into_iter()
                .for_each(|(tab, place)| desk.go_to(tab, place.span.start, actions));
        }
        finding.help.iter().for_each(|help| _ = ui.indent(help, |ui| caption(ui, help)));
    }
    if let Some(method) = method {
        show_cost(ui, *method, cost.as_ref());
    }
    if !examples.is_empty() {
        caption(
            ui,
            t!(
                "examples-passed",
                passed = examples.iter().filter(|tried| tried.failure.is_none()).count(),
                count = examples.len()
            ),
        );
    }
    for tried in examples.iter().take(MOST_LISTED) {
        let (moves, result) = (tried.example.moves.as_str(), tried.example.expected.to_string());
        let label = match tried.failure {
            None => RichText::new(t!("example-passes", moves = moves, result = result)).color(palette.good),
            Some(_) => RichText::new(t!("example-fails", moves = moves, result = result)).color(palette.bad),
        };
        if link(ui, label).clicked() {
            desk.go_to(0, tried.example.span.start, actions);
        }
    }
}

fn show_cost(ui: &mut Ui, method: Method, cost: Option<&Cost>) {
    let search = match method {
        Method::Minimax => t!("plays-minimax"),
        Method::Patterns => t!("plays-patterns"),
        Method::AlphaBeta => t!("plays-alpha-beta"),
        Method::Mcts => t!("plays-mcts"),
    };
    caption(ui, search);
    let Some(cost) = cost else { return };
    caption(ui, t!("cost-rate", games = cost.rounded_rate()));
    for PredicateCost { predicate, line, share } in &cost.costliest {
        let (share, line) = (format!("{:.0}", 100.0 * share), line.unwrap_or_default());
        caption(ui, t!("cost-share", share = share, predicate = predicate.as_str(), line = line));
    }
}
