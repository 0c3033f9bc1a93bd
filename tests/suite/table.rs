//! A game in progress, with the clock in the test's hand.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::support::*;

const PACE: Duration = Duration::from_millis(200);

pub fn table_at(home: &Home, seats: Seats, pace: Duration) -> Table {
    let strength = Strength { level: Level::Max, time: Duration::from_secs(60), search: None };
    let record = Record::new(CLASSIC.into(), Options::new(), seats);
    let mut table = Table::new(home.library(), GameId::classic(), record, strength, 1, pace, Arc::new(|| ()));
    settle(&mut table);
    table
}

pub fn settle(table: &mut Table) {
    wait_until("the table", || {
        table.tick(Instant::now());
        !table.is_busy()
    });
}

pub fn play(table: &mut Table, moves: &str) {
    for played in Move::parse_list(moves).unwrap() {
        table.play(played);
        settle(table);
    }
}

fn moves(table: &Table) -> String {
    Move::format_list(&table.record().moves[..table.cursor()])
}

/// Plays a3, and stops the clock with the CPU's answer in hand.
fn with_reply_pending(home: &Home) -> (Table, Instant) {
    let mut table = table_at(home, Seats::AS_X, PACE);
    let now = Instant::now();
    table.play("a3".parse().unwrap());
    wait_until("the reply", || table.tick(now).is_some());
    (table, now)
}

#[test]
fn the_cpus_mark_waits_and_clicks_meanwhile_are_dropped() {
    let (mut table, now) = with_reply_pending(&Home::new());
    table.play("c1".parse().unwrap());
    table.tick(now + PACE - Duration::from_millis(1));
    assert_eq!(moves(&table), "a3");
    table.tick(now + PACE);
    settle(&mut table);
    assert_eq!(moves(&table), "a3 b2");
}

#[test]
fn an_old_answer_is_dropped_by_undo_a_new_game_or_a_reload() {
    let home = Home::new();
    for interrupt in [Table::undo, |table: &mut Table| table.rematch(false)] {
        let (mut table, _) = with_reply_pending(&home);
        interrupt(&mut table);
        settle(&mut table);
        assert_eq!(moves(&table), "");
    }
    let (mut table, _) = with_reply_pending(&home);
    home.write(MINIMAX, "best_move(Position, _, Move) :- successor(Position, Move, _).");
    table.reload();
    settle(&mut table);
    assert_eq!(moves(&table), "a3 b3");
}

#[test]
fn undo_works_when_only_the_cpu_has_moved() {
    let mut table = table_at(&Home::new(), Seats::AS_O, Duration::ZERO);
    table.undo();
    assert_eq!(moves(&table), "");
    settle(&mut table);
    assert!(table.cursor() == 1 && table.awaits_human());
}

#[test]
fn moves_that_no_longer_fit_come_back_with_the_old_rules() {
    let home = Home::new();
    let mut table = table_at(&home, Seats::TWO_PLAYERS, Duration::ZERO);
    play(&mut table, "a3 a1 b3 b1");
    home.write("win.pl", classic_and("win([P,P|_], P)."));
    table.reload();
    settle(&mut table);
    assert_eq!((moves(&table).as_str(), table.misfit()), ("a3 a1 b3", Some((4, "b1 is not legal: the game is over"))));
    home.write("win.pl", shipped("win.pl"));
    table.reload();
    settle(&mut table);
    assert_eq!((moves(&table).as_str(), table.misfit()), ("a3 a1 b3 b1", None));
}

#[test]
fn a_broken_cpu_leaves_the_last_good_one_and_lets_new_rules_in() {
    let home = Home::new();
    let mut table = table_at(&home, Seats::AS_X, Duration::ZERO);
    for broken in ["best_move(", "best_move(_, _, _) :- halt."] {
        home.write(MINIMAX, broken);
        home.write("win.pl", classic_and(CORNERS));
        table.reload();
        table.rematch(false);
        settle(&mut table);
        play(&mut table, "a3");
        assert_says(&table.cpu_problem.as_ref().unwrap().to_string(), &["minimax.pl:1"]);
        assert_eq!((moves(&table).as_str(), table.rules().unwrap().patterns().as_ref().unwrap().len()), ("a3 b2", 18));
    }
}

#[test]
fn a_rule_that_loops_in_play_keeps_the_game_and_the_next_save_recovers() {
    let home = Home::new();
    home.write("win.pl", classic_and("draw([cross,_,_,_,nought|_]) :- repeat, fail."));
    let mut table = table_at(&home, Seats::AS_X, Duration::ZERO);
    play(&mut table, "c1");
    assert_says(&table.fault.as_ref().unwrap().to_string(), &["win.pl:", "`draw/1` did not finish"]);
    assert_eq!(moves(&table), "c1");
    home.write("win.pl", shipped("win.pl"));
    table.reload();
    settle(&mut table);
    assert_eq!((moves(&table).as_str(), &table.fault), ("c1 b2", &None));
}

#[test]
fn a_folder_of_rules_cannot_replace_the_library() {
    let home = Home::new();
    let mut table = table_at(&home, Seats::TWO_PLAYERS, Duration::ZERO);
    home.write("lib/defaults.pl", shipped("lib/defaults.pl").replace("gravity :- fail.", "gravity."));
    table.reload();
    settle(&mut table);
    assert_eq!(table.ply().unwrap().state.legal.len(), 9);
}

#[test]
fn random_clicks_undos_levels_and_reloads_leave_a_legal_game() {
    let texts = [
        shipped("win.pl").into(),
        classic_and("win([P,P|_], P)."),
        classic_and("gravity."),
        "win(".into(),
        "size(2, 2). win([P,P|_], P).".into(),
    ];
    for seed in 0..4 {
        let (home, mut rng) = (Home::new(), fastrand::Rng::with_seed(seed));
        let mut table = table_at(&home, Seats::AS_X, Duration::ZERO);
        let mut longest = 0;
        for _ in 0..150 {
            match rng.u8(0..24) {
                0 | 1 => table.undo(),
                2 => table.redo(),
                3 => table.rematch(rng.bool()),
                4 => table.go_to(rng.usize(0..10)),
                5 => table.set_strength(Strength { level: Level::from_digit(rng.u8(0..10)), ..table.strength() }),
                6 => table.set_seats(rng.choice([Seats::AS_X, Seats::AS_O, Seats::TWO_PLAYERS, Seats::WATCH]).unwrap()),
                7 => table.continue_from_here(),
                8 => {
                    home.write("win.pl", rng.choice(&texts).unwrap());
                    table.reload();
                }
                _ => table.play(Move::At(Cell { column: rng.u8(0..3), row: rng.u8(0..3) })),
            }
            table.tick(Instant::now());
            if rng.bool() {
                settle(&mut table);
                let expected =
                    table.cpu().unwrap().engine.replay(&table.record().moves[..table.cursor()], &go()).unwrap();
                assert_eq!(table.ply().unwrap().state, expected, "seed {seed}");
                assert!(
                    table.seat_to_move() != Some(Seat::Cpu) || table.is_cpu_held(),
                    "seed {seed}: the CPU has stopped"
                );
                assert_eq!(table.misfit().is_some(), table.plies().len() <= table.record().moves.len());
                longest = longest.max(table.cursor());
            }
        }
        assert!(longest >= 3);
    }
}
