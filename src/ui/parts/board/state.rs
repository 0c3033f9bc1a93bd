//! What the board shows and remembers, and how it answers the pointer and the keys.

use eframe::egui::{
    self, EventFilter, FocusDirection, Key, Modifiers, PointerButton, Response, Role, Sense, Ui, WidgetInfo,
};

use super::entry::Entry;
use super::finger::Finger;
use super::motion::Change;
use super::offer::{Offer, piece_asked_for, pieces_on_offer};
use super::zoom::Zoom;
use crate::engine::Rules;
use crate::game::{Cell, CellLook, Mark, Move, Rating, Size, State};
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
    pub is_flipped: bool,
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

impl<'a> View<'a> {
    /// Only the position, which nobody moves in.
    pub fn plain(ply: &'a Ply, rules: &'a Rules) -> Self {
        Self {
            ply,
            rules,
            version: 0,
            is_persons_turn: false,
            is_flipped: false,
            animate: false,
            numbered: &[],
            values: &[],
            first_choices: &[],
            line: &[],
            hint: None,
            mistake: None,
        }
    }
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
    /// Whether it follows the pointer.
    pub(super) is_dragging: bool,
    version: Option<u64>,
    pub(super) entry: Entry,
    pub(super) change: Option<Change>,
    pub(super) finger: Finger,
    /// For a board of that size.
    pub(super) zoom: Zoom,
    size: Option<Size>,
}

impl BoardState {
    /// The piece that a click puts, or the one `later` places after it among those on offer.
    pub fn piece(&self, state: &State, later: usize) -> Option<Mark> {
        let offered = pieces_on_offer(self.shown(state));
        let place = |wanted| offered.iter().position(|&piece| Some(piece) == wanted);
        let chosen = place(self.chosen_piece).or(place(Some(Mark::Of(state.turn)))).unwrap_or(0);
        offered.iter().cycle().nth(chosen + later).copied()
    }

    /// The position with the steps that have been entered, whose legal moves are the steps that may follow.
    pub fn shown<'a>(&'a self, state: &'a State) -> &'a State {
        self.entry.shown(state)
    }

    pub fn entered(&self) -> &[Move] {
        &self.entry.steps
    }

    /// Whether a choice of piece is open over the board.
    pub fn is_picking(&self) -> bool {
        self.entry.awaited_piece().is_some()
    }

    /// The move so far, if the player may stop there.
    pub fn whole(&self, state: &State) -> Option<Move> {
        self.entry.whole(state)
    }

    /// Takes one more step. Gives the move if that ends it, or if the step is not allowed.
    pub fn enter(&mut self, state: &State, step: Move) -> Option<Move> {
        let longer = Entry::new(state, [self.entered(), &[step]].concat());
        let goes_on =
            state.legal.iter().any(|legal| matches!(legal, Move::Steps(_))) && !longer.shown(state).legal.is_empty();
        if !goes_on {
            return longer.tried(state);
        }
        (self.lifted, self.entry) = (longer.carried(), longer);
        None
    }

    /// Takes back the last step, or puts down the piece that was lifted.
    pub fn back_out(&mut self, state: &State) {
        let earlier = self.entered().split_last().map_or(vec![], |(_, earlier)| earlier.into());
        self.entry = Entry::new(state, earlier);
        (self.lifted, self.refused) = (self.entry.carried(), None);
    }

    /// True if the position is new.
    pub(super) fn catch_up(&mut self, view: &View, now: f64) -> bool {
        let state = &view.ply.state;
        let is_new = self.version.replace(view.version) != Some(view.version);
        if is_new {
            (self.lifted, self.refused, self.entry) = (None, None, Entry::new(state, vec![]));
            self.finger.aim = None;
        }
        if self.size.replace(state.board.size()) != Some(state.board.size()) || (is_new && state.previous.is_none()) {
            self.zoom = Zoom::default();
        }
        let board = self.shown(state).board.clone();
        if self.change.as_ref().is_none_or(|change| change.after != board) {
            let played = if is_new { state.previous } else { self.entered().last().copied() };
            let played = played.filter(|_| !std::mem::take(&mut self.is_dragging));
            self.change = Some(Change::new(self.change.take().map(|change| change.after), board, played, now));
        }
        self.in_hand = [0, 1].map(|later| self.piece(state, later));
        is_new
    }

