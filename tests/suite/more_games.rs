//! The shipped games that need more of the contract than marks and lines.

use crate::games::{assert_perft, moves_worth};
use crate::support::*;

const X_WINS: Outcome = Outcome::Won(Side::Cross);
const O_WINS: Outcome = Outcome::Won(Side::Nought);

fn with_stones(engine: &Engine, crosses: &str, noughts: &str, turn: Side) -> State {
    let mut board = Board::empty(engine.rules().layout.size);
    for (cells, side) in [crosses, noughts].into_iter().zip(Side::BOTH) {
        cells.split_whitespace().for_each(|cell| board.set(cell.parse().unwrap(), Mark::Of(side)));
    }
    engine.set_up(board, turn, &go()).unwrap()
}

fn after(engine: &Engine, state: &State, played: &str) -> State {
    engine.play(state, played.parse().unwrap(), &go()).unwrap()
}

/// The key of the rules' own reason, or `None` if the move is legal.
fn refusal(engine: &Engine, state: &State, tried: &str) -> Option<String> {
    let tried = tried.parse().unwrap();
    let illegal = state.require_legal(tried).err()?;
    let Error::Illegal(illegal) = engine.explain(state, illegal, &go()) else { panic!("{tried}") };
    Some(illegal.rules_say.unwrap_or_default().into())
}

fn said(engine: &Engine, state: &State) -> Commentary {
    engine.commentary(state, &go()).unwrap()
}

fn stones(state: &State) -> String {
    let mut cells: Vec<_> = state.board.pieces().map(|(cell, mark)| format!("{cell}={mark}")).collect();
    cells.sort();
    cells.join(" ")
}

#[test]
fn every_game_but_classic_names_its_shelf_and_they_stand_together() {
    let games = BUILT_IN.iter().filter(|(name, _)| name.starts_with("games/"));
    let toolkit = toolkit();
    let mut shelves: Vec<_> =
        games.map(|(name, text)| About::read(&toolkit.check_game(source(name, text)).file).shelf.unwrap()).collect();
    shelves.dedup();
    assert_eq!(shelves, ["tic_tac_toe", "in_a_row", "classics", "dice"]);
}

#[test]
fn vanishing() {
    let engine = load("vanishing", &[]);
    assert_perft(&engine, &[9, 72, 504, 3024]);
    let fourth = at(&engine, "a1 a3 b1 b3 c2 a2 c1");
    assert_eq!((fourth.board.to_string().as_str(), fourth.outcome), ("oo./o.x/.xx", Outcome::Ongoing));
    assert_eq!(after(&engine, &after(&engine, &fourth, "b2"), "c3").outcome, X_WINS);
    assert_eq!(refusal(&engine, &fourth, "a3"), Some(String::new()), "the oldest mark still takes its cell");
}

#[test]
fn notakto() {
    let engine = load("notakto", &[]);
    let openings = values(&engine, "");
    assert_eq!(moves_worth(&openings, Value::Win(6)), "b2");
    assert_eq!(moves_worth(&openings, Value::Loss(7)), "a1 a2 a3 b1 b3 c1 c2 c3");
    assert_eq!(at(&engine, "a1 b1 c1").outcome, O_WINS);
}

#[test]
fn numerical() {
    let engine = load("numerical", &[]);
    assert_perft(&engine, &[45, 1440, 40320]);
    let won = at(&engine, "a1=1 b1=6 c3=3 c1=8");
    assert_eq!((won.board.to_string().as_str(), won.outcome), ("..3/.../168", O_WINS));
    let state = at(&engine, "b2=5 a1=2");
    assert_eq!(["c1=5", "c1=4"].map(|tried| refusal(&engine, &state, tried).unwrap()), ["used", "theirs"]);
}

#[test]
fn order_and_chaos() {
    let engine = load("order-and-chaos", &[]);
    assert_perft(&engine, &[72, 72 * 70]);
    assert_eq!(at(&engine, "f6=x a1=o b1=o c1=o d1=o e1=o").outcome, X_WINS, "though Chaos completed it");
    let six = at(&engine, "a1=x b1=x c1=x e1=x f1=x d1=x");
    assert_eq!((six.outcome, said(&engine, &six).remark.as_deref()), (Outcome::Ongoing, Some("too_long")));
    assert_eq!(at(&engine, "xxooxx/ooxxoo/xxooxx/ooxxoo/xxooxx/ooxxoo x").outcome, O_WINS);
}

#[test]
fn qubic() {
    let engine = load("qubic", &[]);
    assert_perft(&engine, &[64, 4032]);
    assert_eq!(engine.rules().patterns().as_ref().unwrap().len(), 2 * 76);
    for (line, wins) in [("a1 f2 k3 p4", true), ("b2 f2 j2 n2", true), ("d1 g1 j1 m1", true), ("c1 d1 e1 f1", false)] {
        assert_eq!(with_stones(&engine, line, "", Side::Nought).outcome == X_WINS, wins, "{line}");
    }
    assert!(Cpu::new(engine).why_not_compiled().is_none());
}

