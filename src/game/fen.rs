//! Positions in Forsyth-Edwards notation (FEN): that of chess, and that of draughts' PDN.

use super::{Board, Cell, Chessman, Colour, Layout, Mark, NotationError, Shape, Side, Style};

pub struct Fen<'a> {
    pub board: Board,
    pub turn: Side,
    /// Only chess has any.
    pub past: Option<Past>,
    /// The text after it.
    pub rest: &'a str,
}

/// What the board of chess does not show.
pub struct Past {
    /// The corners of the rooks that may still castle.
    pub rooks: Vec<Cell>,
    /// The cell that a pawn has just passed.
    pub passed: Option<Cell>,
    pub quiet_plies: u32,
}

impl Style {
    /// X, unless O is drawn in white.
    fn white(&self) -> Side {
        let is_nought = self.look(Mark::Of(Side::Nought)).is_some_and(|look| look.colour == Colour::White);
        if is_nought { Side::Nought } else { Side::Cross }
    }

    fn side_of_letter(&self, letter: &str) -> Option<Side> {
        ["w", "b"]
            .iter()
            .position(|own| letter.eq_ignore_ascii_case(own))
            .map(|at| [self.white(), self.white().other()][at])
    }

    /// The piece of that shape in a side's colour.
    fn piece_of(&self, side: Side, shape: &Shape) -> Option<Mark> {
        let colours =
            [if side == self.white() { Colour::White } else { Colour::Black }, [Colour::Cross, Colour::Nought][side]];
        self.pieces
            .iter()
            .find(|(_, look)| look.shape == *shape && colours.contains(&look.colour))
            .map(|&(piece, _)| piece)
    }
}

/// Whether a word is the board of a chess position.
pub fn is_chess_fen(word: &str) -> bool {
    let is_known =
        |letter: char| matches!(letter, '/' | '0'..='9') || Chessman::of_letter(letter.to_ascii_uppercase()).is_some();
    word.matches('/').count() > 2 && word.chars().all(is_known)
}

pub fn is_draughts_fen(word: &str) -> bool {
    ["W:W", "W:B", "B:W", "B:B"].iter().any(|start| word.starts_with(start))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

impl Layout {
    /// `None` if the text does not begin with a FEN of this game.
    pub fn read_fen<'a>(&self, text: &'a str) -> Option<Result<Fen<'a>, NotationError>> {
        let (word, rest) = first_word(text);
        let has_chessmen = self.style.own_pieces().any(|piece| self.style.chessman(piece).is_some());
        let read = match () {
            () if has_chessmen && is_chess_fen(word) => self.chess_fen(word, rest),
            () if !self.style.notation.numbers.is_empty() && is_draughts_fen(word) => self.draughts_fen(word, rest),
            () => return None,
        };
        Some(read.map_err(|why| NotationError::new(word, &format!("a FEN of this game: {why}"))))
    }

    fn chess_fen<'a>(&self, rows: &str, mut rest: &'a str) -> Result<Fen<'a>, String> {
        let (style, size, mut marks) = (&self.style, self.size, vec![]);
        for (row, number) in rows.split('/').zip(1..) {
            for run in row.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
                let letter = char::from(run[0]);
                let side = if letter.is_uppercase() { style.white() } else { style.white().other() };
                match Chessman::of_letter(letter.to_ascii_uppercase()) {
                    Some(man) => {
                        marks.push(style.piece_of(side, &Shape::Chess(man)).ok_or(format!("it has no `{letter}`"))?)
                    }
                    None => marks.extend(vec![
                        Mark::Empty;
                        String::from_utf8_lossy(run).parse::<u8>().unwrap_or(u8::MAX).into()
                    ]),
                }
            }
            if marks.len() != number * usize::from(size.columns()) {
                return Err(format!("row {number} from the top does not have {} cells", size.columns()));
            }
        }
        let board = Board::from_marks(size, marks).ok_or(format!("it does not have {} rows", size.rows()))?;
        let mut field = |fits: &dyn Fn(&str) -> bool| {
            let (word, later) = first_word(rest);
            (!word.is_empty() && fits(word)).then(|| (word, rest = later).0)
        };
        let turn = field(&|_| true).and_then(|word| style.side_of_letter(word)).ok_or("write w or b after it")?;
        let castling = field(&|word| word.chars().all(|letter| "KQkq-".contains(letter)));
        let passed = castling.and_then(|_| field(&|word| word == "-" || word.parse::<Cell>().is_ok()));
        let [quiet_plies, _] =
            [(); 2].map(|()| field(&|word| word.parse::<u16>().is_ok()).and_then(|word| word.parse().ok()));
        let corner = |letter: char| Cell {
            column: if letter.eq_ignore_ascii_case(&'k') { size.columns() - 1 } else { 0 },
            row: if letter.is_uppercase() { 0 } else { size.rows() - 1 },
        };
        let past = Past {
            rooks: castling.unwrap_or_default().chars().filter(|&letter| letter != '-').map(corner).collect(),
            passed: passed.and_then(|name| name.parse().ok()),
            quiet_plies: quiet_plies.unwrap_or(0),
        };
        Ok(Fen { board, turn, past: Some(past), rest })
    }

    /// As in `B:W18,24,K27:B1-12`.
    fn draughts_fen<'a>(&self, word: &str, rest: &'a str) -> Result<Fen<'a>, String> {
        let (style, mut board) = (&self.style, Board::empty(self.size));
        let mut lists = word.trim_end_matches('.').split(':');
        let turn = lists.next().and_then(|letter| style.side_of_letter(letter)).ok_or("it begins with W or B")?;
        for (side, list) in lists.filter_map(|list| Some((style.side_of_letter(list.get(..1)?)?, &list[1..]))) {
            for item in list.split(',').filter(|item| !item.is_empty()) {
                let range = item.trim_start_matches('K');
                let piece = if range == item { Some(Mark::Of(side)) } else { style.piece_of(side, &Shape::Crown) };
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let stranger = || format!("`{item:.20}` is no piece on a numbered cell");
                for number in first.parse::<u16>().map_err(|_| stranger())?..=last.parse().map_err(|_| stranger())? {
                    let (cell, piece) =
                        style.notation.read_cell(&number.to_string()).zip(piece).ok_or_else(stranger)?;
                    if board.get(cell) != Mark::Empty {
                        return Err(format!("it has two pieces on {number}"));
                    }
                    board.set(cell, piece);
                }
            }
        }
        Ok(Fen { board, turn, past: None, rest })
    }
}
