//! The shipped games, and the sample files that must work.

use std::time::Duration;

use crate::oracle;
use crate::support::*;

const FIVES: [&str; 4] = ["gomoku", "gomoku-exact", "caro", "caro-exact"];

/// Scryer goes through the game a ply at a time, with each position once. Gives the number of positions and of
/// the ways to them at each ply from 1. No position may occur three times in so many plies.
fn layers(engine: &Engine, plies: usize) -> Vec<(i64, i64)> {
    let goal = format!(
        "length(Counts, {plies}), foldl([Size-Ways, Layer0, Layer]>>(
            findall(Next-N, (member(P-N, Layer0), \\+ result(P, _), successor(P, _, Next)), Reached),
            keysort(Reached, Sorted), group_pairs_by_key(Sorted, Groups),
            findall(Q-Sum, (member(Q-Ns, Groups), sum_list(Ns, Sum)), Layer),
            length(Layer, Size), pairs_values(Layer, Sums), sum_list(Sums, Ways)), Counts, [Position-1], _)"
    );
    let answers = engine.query(&goal, &at(engine, ""), 1, Duration::from_secs(600), &go()).unwrap();
    assert_eq!(answers.error, None);
    answers.bindings[0].iter().find(|(name, _)| name == "Counts").unwrap().1.read(engine.rules().layout.size).unwrap()
}

/// The app's own count visits every sequence. Past five plies, most of them reach the same positions.
pub fn assert_perft(engine: &Engine, counts: &[i64]) {
    let small = if counts.len() > 5 { 4 } else { counts.len() };
    assert_eq!(Vec::from_iter((1..=small as u32).map(|depth| engine.perft(depth, &go()).unwrap())), counts[..small]);
    if small < counts.len() {
        assert_eq!(Vec::from_iter(layers(engine, counts.len()).into_iter().map(|(_, ways)| ways)), counts);
    }
}

pub fn moves_worth(values: &[(String, Value)], wanted: Value) -> String {
    let mut names: Vec<&str> =
        values.iter().filter(|(_, value)| *value == wanted).map(|(name, _)| name.as_str()).collect();
    names.sort_unstable();
    names.join(" ")
}

fn outcome_with(engine: &Engine, crosses: &str, noughts: &str) -> Outcome {
    let mut board = Board::empty(engine.rules().layout.size);
    for (cells, player) in [crosses, noughts].into_iter().zip(Side::BOTH) {
        cells.split_whitespace().for_each(|cell| board.set(cell.parse().unwrap(), Mark::Of(player)));
    }
    engine.set_up(board, Side::Nought, &go()).unwrap().outcome
}

