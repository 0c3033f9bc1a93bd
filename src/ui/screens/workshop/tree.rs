//! What `minimax.pl` searched, as an outline of small boards. Only the rows in view are drawn.

use eframe::egui::{
    Align2, Button, FontId, Id, Rect, Role, ScrollArea, Sense, Slider, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::engine::{Cut, Error, Fate, Rules, SearchTree, TreeNode};
use crate::game::{Board, Level, Mark};
use crate::players::Handicap;
use crate::ui::model::{Model, UiAction};
use crate::ui::parts::grid::Grid;
use crate::ui::parts::picture::picture;
use crate::ui::parts::theme::{Palette, bold};
use crate::ui::parts::widgets::{announce, caption, muted, named};
use crate::ui::text;

const ROW: f32 = 46.0;
const INDENT: f32 = 16.0;
/// What `minimax.pl` scores for a win, before it adds the depth that is left. Twice this is beyond any score.
const WIN: i64 = 1_000_000;

#[derive(Default)]
pub struct Outline {
    /// The table's version and level, and the size of the tree, that the rest is about.
    about: ((u64, Level), usize),
    is_open: Vec<bool>,
    /// Each node that is not folded away, and its depth.
    rows: Vec<(usize, usize)>,
    /// How far the search is replayed. `None` shows its end.
    step: Option<usize>,
    summary: [usize; 3],
}

impl Outline {
    fn lay_out(&mut self, tree: &SearchTree) {
        let mut pending: Vec<_> = tree.passes.iter().rev().map(|&root| (root, 0)).collect();
        self.rows.clear();
        while let Some((node, depth)) = pending.pop() {
            self.rows.push((node, depth));
            pending.extend(
                tree.nodes[node]
                    .children
                    .iter()
                    .rev()
                    .take_while(|_| self.is_open[node])
                    .map(|&child| (child, depth + 1)),
            );
        }
    }

    /// Opens just the way to that step's node, and gives its row.
    fn go_to(&mut self, tree: &SearchTree, step: usize) -> Option<usize> {
        let node = *tree.steps.get(step)?;
        self.is_open.fill(false);
        std::iter::successors(Some(node), |&node| tree.nodes[node].parent).for_each(|node| self.is_open[node] = true);
        self.step = Some(step);
        self.lay_out(tree);
        self.rows.iter().position(|&(row, _)| row == node)
    }

    /// Gives the row to bring into view.
    fn controls(&mut self, ui: &mut Ui, tree: &SearchTree) -> Option<usize> {
        let (last, mut wanted) = (tree.steps.len().checked_sub(1)?, None);
        ui.horizontal_wrapped(|ui| {
            let mut step = self.step.unwrap_or(last);
            if ui.add_enabled(step > 0, Button::new(t!("step-back"))).clicked() {
                wanted = Some(step - 1);
            }
            if ui.button(t!("step")).clicked() {
                wanted = Some((step + 1) % (last + 1));
            }
            if named(ui.add(Slider::new(&mut step, 0..=last).show_value(false)), &t!("tree-steps")).changed() {
                wanted = Some(step);
            }
            let is_all_open = self.rows.len() == tree.nodes.len();
            if ui.button(if is_all_open { t!("tree-fold") } else { t!("tree-unfold") }).clicked() {
                self.is_open.fill(!is_all_open);
                self.step = None;
                self.lay_out(tree);
            }
        });
        self.go_to(tree, wanted?)
    }

    fn row(&mut self, ui: &mut Ui, tree: &SearchTree, rules: &Rules, (number, depth): (usize, usize)) -> bool {
        let (node, palette) = (&tree.nodes[number], Palette::of(ui));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let response = ui.interact(rect, Id::unique(("tree", number)), Sense::click());
        let has_come = |at: Option<usize>| self.step.is_none_or(|step| at.is_some_and(|at| at <= step));
        let (is_entered, is_left) = (node.entered.is_some() && has_come(node.entered), has_come(node.left));
        let is_skipped = node.entered.is_none() && has_come(node.parent.and_then(|parent| tree.nodes[parent].left));
        let name = match (node.parent, node.played) {
            (None, _) => t!("tree-pass", number = tree.passes.partition_point(|&root| root <= number)),
            (_, played) => played.map(|played| text::played(&rules.about, played)).unwrap_or_default(),
        };
        let score = node.score.filter(|_| is_left).map(|score| {
            t!(
                "tree-score",
                player = text::side(&rules.about, node.turn),
                score = bound(node, score) + &in_words(score, node)
            )
        });
        let headline = [Some(name), score, fate(node).filter(|_| is_left || is_skipped)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ");
        let [alpha, beta] = [node.alpha, node.beta].map(|bound| bound.map(|bound| in_words(bound, node)));
        let bounds =
            [("α".into(), alpha), ("β".into(), beta), (t!("tree-depth"), node.depth.map(|depth| depth.to_string()))];
        let bounds =
            bounds.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value.filter(|_| is_entered)?)));
        let bounds = bounds.collect::<Vec<_>>().join("   ");
        response.widget_info(|| {
            WidgetInfo::selected(Role::TreeItem, true, self.is_open[number], format!("{headline} {bounds}").trim())
        });

        if self.step.is_some_and(|step| tree.steps[step] == number) {
            ui.painter().rect_filled(rect, 6, palette.accent.gamma_multiply(0.2));
        } else if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 6, palette.control);
        }
        let left = rect.left_center() + vec2((depth as f32 * INDENT).min(rect.width() * 0.4), 0.0);
        let mut inside =
            ui.new_child(UiBuilder::new().max_rect(Rect::from_min_size(left + vec2(16.0, -ROW / 2.0), vec2(ROW, ROW))));
        inside.set_opacity(if is_entered { 1.0 } else { 0.4 });
        let (layout, painter) = (&rules.layout, inside.painter().clone());
        let pieces: Vec<Mark> = layout.style.pieces.iter().map(|&(piece, _)| piece).collect();
        if let Ok(board) = Board::parse_with(layout.size, &node.board, &pieces) {
            let grid = Grid::new(layout.size, &layout.style, layout.sub_boards).folded();
            picture(&mut inside, vec2(ROW, ROW), grid, &board, &[], &node.board)
                .on_hover_ui(|ui| _ = picture(ui, vec2(220.0, 220.0), grid, &board, &[], &node.board));
        }
        if !node.children.is_empty() {
            painter.text(
                left + vec2(8.0, 0.0),
                Align2::CENTER_CENTER,
                if self.is_open[number] { "−" } else { "+" },
                bold(16.0),
                palette.muted,
            );
        }
        let (start, colour) =
            (left + vec2(ROW + 24.0, 0.0), if node.fate == Fate::Table { palette.good } else { palette.text });
        painter.text(start, Align2::LEFT_BOTTOM, headline, bold(13.0), colour);
        painter.text(start, Align2::LEFT_TOP, bounds, FontId::proportional(12.0), palette.muted);
        self.is_open[number] ^= response.clicked();
        response.clicked()
    }
}