#[test]
fn connect6() {
    let engine = load("connect6", &[]);
    let (mut state, mut turns) = (at(&engine, ""), String::new());
    for played in "a1 s1 s3 b1 c1 s5 s7 d1 e1 s9 s11 f1".split(' ') {
        turns += &state.turn.to_string();
        state = after(&engine, &state, played);
    }
    assert_eq!((turns.as_str(), state.outcome), ("XOOXXOOXXOOX", X_WINS));
    let prompts = ["", "a1", "a1 b1"].map(|moves| said(&engine, &at(&engine, moves)).prompt);
    assert_eq!(prompts, [None, Some("first".into()), Some("second".into())]);
}

#[test]
fn pente_captures_pairs_only() {
    let engine = load("pente", &[]);
    for (crosses, noughts, played, left, pairs) in [
        ("a1", "b1 c1", "d1", "a1=x d1=x", "1"),
        ("a1 g4 d4", "b1 c1 e2 f3 d2 d3", "d1", "a1=x d1=x d4=x g4=x", "3"),
        ("a1", "b1 c1 d1", "e1", "a1=x b1=o c1=o d1=o e1=x", "0"),
        ("a1", "b1", "c1", "a1=x b1=o c1=x", "0"),
        ("b1", "a1 d1", "c1", "a1=o b1=x c1=x d1=o", "0"),
        ("r2", "s2 a1", "b1", "a1=o b1=x r2=x s2=o", "0"),
    ] {
        let next = after(&engine, &with_stones(&engine, crosses, noughts, Side::Cross), played);
        assert_eq!(stones(&next), left);
        assert_eq!(said(&engine, &next).scores, [Some(pairs.into()), Some("0".into())], "{left}");
    }
    let five_pairs = with_stones(&engine, "a1 a4 d4 g4 g1 p1", "b1 c1 c2 b3 d2 d3 e2 f3 e1 f1", Side::Cross);
    assert_eq!(after(&engine, &five_pairs, "d1").outcome, X_WINS);
    let by_white = after(&engine, &with_stones(&engine, "b1 c1", "a1", Side::Nought), "d1");
    assert_eq!(said(&engine, &by_white).scores, [Some("0".into()), Some("1".into())]);
}

#[test]
fn renju_names_each_foul_and_allows_false_threes() {
    let engine = load("renju", &[]);
    for (case, crosses, noughts, foul) in [
        ("two threes", "f8 g8 h6 h7", "", Some("double_three")),
        ("two broken threes", "e8 g8 h5 h6", "", Some("double_three")),
        ("two fours", "e8 f8 g8 h5 h6 h7", "d8 h4", Some("double_four")),
        ("two fours in one line", "e8 g8 i8 k8", "", Some("double_four")),
        ("two fours in a longer line", "e8 f8 i8 k8 l8", "", Some("double_four")),
        ("six", "e8 f8 g8 i8 j8", "", Some("overline")),
        ("a straight four is one four", "e8 f8 g8", "", None),
        ("a four and a three", "e8 f8 g8 h6 h7", "", None),
        ("a four that could only become six", "e8 f8 g8 j8 h5 h6 h7", "d8", None),
        ("a blocked three", "f8 g8 h6 h7", "e8", None),
        ("a three with no room", "f8 g8 h6 h7", "d8 j8", None),
        ("a three whose four could only become six", "f8 g8 h6 h7 c8 k8", "", None),
        ("a three completed by a double four", "e8 g8 h6 h7 f9 f10 f11", "", None),
        ("a three completed by an overline", "e8 g8 h6 h7 f9 f10 f11 f7 f6", "", None),
        ("a three completed by a five", "e8 g8 h6 h7 f9 f10 f11 f12", "", None),
        ("a three completed by a double three", "e8 g8 h6 h7 f10 f11 d6 c5", "", None),
        ("the same, but one of those threes is false", "e8 g8 h6 h7 f10 f11 d6 c5", "b4", Some("double_three")),
    ] {
        let state = with_stones(&engine, crosses, noughts, Side::Cross);
        assert_eq!(refusal(&engine, &state, "h8").as_deref(), foul, "{case}");
        assert_eq!(refusal(&engine, &with_stones(&engine, noughts, crosses, Side::Nought), "h8"), None, "{case}");
    }
    let five_and_six = with_stones(&engine, "d8 e8 f8 g8 h5 h6 h7 h9 h10", "", Side::Cross);
    assert_eq!(after(&engine, &five_and_six, "h8").outcome, X_WINS);
    assert_eq!(after(&engine, &with_stones(&engine, "", "e8 f8 g8 i8 j8", Side::Nought), "h8").outcome, O_WINS);
}

