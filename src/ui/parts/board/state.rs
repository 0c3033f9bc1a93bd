//! What the board shows and remembers, and how it answers the pointer and the keys.

use eframe::egui::{self, EventFilter, FocusDirection, Key, Modifiers, PointerButton, Role, Sense, Ui, WidgetInfo};

use super::offer::{Offer, piece_asked_for, pieces_on_offer};
use crate::engine::Rules;
use crate::game::{Board, Cell, Mark, Move, Rating, State};
use crate::players::requests::{LineMove, Ply};
use crate::ui::parts::grid::Grid;
use crate::ui::text;

/// What to show.
pub struct View<'a> {
    pub ply: &'a Ply,
    pub rules: &'a Rules,
    /// Changes whenever the position does.
    pub version: u64,
    pub is_persons_turn: bool,
    pub animate: bool,
    /// The moves so far, if they are to be numbered.
    pub numbered: &'a [Move],
    pub values: &'a [(Move, Rating)],
    /// How likely the network takes each move to be the best.
    pub first_choices: &'a [(Move, f32)],
    pub line: &'a [LineMove],
    pub hint: Option<Move>,
    /// A move that threw the result away.
    pub mistake: Option<Move>,
}

/// What the board remembers between frames.
#[derive(Default)]
pub struct BoardState {
    /// The piece to put where the rules give a choice, and while they offer it.
    pub chosen_piece: Option<Mark>,
    /// The move that was last refused, and when.
    pub refused: Option<(Move, f64)>,
    /// The move under the pointer or the keyboard's cursor.
    pub pointed: Option<Move>,
    pub has_focus: bool,
    cursor: Option<Cell>,
    /// The pieces that the two buttons put.
    in_hand: [Option<Mark>; 2],
    /// The mark that is about to slide.
    pub(super) lifted: Option<Cell>,
    version: u64,
    /// The board before the last change, the board since, and when it came.
    pub(super) change: Option<(Option<Board>, Board, f64)>,
}

impl BoardState {
    /// The piece that a click puts, or the one `later` places after it among those on offer.
    pub fn piece(&self, state: &State, later: usize) -> Option<Mark> {
        let offered = pieces_on_offer(state);
        let place = |wanted| offered.iter().position(|&piece| Some(piece) == wanted);
        let chosen = place(self.chosen_piece).or(place(Some(Mark::Of(state.turn)))).unwrap_or(0);
        offered.iter().cycle().nth(chosen + later).copied()
    }

    pub(super) fn catch_up(&mut self, view: &View, now: f64) {
        let board = &view.ply.state.board;
        if std::mem::replace(&mut self.version, view.version) != view.version {
            (self.lifted, self.refused) = (None, None);
        }
        if self.change.as_ref().is_none_or(|(_, shown, _)| shown != board) {
            self.change = Some((self.change.take().map(|(_, shown, _)| shown), board.clone(), now));
        }
        self.in_hand = [0, 1].map(|later| self.piece(&view.ply.state, later));
    }

