//! `game_repetition/2`, in Scryer and in the compiled rules.

use crate::support::*;

const SHUTTLE: &str = "size(4, 1). game_start(a1, cross). game_start(d1, nought). game_state(clock(0)).
    game_move(B, clock(N), P, slide(F, T), Next, clock(M)) :-
        at(B, F, P), neighbour(F, T), at(B, T, empty), set(B, F, empty, L), set(L, T, P, Next), M is N + 1.
    game_stuck(_, _, P, W) :- other(P, W).";
const ROUND: &str = "a1-b1 d1-c1 b1-a1 c1-d1 ";

#[test]
fn both_referees_apply_each_result() {
    for (rule, rounds, expected) in [
        ("game_repetition(2, draw).", 1, Some(Outcome::Draw)),
        ("game_repetition(4, draw).", 3, Some(Outcome::Draw)),
        ("game_repetition(3, loss).", 2, Some(Outcome::Won(Side::Cross))),
        ("game_repetition(3, illegal).", 2, None),
        ("game_repetition(_, nothing).", 4, Some(Outcome::Ongoing)),
        ("", 4, Some(Outcome::Ongoing)),
    ] {
        let cpu = Cpu::new(load_text(&format!("{SHUTTLE} {rule}")));
        let moves = Move::parse_list(&ROUND.repeat(rounds)).unwrap();
        let mut whole_game = cpu.engine.compiled_start().unwrap();
        let compiled =
            moves.iter().try_for_each(|&played| whole_game.play_named(played)).map(|()| whole_game.outcome());
        // The CPU's game holds the compiled rules against Scryer at each move.
        let found = [cpu.replay(&moves, &go()), CompiledGame(&cpu.engine).replay(&moves, &go())];
        assert_eq!(found.map(|end| end.ok().map(|end| end.outcome)), [expected; 2], "{rule}");
        assert_eq!((compiled, cpu.why_not_compiled()), (expected, None), "{rule}");
        assert_eq!(cpu.engine.perft(9, &go()).unwrap() as u64, cpu.engine.compiled_perft(9, &go()).unwrap().unwrap());
    }
}

#[test]
fn both_searches_know_that_a_repetition_loses_or_is_forbidden() {
    for result in ["loss", "illegal"] {
        let cpu = Cpu::new(load_text(&format!("{SHUTTLE} game_repetition(2, {result}).")));
        let state = at(&cpu.engine, "a1-b1 d1-c1 b1-a1");
        for search in [SearchKind::Prolog, SearchKind::Compiled] {
            let (values, _) = cpu.move_values(&state, Some(search), unhurried(Level::Plies(5), 1), &go()).unwrap();
            let values = Vec::from_iter(values.iter().map(|(rated, value)| format!("{rated} {value}")));
            let expected = ["c1-b1 wins in 1", "c1-d1 loses in 1"];
            assert_eq!(values, expected[..if result == "loss" { 2 } else { 1 }]);
        }
    }
}

/// Whether `side` can force a win within so many plies, by Scryer alone.
fn wins_within(engine: &Engine, state: &State, side: Side, plies: u32) -> bool {
    let mut after = state.legal.iter().map(|&played| engine.apply(state, played, &go()).unwrap());
    let wins = |next: State| wins_within(engine, &next, side, plies - 1);
    match state.outcome {
        Outcome::Ongoing if plies > 0 && state.turn == side => after.any(wins),
        Outcome::Ongoing if plies > 0 => after.all(wins),
        outcome => outcome == Outcome::Won(side),
    }
}

#[test]
fn what_is_proved_holds_with_the_game_so_far() {
    let (mut rng, mut checked) = (fastrand::Rng::with_seed(1), 0);
    for rule in ["2, illegal", "2, loss", "3, loss", "2, draw"] {
        let cpu = Cpu::new(load_text(&format!("{} game_repetition({rule}).", SHUTTLE.replace("4, 1", "5, 1"))));
        let alpha_beta = GeneralSearches::trained(weights_by_cell(&cpu.engine.compiled_start().unwrap(), || 0));
        let mut state = at(&cpu.engine, "");
        for _ in 0..12 {
            let limits = Limits { positions: Some(2000), ..unhurried(Level::Max, 1) };
            let mut position = cpu.engine.compiled_at(&state).unwrap();
            let claims = [
                cpu.engine.move_values(&state, unhurried(Level::Plies(7), 1), &go()).unwrap().0,
                unconfirmed(&cpu, &state, Aim::EveryValue, limits, &go()).0,
                alpha_beta.run(&mut position, Aim::BestMove, limits, &go()).0,
            ];
            for (rated, claim) in claims.concat() {
                let Some(plies) = claim.plies().filter(|&plies| plies <= 7) else { continue };
                let winner = if matches!(claim, Value::Win(_)) { state.turn } else { state.turn.other() };
                let next = cpu.apply(&state, rated, &go()).unwrap();
                assert!(
                    wins_within(&cpu.engine, &next, winner, plies - 1),
                    "{rule}: {rated} {claim} on {}",
                    state.board
                );
                checked += 1;
            }
            let next = cpu.apply(&state, *rng.choice(&state.legal).unwrap(), &go()).unwrap();
            state = if next.outcome.is_over() { at(&cpu.engine, "") } else { next };
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_ko_is_refused_with_its_reason_and_a_study_says_when_repetition_ends_games() {
    let refusal = load("go", &[("side", 5)]).parse_position("a2 b2 b1 c1 e5 a1 b1", &go()).unwrap_err();
    assert_says(&refusal.to_string(), &["move 7: b1", "bring back an earlier board"]);
    let home = Home::new();
    home.write("games/shuttle.pl", format!("{SHUTTLE} game_repetition(2, draw)."));
    let report = home.run(&["study", "--game", "shuttle", "--player", "random", "--seed", "1"], "").out;
    assert_says(&report, &["of the games end by repetition"]);
}
