//! The shipped games that have published counts. Their examples cover the special moves.

use crate::support::*;

fn counts(game: &str, depth: u32, scryer_depth: u32) -> u64 {
    let engine = load(game, &[]);
    let compiled = |depth| engine.compiled_perft(depth, &go()).unwrap().unwrap();
    assert_eq!(engine.perft(scryer_depth, &go()).unwrap() as u64, compiled(scryer_depth), "{game}");
    compiled(depth)
}

#[test]
fn they_have_their_published_counts() {
    assert_eq!(counts("draughts", 7, 3), 179_740);
    assert_eq!(counts("chess", 4, 2), 197_281);
    assert_eq!(counts("kalah", 7, 3), 114_430);
    assert_eq!(counts("nine-mens-morris", 4, 2), 255_024);
    assert_eq!(counts("amazons", 1, 1), 2176);
}

/// A position from its rows, in which a letter is a chessman and a capital is White's.
fn chess_at(engine: &Engine, rows: &str, memory: &str) -> State {
    let named = |letter: char| {
        let kind = ["king", "queen", "rook", "bishop", "knight", "pawn"]["kqrbnp".find(letter.to_ascii_lowercase())?];
        format!("{kind}:{}", if letter.is_uppercase() { "cross" } else { "nought" }).parse().ok()
    };
    let marks = rows.split_whitespace().flat_map(str::chars).map(|letter| named(letter).unwrap_or(Mark::Empty));
    let board = Board::from_marks(engine.rules().layout.size, marks.collect()).unwrap();
    engine.judge_afresh(State::unjudged(board, Side::Cross, memory.into()), &go()).unwrap()
}

fn sequences(position: &mut Position, depth: u32) -> usize {
    let (here, mut actions) = (position.snapshot(), vec![]);
    position.actions(&mut actions);
    let below = |&action: &Action| {
        position.play(action);
        let count = sequences(position, depth - 1);
        position.restore(&here);
        count
    };
    if depth == 1 { actions.len() } else { actions.iter().map(below).sum() }
}

#[test]
fn chess_castles_promotes_takes_in_passing_and_draws() {
    let engine = load("chess", &[]);
    let [fresh, spent] = ["[1,8,57,64]", "[0,0,0,0]"].map(|rooks| format!("chess({rooks},0,clock(0))"));
    let count = |rows, memory: &str, depth| {
        sequences(&mut engine.compiled_at(&chess_at(&engine, rows, memory)).unwrap(), depth)
    };
    // The usual test positions of chess programmers: Kiwipete, and the third and fourth.
    assert_eq!(count("r...k..r p.ppqpb. bn..pnp. ...PN... .p..P... ..N..Q.p PPPBBPPP R...K..R", &fresh, 3), 97_862);
    assert_eq!(count("........ ..p..... ...p.... KP.....r .R...p.k ........ ....P.P. ........", &spent, 4), 43_238);
    let black_may_castle = "chess([1,8,0,0],0,clock(0))";
    assert_eq!(
        count("r...k..r Pppp.ppp .b...nbN nP...... BBP.P... q....N.. Pp.P..PP R..Q.RK.", black_may_castle, 3),
        9467
    );

    let ending = |last_row: &str| format!("k....... ........ .K...... ........ ........ ........ ........ {last_row}");
    let outcome = |last_row| chess_at(&engine, &ending(last_row), &spent).outcome;
    assert_eq!(
        ["N.......", "B.b.....", "Bb......", "NN......"].map(outcome).map(Outcome::is_over),
        [true, true, false, false]
    );
    let late = chess_at(&engine, &ending(".......R"), "chess([0,0,0,0],0,clock(99))");
    let after = |played: &str| engine.play(&late, played.parse().unwrap(), &go()).unwrap().outcome;
    assert_eq!(["h1-h2", "h1-h8"].map(after), [Outcome::Draw, Outcome::Won(Side::Cross)]);
}

#[test]
fn go_counts_area_and_komi_and_shows_the_territory() {
    let engine = load("go", &[("side", 3), ("komi", 9)]);
    let end = at(&engine, "b2 pass pass");
    let said = engine.commentary(&end, &go()).unwrap();
    assert_eq!((end.outcome, said.scores), (Outcome::Draw, ["9", "9"].map(|score| Some(score.into()))));
    assert_eq!(Vec::from_iter(said.highlights.iter().map(|&(_, colour)| colour)), [Colour::Black; 8]);
    assert_eq!(engine.commentary(&at(&engine, "b2"), &go()).unwrap().highlights, []);
}

#[test]
fn a_win_on_points_draws_no_line_through_the_stones() {
    let engine = load("go", &[("side", 3), ("komi", 0)]);
    let end = at(&engine, "b1 pass b2 pass b3 pass pass");
    assert_eq!(end.outcome, Outcome::Won(Side::Cross));
    assert!(engine.winning_lines(&end, &go()).unwrap().is_empty());
}

#[test]
fn trained_chess_mates_in_two_where_any_move_wins() {
    let cpu = Cpu::new(load("chess", &[])).with_trained_weights();
    let state = at(&cpu.engine, "4Q3/R7/1p6/3k1n1p/2p4P/2B2P1R/4N1P1/4K3 w - - 7 43");
    let (best, effort) = cpu.best_move(&state, None, unhurried(Level::Max, 1), &go()).unwrap();
    assert_eq!((best.to_string().as_str(), effort.depth), ("e8-e5", 1));
}