    /// Gives the move that was tried in this frame, and the cell that has the focus.
    pub(super) fn interact(
        &mut self,
        ui: &Ui,
        grid: &Grid,
        view: &View,
        offer: &Offer,
        now: f64,
    ) -> (Option<Move>, Option<Cell>) {
        let cursor = self.move_cursor(ui, grid);
        // The rectangles of hexagons overlap, so the grid says which cell the pointer is in.
        let under_pointer = ui.input(|input| input.pointer.interact_pos()).and_then(|position| grid.cell_at(position));
        let slides = view.ply.state.legal.iter().any(|legal| legal.origin().is_some());
        let (mut tried, mut focused, mut hovered) = (None, None, None);
        for cell in grid.size.cells() {
            // One cell at a time takes the focus, so that Tab steps over the board.
            let sense = Sense::CLICK
                | if cell == cursor { Sense::FOCUSABLE } else { Sense::hover() }
                | if slides { Sense::DRAG } else { Sense::hover() };
            let response = ui.interact(grid.bounds(cell), cell_id(cell), sense);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.describe(view, offer, cell)));
            focused = focused.or(response.has_focus().then_some(cell));
            hovered = hovered.or(under_pointer.filter(|_| response.contains_pointer()));
            if !view.is_persons_turn {
                continue;
            }
            if response.drag_started() {
                let pressed =
                    ui.input(|input| input.pointer.press_origin()).and_then(|position| grid.cell_at(position));
                let pressed = pressed.unwrap_or(cell);
                if can_lift(view, pressed)
                    && self.move_at(view, pressed, false).is_none_or(|legal| legal.origin().is_none())
                {
                    (self.lifted, self.refused) = (Some(pressed), None);
                }
            }
            let is_dropped = response.drag_stopped() && under_pointer != self.lifted;
            let touched = if is_dropped || response.clicked_by(PointerButton::Primary) || response.secondary_clicked() {
                under_pointer
            } else {
                response.clicked().then_some(cell)
            };
            tried = tried.or(touched.and_then(|cell| self.touch(view, cell, response.secondary_clicked(), now)));
        }
        self.has_focus = focused.is_some();
        self.pointed = hovered.or(focused).and_then(|cell| self.move_at(view, cell, false));
        if view.is_persons_turn && hovered.is_some_and(|cell| self.pointed.is_some() || can_lift(view, cell)) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        (tried, focused)
    }

    fn touch(&mut self, view: &View, cell: Cell, next_piece: bool, now: f64) -> Option<Move> {
        (self.cursor, self.refused) = (Some(cell), None);
        if let Some(legal) = self.move_at(view, cell, next_piece) {
            return Some(legal);
        }
        if can_lift(view, cell) {
            self.lifted = Some(cell).filter(|_| self.lifted != Some(cell));
            return None;
        }
        let tried = match (self.lifted, self.in_hand[usize::from(next_piece)]) {
            (Some(from), _) => Move::Slide(from, cell),
            (None, Some(piece)) => Move::Put(cell, piece),
            (None, None) => Move::At(cell),
        };
        self.refused = Some((tried, now));
        Some(tried)
    }

    /// The legal move that a click on `cell` stands for. The second button takes the next piece.
    fn move_at(&self, view: &View, cell: Cell, next_piece: bool) -> Option<Move> {
        let state = &view.ply.state;
        let reaches = |legal: &Move| {
            let falls = |target: Cell| view.rules.layout.gravity && target.column == cell.column;
            legal.target().is_some_and(|target| target == cell || falls(target))
                && legal.origin().is_none_or(|from| Some(from) == self.lifted)
        };
        let candidates: Vec<Move> = state.legal.iter().copied().filter(reaches).collect();
        let wanted = self.in_hand[usize::from(next_piece)];
        // Another piece than the chosen one is put only where the cell takes no other.
        let is_wanted = |legal: &Move| {
            candidates.len() == 1
                || piece_asked_for(*legal, state).zip(wanted).is_none_or(|(put, wanted)| put == wanted)
        };
        candidates
            .iter()
            .copied()
            .filter(is_wanted)
            .max_by_key(|legal| (legal.origin().is_some(), legal.target() == Some(cell)))
    }

    fn move_cursor(&mut self, ui: &Ui, grid: &Grid) -> Cell {
        let centre = Cell { column: grid.size.columns() / 2, row: grid.size.rows() / 2 };
        let mut cursor = self.cursor.filter(|&cell| grid.size.index(cell).is_some()).unwrap_or(centre);
        let focus = ui.memory(|memory| memory.focused());
        let has_focus = focus == Some(cell_id(cursor));
        if (has_focus || focus.is_none()) && ui.memory(|memory| memory.top_modal_layer().is_none()) {
            for (key, right, up) in
                [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, 1), (Key::ArrowDown, 0, -1)]
            {
                for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
                    let next = Cell {
                        column: cursor.column.saturating_add_signed(right),
                        row: cursor.row.saturating_add_signed(up),
                    };
                    cursor = if has_focus && grid.size.index(next).is_some() { next } else { cursor };
                    ui.memory_mut(|memory| {
                        memory.request_focus(cell_id(cursor));
                        memory.move_focus(FocusDirection::None);
                    });
                }
            }
        }
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(cell_id(cursor), arrows));
        *self.cursor.insert(cursor)
    }

    fn describe(&self, view: &View, offer: &Offer, cell: Cell) -> String {
        let content = text::piece(view.rules, view.ply.state.board.get(cell));
        let details = [
            offer.closed.contains(&cell).then(|| t!("cell-closed")),
            offer.open.contains(&cell).then(|| t!("cell-open")),
            self.value_at(view, cell).map(text::value),
            (self.lifted == Some(cell)).then(|| t!("cell-lifted")),
            view.ply.winning_lines.iter().any(|line| line.contains(&cell)).then(|| t!("cell-winning")),
        ];
        [cell.to_string(), content].into_iter().chain(details.into_iter().flatten()).collect::<Vec<_>>().join(", ")
    }

    /// The value of the move that ends on `cell` or, until a piece is lifted, of the best that starts there.
    pub(super) fn value_at(&self, view: &View, cell: Cell) -> Option<Rating> {
        view.values.first()?;
        let chosen = self.move_at(view, cell, false).filter(|chosen| chosen.target() == Some(cell));
        let is_meant = |rated: Move| {
            chosen.map_or(self.lifted.is_none() && rated.origin() == Some(cell), |chosen| rated == chosen)
        };
        view.values.iter().find(|(rated, _)| is_meant(*rated)).map(|&(_, value)| value)
    }
}

fn cell_id(cell: Cell) -> egui::Id {
    egui::Id::unique(("cell", cell))
}

fn can_lift(view: &View, cell: Cell) -> bool {
    view.ply.state.legal.iter().any(|legal| legal.origin() == Some(cell))
}
