//! Compiled rule files against Scryer, and the general search that plays them.

use std::time::Duration;

use fastrand::Rng;

use crate::support::*;

const COMPILED: Option<SearchKind> = Some(SearchKind::Compiled);
const LINES: &str = "size(4, 4).\nwin(B, P) :- in_a_row(B, 4, P).\n";

/// `Cpu` holds the compiled rules against every move that Scryer plays, and remembers a difference.
fn assert_lockstep(cpu: &Cpu, rng: &mut Rng, plies: usize, name: &str) {
    assert_eq!(cpu.engine.why_not_compiled(), None, "{name}");
    let mut state = cpu.start(&go()).unwrap();
    for _ in 0..plies {
        let Some(&chosen) = rng.choice(&state.legal) else { break };
        state = cpu.play(&state, chosen, &go()).unwrap();
    }
    assert_eq!(cpu.engine.why_not_compiled(), None, "{name}");
}

#[test]
fn every_shipped_game_compiles_and_agrees_with_scryer() {
    let mut rng = Rng::with_seed(3);
    for game in Library::at(std::path::PathBuf::new(), BUILT_IN).only_built_in().games() {
        let smaller: &[_] = if ["gomoku", "caro"].iter().any(|large| game.starts_with(large)) {
            &[("columns", 9), ("rows", 9)]
        } else {
            &[]
        };
        assert_lockstep(&Cpu::new(load(&game, smaller)), &mut rng, 70, &game);
    }
}

#[test]
fn compiled_perft_has_the_published_counts() {
    for (game, depth, count) in [("reversi", 6, 8200), ("four-in-a-row", 7, 823_536), ("classic", 9, 127_872)] {
        let cpu = Cpu::new(load(game, &[]));
        assert_eq!(cpu.engine.compiled_perft(depth, &go()), Ok(Some(count)), "{game}");
    }
}

#[test]
fn a_file_with_its_own_hooks_is_compiled() {
    assert_eq!(Cpu::new(load("classic", &[])).search(None), SearchKind::Prolog);
    for more in [
        "draw([cross|_]).",
        "draw([cross|_]). evaluate(_, P, Score) :- atom_length(P, Score).",
        "move(B, P, C, N) :- place(B, C, P, N), C > 1.",
        "win([A,B|_], P) :- A == P, B == P.",
    ] {
        let cpu = Cpu::new(load_text(&format!("{LINES}{more}")));
        cpu.best_move(&at(&cpu.engine, ""), None, unhurried(Level::Plies(3), 1), &go()).unwrap();
        assert_eq!(cpu.search(None), SearchKind::Compiled, "{more}");
    }
}

#[test]
fn what_does_not_compile_plays_through_minimax_and_check_names_the_goal() {
    let rules = format!("{LINES}move(B, P, C, N) :-\n    atom_length(P, L), L > 1, place(B, C, P, N).");
    let cpu = Cpu::new(load_text(&rules));
    assert_eq!(cpu.search(COMPILED), SearchKind::Prolog);
    let state = at(&cpu.engine, "a1 a2 b1 b2 c1 c2");
    assert_eq!(cpu.best_move(&state, None, unhurried(Level::Plies(2), 1), &go()).unwrap().0.to_string(), "d1");
    let home = Home::new();
    home.write("win.pl", rules);
    assert_says(&home.run(&["check"], "").err, &["atom_length/2", "win.pl:4", "compound terms"]);
}

#[test]
fn a_rule_that_loops_only_deep_in_a_search_is_stopped_and_named() {
    let rules = format!("{LINES}draw([cross,nought,cross,nought,cross|_]) :- spin.\nspin :- spin.");
    let cpu = Cpu::new(load_text(&rules));
    let state = at(&cpu.engine, "a4 b4 c4 d4");
    let error = cpu.best_move(&state, None, unhurried(Level::Plies(3), 1), &go()).unwrap_err();
    assert_says(&error.to_string(), &["`draw/1` did not finish", "xoxo/x"]);
}

#[test]
fn the_general_search_takes_a_win_and_blocks_with_no_time() {
    let (cpu, hurried) = (Cpu::new(load("qubic", &[])), Limits { time: Duration::ZERO, ..unhurried(Level::Max, 1) });
    for position in ["a1 e2 b1 k4 c1 p2", "a1 e2 b1 k4 c1"] {
        assert_eq!(cpu.best_move(&at(&cpu.engine, position), None, hurried, &go()).unwrap().0.to_string(), "d1");
    }
}

#[test]
fn the_general_search_proves_what_minimax_proves() {
    let mut rng = Rng::with_seed(4);
    for game in ["misere", "wild", "notakto", "numerical"] {
        let cpu = Cpu::new(load(game, &[]));
        let mut state = cpu.start(&go()).unwrap();
        for ply in 0.. {
            let Some(&chosen) = rng.choice(&state.legal) else { break };
            if ply >= 4 {
                let results = |search| {
                    let (values, _) = cpu.move_values(&state, search, unhurried(Level::Max, 1), &go()).unwrap();
                    let kinds = values.iter().map(|(rated, value)| (*rated, value.is_proved(), value.rank().0));
                    kinds.collect::<std::collections::BTreeSet<_>>()
                };
                let compiled = results(COMPILED);
                assert_eq!(cpu.search(COMPILED), SearchKind::Compiled, "minimax.pl has answered in its place");
                assert!(compiled.iter().all(|&(_, is_proved, _)| is_proved), "{game}: {}", state.board);
                assert_eq!(compiled, results(Some(SearchKind::Prolog)), "{game}: {}", state.board);
            }
            state = cpu.play(&state, chosen, &go()).unwrap();
        }
    }
}

#[test]
fn a_move_has_the_same_id_however_it_is_reached_and_shows_the_cells_that_it_changes() {
    for name in ["reversi", "morris", "wild", "pente"] {
        let (engine, mut rng, mut moves) =
            (load(name, &[]), fastrand::Rng::with_seed(1), std::collections::HashMap::new());
        let (mut state, mut actions, mut ids) = (at(&engine, ""), vec![], std::collections::HashMap::new());
        for _ in 0..12 {
            let mut position = engine.compiled_at(&state).unwrap();
            position.actions(&mut actions);
            for (played, id) in actions.iter().map(|&action| (position.name(action), position.move_id(action))) {
                assert_eq!(
                    (*ids.entry(played).or_insert(id), *moves.entry(id).or_insert(played)),
                    (id, played),
                    "{name}"
                );
            }
            let Some(&action) = rng.choice(&actions) else { break };
            let next = engine.play(&state, position.name(action), &go()).unwrap();
            let changed =
                (0..).zip(state.board.marks().iter().zip(next.board.marks())).filter(|(_, (old, new))| old != new);
            let piece = |mark: &Mark| mark.player().map_or(0, |side| [1, 2][side]);
            assert_eq!(
                position.changes(action),
                Vec::from_iter(changed.map(|(cell, (_, new))| (cell, piece(new)))),
                "{name}"
            );
            state = next;
        }
    }
}
