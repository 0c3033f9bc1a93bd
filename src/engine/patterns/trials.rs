//! Boards on which a list of patterns would disagree with `win/2`, if it were wrong.

use std::collections::HashSet;

use fastrand::Rng;

use crate::game::{Board, Cell, Mark, Pattern, Side, Size};

/// How many patterns get every kind of near miss. The others get one each.
const THOROUGH: usize = 16;
const SAMPLE: usize = 100;
const RANDOM_GAMES: usize = 8;

/// A player and a board, and whether the patterns say that the player has won there.
pub type TrialBoard = ((Side, Board), bool);

/// Only a sample of a long list is tried.
pub fn trials(patterns: &[Pattern], size: Size) -> Vec<TrialBoard> {
    let mut rng = Rng::with_seed(1);
    let index = Index::new(patterns, size);
    let mut boards: Vec<(Side, Board)> = Vec::new();
    for pattern in patterns.iter().step_by(patterns.len() / SAMPLE + 1) {
        let mut complete = Board::empty(size);
        pattern.needs.iter().for_each(|&(cell, player)| complete.set(cell, Mark::Of(player)));
        let mut changes = near_misses(pattern);
        if rng.usize(..patterns.len().min(SAMPLE)) < THOROUGH {
            boards.extend(surrounded(pattern, &complete, &mut rng).map(|board| (pattern.winner, board)));
            boards.push((pattern.winner.other(), complete.clone()));
        } else {
            changes = rng.choice(changes).into_iter().collect();
        }
        for (cell, mark) in changes {
            let mut board = complete.clone();
            board.set(cell, mark);
            boards.push((pattern.winner, board));
        }
        boards.push((pattern.winner, complete));
    }
    for _ in 0..RANDOM_GAMES {
        for board in random_ending(&index, &mut rng) {
            boards.extend(Side::BOTH.map(|player| (player, board.clone())));
        }
        boards.extend(Side::BOTH.map(|player| (player, crowded(&index, player, &mut rng))));
    }
    let mut seen = HashSet::new();
    boards.retain(|trial| seen.insert(trial.clone()));
    boards
        .into_iter()
        .map(|(player, board)| {
            let has_won = index.has_won(&board, player);
            ((player, board), has_won)
        })
        .collect()
}

/// Each single change that spoils the pattern.
fn near_misses(pattern: &Pattern) -> Vec<(Cell, Mark)> {
    let unmet =
        pattern.needs.iter().flat_map(|&(cell, player)| [(cell, Mark::Empty), (cell, Mark::Of(player.other()))]);
    unmet.chain(pattern.bans.iter().map(|&(cell, player)| (cell, Mark::Of(player)))).collect()
}

/// The pattern among neighbours, which shows a condition that `\==` or `\+` has hidden.
fn surrounded(pattern: &Pattern, complete: &Board, rng: &mut Rng) -> impl Iterator<Item = Board> {
    let touches = |cell: &Cell| {
        pattern.needs.iter().any(|(own, _)| own.column.abs_diff(cell.column) <= 1 && own.row.abs_diff(cell.row) <= 1)
    };
    let ring: Vec<Cell> =
        complete.size().cells().filter(|cell| complete.get(*cell) == Mark::Empty).filter(touches).collect();
    let marks = [Mark::Of(Side::Cross), Mark::Of(Side::Nought), Mark::Empty];
    [0..1, 1..2, 0..3, 0..3].into_iter().map(move |choices| {
        let mut board = complete.clone();
        ring.iter().for_each(|&cell| board.set(cell, marks[rng.usize(choices.clone())]));
        board
    })
}

fn shuffled_cells(size: Size, rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<Cell> = size.cells().collect();
    rng.shuffle(&mut cells);
    cells
}

/// The last two boards of a game of random moves.
fn random_ending(index: &Index, rng: &mut Rng) -> [Board; 2] {
    let (mut before, mut after) = (Board::empty(index.size), Board::empty(index.size));
    for (cell, player) in shuffled_cells(index.size, rng).into_iter().zip(Side::BOTH.into_iter().cycle()) {
        before.clone_from(&after);
        after.set(cell, Mark::Of(player));
        if index.through(cell).any(|pattern| pattern.matches(&after)) {
            break;
        }
    }
    [before, after]
}

/// As many of the player's marks as fit without a pattern, which shows a way to win that is not listed.
fn crowded(index: &Index, player: Side, rng: &mut Rng) -> Board {
    let mut board = Board::empty(index.size);
    for cell in shuffled_cells(index.size, rng) {
        board.set(cell, Mark::Of(player));
        if index.through(cell).any(|pattern| pattern.winner == player && pattern.matches(&board)) {
            board.set(cell, Mark::Empty);
        }
    }
    board
}

/// The patterns by the cells that they need.
struct Index<'a> {
    size: Size,
    by_cell: Vec<Vec<&'a Pattern>>,
    needing_nothing: Vec<&'a Pattern>,
}

impl<'a> Index<'a> {
    fn new(patterns: &'a [Pattern], size: Size) -> Self {
        let mut by_cell = vec![vec![]; size.area()];
        for pattern in patterns {
            pattern
                .needs
                .iter()
                .filter_map(|&(cell, _)| size.index(cell))
                .for_each(|place| by_cell[place].push(pattern));
        }
        Self { size, by_cell, needing_nothing: patterns.iter().filter(|pattern| pattern.needs.is_empty()).collect() }
    }

    fn through(&self, cell: Cell) -> impl Iterator<Item = &'a Pattern> {
        self.size.index(cell).into_iter().flat_map(|place| &self.by_cell[place]).copied()
    }

    fn has_won(&self, board: &Board, player: Side) -> bool {
        let mut candidates =
            board.taken().flat_map(|(cell, _)| self.through(cell)).chain(self.needing_nothing.iter().copied());
        candidates.any(|pattern| pattern.winner == player && pattern.matches(board))
    }
}