#[test]
fn renju_overlooks_no_foul_for_the_sake_of_speed() {
    let plain = shipped("games/renju.pl").replace("memberchk(Cell, Suspects)", "Suspects = _");
    let (engines, mut rng, mut fouls) = ([load("renju", &[]), load_text(&plain)], fastrand::Rng::with_seed(1), 0);
    for _ in 0..12 {
        let board: String =
            (0..225).map(|_| rng.choice("xxxo............".chars().collect::<Vec<_>>()).unwrap()).collect();
        let [quick, slow] = engines.each_ref().map(|engine| at(engine, &format!("{board} x")));
        assert_eq!(quick.legal, slow.legal, "{}", quick.board);
        fouls += if quick.outcome.is_over() { 0 } else { board.matches('.').count() - quick.legal.len() };
    }
    assert!(fouls > 20, "{fouls}");
}

#[test]
fn hex() {
    let engine = load("hex", &[("columns", 3), ("rows", 3), ("swap", 0)]);
    assert_perft(&engine, &[9, 72, 504, 3024]);
    assert!(values(&engine, "b2").iter().all(|(_, value)| matches!(value, Value::Loss(_))));
    assert_eq!(at(&engine, "c1 a1 b2 b1 a3").outcome, X_WINS);
    assert_eq!(at(&engine, "a1 c1 b2 b1 c3").outcome, Outcome::Ongoing);
    assert_eq!(at(&engine, "a1 c1 b1 b2 c3 a3").outcome, O_WINS);
}

#[test]
fn hex_may_swap_once_if_the_option_is_on() {
    let engine = load("hex", &[("columns", 4), ("rows", 4), ("swap", 1)]);
    assert_perft(&engine, &[16, 16 * 16]);
    let swapped = at(&engine, "c1 swap");
    assert_eq!((stones(&swapped).as_str(), swapped.turn), ("a3=o", Side::Cross));
    for moves in ["", "c1 swap", "c1 swap b2", "c1 a1 b2"] {
        assert!(refusal(&engine, &at(&engine, moves), "swap").is_some(), "{moves}");
    }
}

#[test]
fn reversi() {
    let engine = load("reversi", &[]);
    assert_perft(&engine, &[4, 12, 56, 244, 1396]);
    let start = at(&engine, "");
    assert_eq!(["a1", "pass"].map(|tried| refusal(&engine, &start, tried).unwrap()), ["no_flips", "must_play"]);
    let shortest = at(&engine, "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    assert_eq!((shortest.outcome, said(&engine, &shortest).scores), (X_WINS, [Some("64".into()), Some("0".into())]));
    let stuck = with_stones(&engine, "b1", "a1", Side::Cross);
    assert_eq!(Move::format_list(&stuck.legal), "pass");
    assert_eq!(after(&engine, &after(&engine, &stuck, "pass"), "c1").outcome, O_WINS);
    assert_eq!(with_stones(&engine, "a1", "h8", Side::Cross).outcome, Outcome::Draw);
}

#[test]
fn breakthrough() {
    let engine = load("breakthrough", &[]);
    assert_perft(&engine, &[22, 484, 11132]);
    let facing = with_stones(&engine, "b4", "b5 c5", Side::Cross);
    assert_eq!(Move::format_list(&facing.legal), "b4-a5 b4-c5");
    assert_eq!(["b4-b5", "b4-b3"].map(|tried| refusal(&engine, &facing, tried).unwrap()), ["blocked", "one_step"]);
    assert_eq!(after(&engine, &with_stones(&engine, "b4", "c5", Side::Cross), "b4-c5").outcome, X_WINS);
    assert_eq!(after(&engine, &with_stones(&engine, "b4", "c2", Side::Nought), "c2-c1").outcome, O_WINS);
}

#[test]
fn four_in_a_row_has_any_size_and_length() {
    let engine = load("four-in-a-row", &[("columns", 4), ("rows", 3), ("in_a_row", 3)]);
    assert_perft(&engine, &[4, 16, 64, 252]);
    assert_eq!(at(&engine, "a1 a2 b1 b2 c1").outcome, X_WINS);
}

#[test]
fn morris_has_lines_and_tells_the_phase() {
    let engine = load("morris", &[]);
    let style = &engine.rules().layout.style;
    assert_eq!((style.tiling, style.lines.len()), (Tiling::Points, 16));
    let prompts = ["", "a3 b3 c3 a1 b1 c1"].map(|moves| said(&engine, &at(&engine, moves)).prompt.unwrap());
    assert_eq!(prompts, ["place", "slide"]);
}

#[test]
fn the_exact_games_say_why_a_six_did_not_win() {
    for game in ["gomoku-exact", "caro-exact"] {
        let engine = load(game, &[("columns", 7), ("rows", 7)]);
        let remark =
            |crosses| said(&engine, &after(&engine, &with_stones(&engine, crosses, "", Side::Cross), "d4")).remark;
        assert_eq!(remark("a1 b2 c3 e5 f6").as_deref(), Some("too_long"));
        assert_eq!(remark("b2 c3 e5"), None);
        assert_eq!(remark("a1 b2 c3 e5 f6 d1 d2 d3 d5"), None, "it made a five as well");
    }
}
