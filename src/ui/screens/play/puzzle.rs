//! What a puzzle asks, and the way to the next.

use eframe::egui::{RichText, Ui};

use crate::players::puzzles::DEPTHS;
use crate::ui::model::{Model, UiAction};
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{announce, caption, muted, primary, segments};
use crate::ui::text;

pub fn show(ui: &mut Ui, model: &Model, actions: &mut Vec<UiAction>) {
    let is_searching = model.analysis.puzzles.is_busy();
    if let (Some((solving, _)), Some(ply), Some(rules)) = (model.solving(), model.table.ply(), model.table.rules()) {
        let (palette, player) = (Palette::of(ui), text::side(&rules.about, solving.puzzle.solver));
        let (words, colour) = match solving.miss {
            _ if ply.state.outcome.is_over() => (t!("puzzle-solved"), palette.good),
            Some(miss) => (t!("puzzle-miss", played = text::played_in(rules, &ply.state, miss)), palette.bad),
            None => (t!("puzzle-task", player = player, count = solving.puzzle.depth), palette.text),
        };
        announce(&ui.label(RichText::new(words).font(bold(15.0)).color(colour)));
    } else if !is_searching {
        return;
    }
    caption(ui, t!("puzzle-depth"));
    let depths = Vec::from_iter(DEPTHS.map(|depth| (depth, depth.to_string())));
    actions.extend(segments(ui, &t!("puzzle-depth"), model.puzzle_depth, &depths).map(UiAction::FindPuzzle));
    if is_searching {
        announce(&muted(ui, t!("puzzle-searching")));
    } else if primary(ui, t!("puzzle-next")).clicked() {
        actions.push(UiAction::FindPuzzle(model.puzzle_depth));
    }
}