    /// The cell that a finger has aimed at, and the step that it stands for.
    pub(super) fn aimed(&self, view: &View) -> Option<(Cell, Move)> {
        let cell = self.finger.aim.filter(|_| view.is_persons_turn)?;
        Some((cell, self.move_at(view, cell, false)?))
    }

    /// Gives the step that was tried in this frame, and the cell that has the focus.
    pub(super) fn interact(
        &mut self,
        ui: &Ui,
        grid: &Grid,
        view: &View,
        state: &State,
        offer: &Offer,
        now: f64,
    ) -> (Option<Move>, Option<Cell>) {
        let cursor = self.move_cursor(ui, grid);
        self.finger.follow(ui);
        if self.finger.is_void && std::mem::take(&mut self.is_dragging) {
            (self.lifted, self.finger.aim) = (self.entry.carried(), None);
        }
        // The rectangles of hexagons overlap, so the grid says which cell the pointer is in.
        let under_pointer = ui.input(|input| input.pointer.interact_pos()).and_then(|position| grid.cell_at(position));
        let (mut tried, mut focused, mut hovered) = (None, None, None);
        for cell in grid.size.cells().filter(|&cell| !grid.style.is(cell, CellLook::Missing)) {
            // One cell at a time takes the focus, so that Tab steps over the board.
            let sense = Sense::CLICK | Sense::DRAG | if cell == cursor { Sense::FOCUSABLE } else { Sense::hover() };
            let response = ui.interact(grid.bounds(cell), cell_id(cell), sense);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.describe(view, offer, cell)));
            focused = focused.or(response.has_focus().then_some(cell));
            hovered = hovered.or(under_pointer.filter(|_| response.contains_pointer()));
            let touched = self.follow_pointer(ui, grid, view, state, &response, cell);
            let is_second_button = response.clicked_by(PointerButton::Secondary);
            tried = tried.or(touched.and_then(|cell| self.touch(view, cell, is_second_button, now)));
        }
        self.has_focus = focused.is_some();
        // A piece that has been dropped in its place need not glide there.
        self.is_dragging &= ui.ctx().dragged_id().is_some()
            || tried.is_some_and(|step| state.legal.contains(&step))
            || ui.input(|input| !input.pointer.any_released());
        self.pointed = self.finger.aim.or(hovered).or(focused).and_then(|cell| self.move_at(view, cell, false));
        if view.is_persons_turn && hovered.is_some_and(|cell| self.pointed.is_some() || can_lift(state, cell)) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        (tried, focused)
    }

    /// Pans, lifts a piece or aims, as `cell` is dragged or pressed. Gives the cell that is then chosen, if one is.
    fn follow_pointer(
        &mut self,
        ui: &Ui,
        grid: &Grid,
        view: &View,
        state: &State,
        response: &Response,
        cell: Cell,
    ) -> Option<Cell> {
        let is_involved =
            response.contains_pointer() || response.dragged() || response.drag_stopped() || response.clicked();
        if self.finger.is_void || !is_involved {
            return None;
        }
        let (now_at, pressed_at, is_held) = ui.input(|input| {
            (input.pointer.interact_pos(), input.pointer.press_origin(), input.pointer.is_decidedly_dragging())
        });
        let [under_pointer, pressed] =
            [now_at, pressed_at].map(|at| grid.cell_at(at.filter(|&at| ui.clip_rect().contains(at))?));
        let lifts = |&cell: &Cell| {
            can_lift(state, cell) && self.move_at(view, cell, false).is_none_or(|legal| legal.origin().is_none())
        };
        if response.drag_started()
            && view.is_persons_turn
            && let Some(lifted) = pressed.or(Some(cell)).filter(lifts)
        {
            (self.lifted, self.refused, self.is_dragging) = (Some(lifted), None, true);
        }
        let pans = self.zoom.is_in() && !self.is_dragging;
        if pans {
            self.zoom.pan(response.drag_delta());
        }
        if !view.is_persons_turn {
            return None;
        }
        let is_dropped = response.drag_stopped() && self.lifted.is_some() && under_pointer != self.lifted && !pans;
        let is_released =
            is_dropped || response.clicked_by(PointerButton::Primary) || response.clicked_by(PointerButton::Secondary);
        let is_sliding = (is_held && pressed.is_some() && !pans) || response.long_touched();
        if self.finger.is_used
            && (is_sliding || (is_released && self.finger.is_unsure_of(under_pointer)))
            && let Some(aim) = under_pointer.filter(|&cell| self.move_at(view, cell, false).is_some())
        {
            (self.finger.aim, self.refused) = (Some(aim), None);
            return None;
        }
        if is_released { under_pointer } else { response.clicked().then_some(cell) }
    }

    fn touch(&mut self, view: &View, cell: Cell, next_piece: bool, now: f64) -> Option<Move> {
        (self.cursor, self.refused, self.finger.aim) = (Some(cell), None, None);
        if let Some(legal) = self.move_at(view, cell, next_piece) {
            return Some(legal);
        }
        if self.entered().last().is_some_and(|last| last.origin().or(last.target()) == Some(cell)) {
            self.back_out(&view.ply.state);
            return None;
        }
        if can_lift(self.shown(&view.ply.state), cell) {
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
        let state = self.shown(&view.ply.state);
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
        let is_there = |&cell: &Cell| grid.size.index(cell).is_some() && !grid.style.is(cell, CellLook::Missing);
        let mut cursor =
            self.cursor.into_iter().chain([centre]).chain(grid.size.cells()).find(is_there).unwrap_or(centre);
        let focus = ui.memory(|memory| memory.focused());
        let has_focus = focus == Some(cell_id(cursor));
        if (has_focus || focus.is_none()) && ui.memory(|memory| memory.top_modal_layer().is_none()) {
            for (key, right, up) in
                [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, 1), (Key::ArrowDown, 0, -1)]
            {
                for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
                    let [right, up] = [right * grid.signs().x as i8, up * grid.signs().y as i8];
                    let step = |cell: &Cell| {
                        let (column, row) = (cell.column.checked_add_signed(right)?, cell.row.checked_add_signed(up)?);
                        Some(Cell { column, row })
                    };
                    let next = std::iter::successors(step(&cursor), step).find(is_there);
                    cursor = next.filter(|_| has_focus).unwrap_or(cursor);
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
        let content = text::piece(view.rules, self.shown(&view.ply.state).board.get(cell));
        let details = [
            offer.closed.contains(&cell).then(|| t!("cell-closed")),
            offer.open.contains(&cell).then(|| t!("cell-open")),
            self.value_at(view, cell).map(text::value),
            (self.lifted == Some(cell)).then(|| t!("cell-lifted")),
            view.ply.winning_lines.iter().any(|line| line.contains(&cell)).then(|| t!("cell-winning")),
        ];
        [view.rules.notation().cell(cell), content]
            .into_iter()
            .chain(details.into_iter().flatten())
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The value of the best move whose next step ends on `cell` or, until a piece is lifted, starts there.
    pub(super) fn value_at(&self, view: &View, cell: Cell) -> Option<Rating> {
        view.values.first()?;
        let chosen = self.move_at(view, cell, false).filter(|chosen| chosen.target() == Some(cell));
        let is_meant = |rated: Move| {
            let fits = |next: Move| {
                chosen.map_or(self.lifted.is_none() && next.origin() == Some(cell), |chosen| next == chosen)
            };
            rated.next_steps(self.entered()).into_iter().flatten().any(fits)
        };
        (chosen.is_some() || can_lift(self.shown(&view.ply.state), cell)).then_some(())?;
        view.values.iter().find(|(rated, _)| is_meant(*rated)).map(|&(_, value)| value)
    }
}

fn cell_id(cell: Cell) -> egui::Id {
    egui::Id::unique(("cell", cell))
}

fn can_lift(state: &State, cell: Cell) -> bool {
    state.legal.iter().any(|legal| legal.origin() == Some(cell))
}