#[test]
fn every_rule_file_is_embedded() {
    let mut on_disk = vec![];
    for folder in ["", "games/", "lib/"] {
        let names = project_file("prolog")
            .join(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        on_disk.extend(names.filter(|name| name.ends_with(".pl")).map(|name| format!("{folder}{name}")));
    }
    on_disk.sort();
    let mut embedded: Vec<_> = BUILT_IN.iter().map(|(name, _)| *name).collect();
    embedded.sort_unstable();
    assert_eq!(on_disk, embedded);
}

#[test]
fn shipped_games_pass_the_check_with_no_warning_and_have_all_languages() {
    let (toolkit, library) = (toolkit(), Home::new().library());
    assert_eq!(toolkit.findings(), []);
    assert_eq!(library.games().len(), 30);
    for name in library.games() {
        let files = RuleSet::read(&library, &GameId::Named(name.clone()), true).unwrap();
        let about = About::read(&files.game.file);
        assert!(
            ["en", "es", "vi"].iter().all(|code| about.title.exactly(code).and(about.rules.exactly(code)).is_some()),
            "{name}"
        );
        let findings = checked(files, 2);
        assert!(
            findings
                .iter()
                .all(|finding| finding.severity == Severity::Note && !finding.message.contains("cannot be listed")),
            "{findings:?}"
        );
    }
}

#[test]
fn misere() {
    let engine = load("misere", &[]);
    assert_perft(&engine, &[9, 72, 504, 3024, 15120, 54720]);
    let openings = values(&engine, "");
    assert_eq!(moves_worth(&openings, Value::Draw), "b2");
    assert_eq!(moves_worth(&openings, Value::Loss(9)), "a1 a2 a3 b1 b3 c1 c2 c3");
    assert_eq!(best(&engine, "", 1), "b2");
}

#[test]
fn wild() {
    let engine = load("wild", &[]);
    assert_perft(&engine, &[18, 288, 4032, 47232]);
    assert_eq!(moves_worth(&values(&engine, ""), Value::Win(7)), "b2=o b2=x");
    assert_eq!(at(&engine, "a1=o b1=o c1=o").outcome, Outcome::Won(Side::Cross));
}

#[test]
fn morris() {
    let engine = load("morris", &[]);
    assert_perft(&engine, &[9, 72, 504, 3024, 15120, 54720, 199296]);
    assert_eq!(best(&engine, "", 1), "b2");
    let round = "a3-a2 c1-c2 a2-a3 c2-c1";
    assert_eq!(at(&engine, &format!("a3 b3 c3 a1 b1 c1 {round}")).outcome, Outcome::Ongoing);
    assert_eq!(at(&engine, &format!("a3 b3 c3 a1 b1 c1 {round} {round}")).outcome, Outcome::Draw);
}

#[test]
fn morris_is_a_draw_if_the_centre_may_not_open() {
    let cpu = Cpu::new(load("morris", &[]));
    let (values, _) = cpu.move_values(&at(&cpu.engine, ""), None, unhurried(Level::Max, 1), &go()).unwrap();
    let values: Vec<_> = values.into_iter().map(|(rated, value)| (rated.to_string(), value)).collect();
    assert_eq!(moves_worth(&values, Value::Win(9)), "b2");
    assert_eq!(moves_worth(&values, Value::Draw), "a1 a3 c1 c3");
}

#[test]
fn ultimate() {
    let engine = load("ultimate", &[]);
    assert_perft(&engine, &[81, 720, 6336, 55080]);
    let won_centre = at(&engine, "d6 b8 f6 h8 e6 e8");
    assert_eq!(won_centre.sub_board_owners, [(5, Side::Cross)]);
    assert_eq!(won_centre.legal.len(), 81 - 9 - 3, "sent to a won board, X may play anywhere else");
}

#[test]
fn four_in_a_row() {
    let engine = load("four-in-a-row", &[]);
    assert_perft(&engine, &[7, 49, 343, 2401, 16807]);
    assert_eq!(Move::format_list(&at(&engine, "d1 d2").legal), "a1 b1 c1 d3 e1 f1 g1");
}

#[test]
fn mnk_counts_and_values() {
    assert_perft(&load("mnk", &[]), &[16, 240, 3360]);
    let engine = mnk(4, 3, 3);
    assert_perft(&engine, &[12, 132, 1320]);
    let openings = values(&engine, "");
    assert_eq!(moves_worth(&openings, Value::Win(7)), "b1 b2 b3 c1 c2 c3");
    assert_eq!(moves_worth(&openings, Value::Win(9)), "a1 a3 d1 d3");
    assert_eq!(moves_worth(&openings, Value::Loss(10)), "a2 d2");
}

#[test]
fn mnk_finds_the_lines_that_other_programs_miss() {
    let wide = mnk(7, 6, 4);
    assert_eq!(outcome_with(&wide, "d6 e5 f4 g3", ""), Outcome::Won(Side::Cross));
    assert_eq!(outcome_with(&wide, "a1 b2 d4 e5", ""), Outcome::Ongoing);
    assert_eq!(outcome_with(&mnk(4, 4, 3), "b1 c2 d3", ""), Outcome::Won(Side::Cross));
}

#[test]
fn the_four_rules_of_five_differ_where_they_should() {
    for (game, expected) in FIVES.into_iter().zip([[true, true], [false, true], [true, false], [false, false]]) {
        let engine = load(game, &[]);
        let wins = |crosses, noughts| outcome_with(&engine, crosses, noughts) == Outcome::Won(Side::Cross);
        assert_eq!([wins("c8 d8 e8 f8 g8 h8", ""), wins("c8 d8 e8 f8 g8", "b8 h8")], expected, "{game}");
        assert!(wins("a8 b8 c8 d8 e8", "f8"), "{game}: the edge is no block");
    }
}

fn assert_agrees(engine: &Engine, rng: &mut fastrand::Rng, has_won: impl Fn(&[u8], u8) -> bool) -> usize {
    let area = engine.rules().layout.size.area();
    let boards = (0..250).map(|_| {
        let marks: &[u8] = rng.choice([&b"xo."[..], b"xxo.", b"xxxo", b"xoo...", b"xo......"]).unwrap();
        (0..area).map(|_| *rng.choice(marks).unwrap()).collect::<Vec<u8>>()
    });
    let won = boards.filter(|cells| {
        let order = [oracle::opponent(oracle::mover(cells)), oracle::mover(cells)];
        let expected = order.into_iter().find(|&mark| has_won(cells, mark));
        let found = if let Outcome::Won(winner) = at(engine, &oracle::text(cells)).outcome {
            Some(Mark::Of(winner).to_string().as_bytes()[0])
        } else {
            None
        };
        assert_eq!(found, expected, "{}", oracle::text(cells));
        found.is_some()
    });
    won.count()
}

#[test]
fn random_boards_agree_with_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(7);
    for (columns, rows, length) in [(5, 2, 3), (2, 7, 4), (1, 6, 3), (26, 3, 5), (6, 9, 5)] {
        let won = assert_agrees(&mnk(columns, rows, length), &mut rng, |cells, mark| {
            oracle::has_line(cells, columns as usize, length as usize, mark)
        });
        assert!((10..240).contains(&won));
    }
    for game in FIVES {
        let won = assert_agrees(&load(game, &[("columns", 8), ("rows", 6)]), &mut rng, |cells, mark| {
            oracle::wins_five(game, cells, 8, mark)
        });
        assert!((10..240).contains(&won));
    }
}

