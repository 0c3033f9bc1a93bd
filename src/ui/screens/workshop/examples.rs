//! Edits to try with one click.

use crate::engine::Rules;
use crate::game::Tiling;
use crate::rules::Hook;

const CORNERS_OF_NINE: &str = "\
win([P,_,P,
     _,_,_,
     P,_,P], P).";

const CORNERS: &str = "\
win(Board, Player) :-
    board_size(Columns, Rows),
    Right is Columns - 1,
    Down is Rows - 1,
    shape(Board, [0-0, Right-0, 0-Down, Right-Down], Player).";

const SQUARE: &str = "\
win(Board, Player) :-
    shape(Board, [0-0, 1-0, 0-1, 1-1], Player).";

const NO_CENTRE: &str = "\
move(Board, Player, Cell, Next) :-
    length(Board, Cells),
    Centre is (Cells + 1) // 2,
    place(Board, Cell, Player, Next),
    \\+ ( Cell = Centre, maplist(=(empty), Board) ).";

/// The name and clauses of each example that makes sense for these rules.
pub fn for_rules(rules: &Rules) -> Vec<(String, String)> {
    let size = rules.layout.size;
    let (features, style) = (rules.features(), &rules.layout.style);
    let has_plain_moves = !features.has_own_moves() && !rules.layout.gravity && !features.has(Hook::Start);
    let has_squares = style.tiling != Tiling::Hexagons && size.columns().min(size.rows()) > 1;
    // A shape of one's own marks means nothing where they are there from the start, or belong to nobody.
    let takes_shapes =
        has_squares && !style.has_own_pieces() && features.first_of([Hook::Start, Hook::Result]).is_none();
    let is_nine = (size.columns(), size.rows()) == (3, 3) && rules.layout.options.is_empty();
    let examples = [
        (t!("example-corners"), if is_nine { CORNERS_OF_NINE } else { CORNERS }, takes_shapes),
        (t!("example-square"), SQUARE, takes_shapes),
        (t!("example-gravity"), "gravity.", has_plain_moves && has_squares),
        (t!("example-no-centre"), NO_CENTRE, has_plain_moves && size.area() % 2 == 1),
    ];
    examples.into_iter().filter(|(.., fits)| *fits).map(|(name, clauses, _)| (name, clauses.into())).collect()
}