/// Scores on another scale than that of `minimax.pl` stay numbers.
fn in_words(score: i64, node: &TreeNode) -> String {
    let plies = node.depth.map(|depth| depth.saturating_sub(score.saturating_abs() - WIN));
    match plies.filter(|_| score.unsigned_abs().abs_diff(WIN.unsigned_abs()) < 1000) {
        _ if score.saturating_abs() == 2 * WIN => if score > 0 { "∞" } else { "−∞" }.into(),
        Some(..=0) if score > 0 => t!("tree-won"),
        Some(..=0) => t!("tree-lost"),
        Some(plies) if score > 0 => t!("tree-win", plies = plies),
        Some(plies) => t!("tree-loss", plies = plies),
        None => score.to_string(),
    }
}

/// The sign of a score that a cut has left unfinished.
fn bound(node: &TreeNode, score: i64) -> String {
    let sign = match node.fate {
        Fate::Over | Fate::Guessed | Fate::Wins => "",
        _ if node.alpha.is_some_and(|alpha| score <= alpha) => "≤ ",
        _ if node.beta.is_some_and(|beta| score >= beta) => "≥ ",
        _ => "",
    };
    sign.into()
}

fn fate(node: &TreeNode) -> Option<String> {
    Some(match node.fate {
        Fate::Searched => return None,
        Fate::Over => t!("tree-over"),
        Fate::Guessed => t!("tree-guessed"),
        Fate::Wins => t!("tree-wins"),
        Fate::Table => t!("tree-table"),
        Fate::Bound => t!("tree-bound"),
        Fate::Pruned => t!("tree-pruned"),
        Fate::Unfinished => t!("tree-unfinished"),
    })
}

pub fn show(ui: &mut Ui, model: &Model, outline: &mut Outline, actions: &mut Vec<UiAction>) {
    let insight = &model.workshop.insight;
    let (tree, rules) = match (&insight.tree.answer, &insight.rules) {
        (Some(Ok(tree)), Some(rules)) if !tree.nodes.is_empty() => (tree, rules),
        (Some(Ok(_)), _) => return drop(muted(ui, t!("tree-empty"))),
        (Some(Err(Error::Cancelled)), _) => {
            return actions.extend(ui.button(t!("try-again")).clicked().then_some(UiAction::RegrowTree));
        }
        (Some(Err(error)), _) => return announce(&ui.colored_label(Palette::of(ui).bad, error.to_string())),
        (None, _) => {
            muted(ui, t!("tree-help"));
            return actions
                .extend((insight.tree.is_busy() && ui.button(t!("stop")).clicked()).then_some(UiAction::StopTree));
        }
    };
    if outline.about != (insight.about, tree.nodes.len()) {
        let (is_open, summary) =
            (vec![false; tree.nodes.len()], [tree.searched(), tree.count(Fate::Table), tree.count(Fate::Pruned)]);
        *outline = Outline { about: (insight.about, tree.nodes.len()), is_open, summary, ..Default::default() };
        tree.passes.last().into_iter().for_each(|&root| outline.is_open[root] = true);
        outline.lay_out(tree);
    }
    let [positions, hits, pruned] = outline.summary;
    let parts = [
        Some(t!("tree-summary", positions = positions, hits = hits, pruned = pruned)),
        tree.chosen.map(|chosen| text::played(&rules.about, chosen)).map(|played| {
            match Handicap::of(model.settings.level) {
                Some(_) => t!("tree-best", played = played),
                None => t!("tree-chosen", played = played),
            }
        }),
        tree.cut.as_ref().map(|cut| match cut {
            Cut::Nodes(most) => t!("tree-cut-nodes", most = *most),
            Cut::Time(time) => t!("tree-cut-time", seconds = time.as_secs()),
        }),
    ];
    ui.spacing_mut().item_spacing.y = 4.0;
    announce(&caption(ui, parts.into_iter().flatten().collect::<Vec<_>>().join(" ")));
    let mut area = ScrollArea::vertical().id_salt("tree").auto_shrink(false).min_scrolled_height(0.0);
    if let Some(row) = outline.controls(ui, tree) {
        area = area.vertical_scroll_offset(((row as f32 + 0.5) * ROW - ui.available_height() / 2.0).max(0.0));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut is_stale = false;
    area.show_rows(ui, ROW, outline.rows.len(), |ui, rows| {
        rows.for_each(|row| is_stale |= outline.row(ui, tree, rules, outline.rows[row]))
    });
    if is_stale {
        outline.lay_out(tree);
    }
}
