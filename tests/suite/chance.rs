//! Games with dice.

use std::time::Duration;

use crate::support::*;
use crate::table::{play, settle};

/// X may take a draw, or a gamble that wins with these odds.
fn gamble(wins: u32, losses: u32) -> String {
    format!(
        "size(1, 1). game_state(choosing).
         game_chance(_, rolling, good, 1) :- between(1, {wins}, _).
         game_chance(_, rolling, bad, {losses}).
         game_move(B, choosing, _, settle, B, settled).
         game_move(B, choosing, _, gamble, B, rolling).
         game_move(B, rolling, _, Outcome, B, Outcome).
         game_result(_, settled, _, draw).  game_result(_, good, _, cross).  game_result(_, bad, _, nought)."
    )
}

#[test]
fn every_search_averages_by_weight_and_proves_nothing_past_a_roll() {
    for (wins, losses, best) in [(3, 1, "gamble"), (1, 4, "settle")] {
        let cpu = Cpu::new(load_text(&format!("{} evaluate(_, _, 0).", gamble(wins, losses))));
        let (start, limits) = (at(&cpu.engine, ""), Limits { positions: Some(3000), ..unhurried(Level::Max, 1) });
        let network = weights_by_cell(&cpu.engine.compiled_start().unwrap(), || 0);
        let alpha_beta = GeneralSearches::trained(network);
        let findings = [
            cpu.move_values(&start, Some(SearchKind::Prolog), Limits { level: Level::Plies(3), ..limits }, &go())
                .unwrap()
                .0,
            cpu.move_values(&start, Some(SearchKind::Compiled), limits, &go()).unwrap().0,
            alpha_beta.run(&mut cpu.engine.compiled_start().unwrap(), Aim::EveryValue, limits, &go()).0,
        ];
        for values in findings {
            let value = values.iter().find(|(rated, _)| rated.to_string() == "gamble").unwrap().1;
            let Value::Estimate(score) = value else { panic!("{values:?}") };
            let expected = 200.0 * (f64::from(wins) / f64::from(losses)).ln();
            assert!((score as f64 - expected).abs() < 70.0, "{values:?}");
            assert_eq!(values[0].0.to_string(), best);
        }
    }
}

#[test]
fn outcomes_are_drawn_by_their_weights() {
    let engine = load_text(&gamble(3, 1));
    let rolling = at(&engine, "gamble");
    let mut position = engine.compiled_at(&rolling).unwrap();
    let (start, mut rng) = (position.snapshot(), fastrand::Rng::with_seed(1));
    let by_rollouts = (0..2000).filter(|_| {
        position.restore(&start);
        position.rollout(&mut rng, None, |_| true) == Outcome::Won(Side::Cross)
    });
    let drawn = |seed| engine.best_move(&rolling, unhurried(Level::Max, seed), &go()).unwrap().0;
    let by_seeds = (0..2000).filter(|&seed| drawn(seed).to_string() == "good");
    for count in [by_rollouts.count(), by_seeds.count()] {
        assert!((1420..1580).contains(&count), "{count}");
    }
}

#[test]
fn undo_is_no_second_roll_even_in_a_game_that_came_without_its_draws() {
    let home = Home::new();
    let strength = Strength { level: Level::Easy, time: Duration::from_secs(60), search: None };
    let moves = Move::parse_list("roll die:5 roll die:2 roll die:6").unwrap();
    let record = Record { moves: moves.clone(), ..Record::new("pig".into(), Options::new(), Seats::TWO_PLAYERS) };
    let waker = std::sync::Arc::new(|| ());
    let mut table = Table::new(home.library(), GameId::Named("pig".into()), record, strength, 1, Duration::ZERO, waker);
    settle(&mut table);
    (0..3).for_each(|_| table.undo());
    assert_eq!(table.cursor(), 0);
    play(&mut table, "roll roll roll roll roll");
    let first = table.record().moves.clone();
    assert_eq!((&first[..6], first.len()), (&moves[..], 10));
    (0..2).for_each(|_| table.undo());
    play(&mut table, "hold");
    table.undo();
    play(&mut table, "roll roll");
    assert_eq!(table.record().moves, first);
}

#[test]
fn mistakes_about_chance_are_named() {
    let game = gamble(1, 1);
    for (rules, cpu, parts) in [
        (
            format!("{game} draw(_) :- random_between(1, 6, 6)."),
            shipped(MINIMAX),
            ["may not draw a random number", "game_chance("],
        ),
        (game.replace("bad, 1", "bad, 0.5"), shipped(MINIMAX), ["`game_chance/4` gave `0.5`", "a whole number from 1"]),
        (
            game.replace("Outcome, B, Outcome", "good, B, good"),
            shipped(MINIMAX),
            ["has no answer for bad", "add a clause"],
        ),
        (
            "win(_, _) :- fail. game_chance(_, _, heads, 1).".into(),
            shipped(MINIMAX),
            ["needs `game_move/6`", "when it is time to roll"],
        ),
        (game.clone(), "best_move(P, _, M) :- successor(P, M, _).", ["chooses its own dice", "by_chance("]),
    ] {
        let errors = checked(files(&rules, cpu), SOME_GAMES).into_iter().filter(Finding::is_error);
        assert_says(&String::from_iter(errors.map(|error| error.message + &error.help.unwrap_or_default())), &parts);
    }
}
