//! Rules and a solver written plainly, sharing nothing with the app.

use std::collections::HashMap;

use crate::support::{Size, Value};

/// Top row first, as `x`, `o` and `.`.
pub type Cells = Vec<u8>;

pub fn text(cells: &[u8]) -> String {
    String::from_utf8(cells.to_vec()).unwrap()
}

pub fn opponent(mark: u8) -> u8 {
    if mark == b'x' { b'o' } else { b'x' }
}

pub fn mover(cells: &[u8]) -> u8 {
    let count = |mark| cells.iter().filter(|&&cell| cell == mark).count();
    if count(b'x') > count(b'o') { b'o' } else { b'x' }
}

/// The length of every unbroken run of `mark`, and how many of its ends the opponent holds.
pub fn runs(cells: &[u8], columns: usize, mark: u8) -> Vec<(usize, usize)> {
    let (width, height) = (columns as i32, (cells.len() / columns) as i32);
    let get = |x: i32, y: i32| {
        if (0..width).contains(&x) && (0..height).contains(&y) { cells[(y * width + x) as usize] } else { b'#' }
    };
    let mut runs = vec![];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let length = (0..).take_while(|step| get(x + dx * step, y + dy * step) == mark).count();
            let ends = [get(x - dx, y - dy), get(x + dx * length as i32, y + dy * length as i32)];
            if length > 0 && ends[0] != mark {
                runs.push((length, ends.iter().filter(|&&end| end == opponent(mark)).count()));
            }
        }
    }
    runs
}

pub fn has_line(cells: &[u8], columns: usize, length: usize, mark: u8) -> bool {
    runs(cells, columns, mark).iter().any(|&(run, _)| run >= length)
}

pub fn wins_five(game: &str, cells: &[u8], columns: usize, mark: u8) -> bool {
    runs(cells, columns, mark).iter().any(|&(length, blocked_ends)| match game {
        "gomoku" => length >= 5,
        "gomoku-exact" => length == 5,
        "caro" => length > 5 || (length == 5 && blocked_ends < 2),
        _ => length == 5 && blocked_ends < 2,
    })
}

/// Plain minimax for games in which a move marks any empty cell.
pub struct Solver<W> {
    has_won: W,
    size: Size,
    /// Every position met, with its moves' values.
    pub positions: HashMap<Cells, Vec<(String, Value)>>,
}

impl<W: Fn(&[u8], u8) -> bool> Solver<W> {
    pub fn new(size: &str, has_won: W) -> Self {
        let mut solver = Self { has_won, size: size.parse().unwrap(), positions: HashMap::new() };
        solver.solve(&vec![b'.'; solver.size.area()]);
        solver
    }

    pub fn winner(&self, cells: &[u8]) -> Option<u8> {
        [opponent(mover(cells)), mover(cells)].into_iter().find(|&mark| (self.has_won)(cells, mark))
    }

    /// The value of the move that led to `cells`.
    fn solve(&mut self, cells: &Cells) -> Value {
        let winner = self.winner(cells);
        if !self.positions.contains_key(cells) {
            let mut moves = vec![];
            for place in (0..cells.len()).filter(|&place| winner.is_none() && cells[place] == b'.') {
                let mut next = cells.clone();
                next[place] = mover(cells);
                moves.push((self.size.cell(place).unwrap().to_string(), self.solve(&next)));
            }
            moves.sort_by(|a, b| a.0.cmp(&b.0));
            self.positions.insert(cells.clone(), moves);
        }
        match (winner, self.positions[cells].iter().map(|&(_, value)| value).max_by_key(|&value| merit(value))) {
            (Some(mark), _) if mark == mover(cells) => Value::Loss(1),
            (Some(_), _) => Value::Win(1),
            (_, Some(Value::Win(plies))) => Value::Loss(plies + 1),
            (_, Some(Value::Loss(plies))) => Value::Win(plies + 1),
            _ => Value::Draw,
        }
    }
}

pub fn merit(value: Value) -> i64 {
    match value {
        Value::Win(plies) => 1000 - i64::from(plies),
        Value::Loss(plies) => i64::from(plies) - 1000,
        _ => 0,
    }
}

pub fn classic() -> Solver<impl Fn(&[u8], u8) -> bool> {
    Solver::new("3x3", |cells, mark| has_line(cells, 3, 3, mark))
}