#[test]
fn minimax_takes_a_win_in_one_and_stops_a_loss_in_one() {
    let five = ("h8 g8 i8 a1 j8 a3 k8 o15", "h8 g8 i8 a1 j8 a3 k8", "l8");
    let cases = [
        ("mnk", ("a1 a4 b1 b3 c1 a3", "a1 a4 b1 b3 c1", "d1")),
        ("four-in-a-row", ("a1 g1 b1 g2 c1 f1", "a1 g1 b1 g2 c1", "d1")),
        ("morris", ("a1 a3 b1 c2", "a1 a3 b1", "c1")),
        ("gomoku", five),
        ("gomoku-exact", five),
        ("caro", five),
        ("caro-exact", five),
    ];
    for (game, (to_win, to_stop, cell)) in cases {
        let engine = load(game, &[]);
        for (position, level) in [(to_win, Level::Max), (to_stop, Level::Max), (to_stop, Level::Plies(1))] {
            let limits = Limits::new(level, Duration::from_millis(300), 1);
            let chosen = engine.best_move(&at(&engine, position), limits, &go()).unwrap().0.to_string();
            // In Caro, a mark one cell further on spoils the five as well.
            assert!(
                chosen == cell || (game.starts_with("caro") && position == to_stop && chosen == "m8"),
                "{game}: {position}: {chosen}"
            );
        }
    }
}

#[test]
fn a_full_large_board_is_a_draw_and_the_cpu_has_a_move_with_no_time() {
    let engine = load("gomoku", &[]);
    let mut cells: Vec<u8> = (0..225).map(|place| b"xxoo"[(place % 15 + 2 * (place / 15)) % 4]).collect();
    assert_eq!(at(&engine, &oracle::text(&cells)).outcome, Outcome::Draw);
    cells[..2].fill(b'.');
    let state = at(&engine, &oracle::text(&cells));
    let (chosen, _) =
        engine.best_move(&state, Limits { time: Duration::ZERO, ..unhurried(Level::Max, 1) }, &go()).unwrap();
    assert!(state.legal.contains(&chosen));
}

#[test]
fn the_sample_files_give_their_known_results() {
    let all = "a1 a2 a3 b1 b2 b3 c1 c2 c3";
    let around = "a1 a2 a3 b1 b3 c1 c2 c3";
    for (name, positions, drawn) in [
        ("no-diagonals", 5620, all),
        ("square", 5454, around),
        ("no-centre-opening", 5469, around),
        ("swi-habits", 5478, all),
    ] {
        let engine = load_text(&fixture(&format!("working/{name}.pl")));
        assert_eq!(1 + layers(&engine, 9).iter().map(|(size, _)| size).sum::<i64>(), positions, "{name}");
        assert_eq!(moves_worth(&values(&engine, ""), Value::Draw), drawn, "{name}");
        assert_eq!(engine.rules().patterns().is_ok(), name != "swi-habits");
        assert_eq!(engine.winning_lines(&at(&engine, "a1 a2 b1 b3 c1"), &go()).unwrap().concat().len(), 3);
    }
}

#[test]
fn an_added_clause_is_a_new_diagram() {
    let copies = |engine: Engine| {
        diagrams(engine.rules().patterns().as_ref().unwrap()).iter().map(|diagram| diagram.copies).collect::<Vec<_>>()
    };
    assert_eq!(copies(load("classic", &[])), [[6, 6], [2, 2]]);
    assert_eq!(copies(load_text(&classic_and(CORNERS))), [[6, 6], [2, 2], [1, 1]]);
    assert_eq!(copies(load("gomoku", &[])), [[330, 330], [242, 242]]);
}

#[test]
fn patterns_that_disagree_with_forward_calls_are_not_trusted() {
    for impure in [
        "win(B, P) :- in_a_row(B, 3, P), !.",
        "win(B, P) :- in_a_row(B, 3, P, Before, After), Before \\== P, After \\== P.",
        "win(B, P) :- other(P, O), in_a_row(B, 3, P, X, Y), \\+ (X == O, Y == O).",
        "win(B, P) :- in_a_row(B, 4, P). win([A,B|_], P) :- A == P, B == P.",
        "win(B, P) :- in_a_row(B, 3, P). win([A|B], P) :- var(A), win([A|B], P).",
    ] {
        let engine = load_text(&format!("size(6, 6). {impure}"));
        assert!(engine.rules().patterns().is_err(), "{impure}");
        assert_eq!(engine.perft(2, &go()).unwrap(), 36 * 35);
    }
    let aliased = load_text("win([A,A,A|_], _) :- dif(A, empty).");
    assert_eq!(aliased.rules().patterns().as_ref().unwrap().len(), 4);
}

#[test]
fn a_default_that_another_option_puts_out_of_reach_gives_way() {
    let engine = load("mnk", &[("columns", 3), ("rows", 3)]);
    assert_eq!(engine.rules().layout.options["in_a_row"], 3.into());
}
