//! The figures of docs/benchmarks.md. `cargo bench -- WORD` runs only those whose name has WORD.

#![allow(clippy::unwrap_used)]

#[path = "../src/built_in.rs"]
mod built_in;

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use built_in::BUILT_IN;
use tictaclog::internal::*;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tictaclog");

/// Every position, with no pruning and no table. It asks only about the player who has moved.
const UNPRUNED: &str = "
best_move(position(Board, Player, _, _), _, Move) :-
    findall(Score-Cell, (place(Board, Cell, Player, Next), score(Next, Player, Score)), Scored),
    max_member(_-Move, Scored).
score(Board, Mover, Score) :-
    (   win(Board, Mover) -> Score = 1
    ;   other(Mover, Player),
        findall(Reply, (place(Board, _, Player, Next), score(Next, Player, Reply)), Replies),
        ( Replies == [] -> Score = 0 ; max_list(Replies, Best), Score is -Best )
    ).";

fn main() {
    set_worker_program(PROGRAM.into());
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let benchmarks: &[(&str, fn())] = &[
        ("growth", growth),
        ("reply", reply),
        ("analyse", analyse),
        ("reload", reload),
        ("large", large),
        ("judging", judging),
        ("clock", clock),
        ("solve", solve),
        ("random", random),
        ("clauses", clauses),
        ("shelf", shelf),
        ("memory", memory),
    ];
    benchmarks.iter().filter(|(name, _)| name.contains(&filter)).for_each(|(_, run)| run());
}

fn library() -> Library {
    Library::at(std::path::PathBuf::new(), BUILT_IN).only_built_in()
}

fn text(game: &str) -> String {
    library().game_source(&GameId::Named(game.into())).unwrap().text
}

fn load_with(game: &str, cpu: Option<&str>, options: &[(&str, i64)]) -> Cpu {
    let toolkit = Arc::new(Toolkit::load(&library()).unwrap());
    let cpu = Source::new(MINIMAX, None, cpu.or(library().original(MINIMAX)).unwrap().into());
    let files = RuleSet::new(toolkit, Source::new("game.pl", None, game.into()), Some(cpu));
    let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Cpu::new(Engine::load(files, &options, &Cancel::default()).unwrap())
}

fn limits(ms: u64) -> Limits {
    Limits::new(Level::Max, Duration::from_millis(ms), 1)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

fn median(runs: usize, run: impl FnMut(usize) -> Duration) -> Duration {
    let mut times: Vec<Duration> = (0..runs).map(run).collect();
    times.sort();
    times[runs / 2]
}

fn reply() {
    let cancel = Cancel::default();
    let time = |cpu| {
        let engine = load_with(&text(CLASSIC), cpu, &[]).engine;
        let corner = engine.parse_position("a3", &cancel).unwrap();
        engine.warm_up_cpu(&cancel).unwrap();
        let ((chosen, _), time) = timed(|| engine.best_move(&corner, limits(60_000), &cancel).unwrap());
        assert_eq!(chosen.to_string(), "b2");
        time
    };
    // By turns, so that a change in the machine's speed meets both.
    let runs: Vec<_> = (0..21).map(|_| [None, Some(UNPRUNED)].map(time)).collect();
    let [ours, unpruned] = [0, 1].map(|side| median(runs.len(), |run| runs[run][side]));
    println!(
        "first reply to a corner: {ours:.2?}; unpruned {unpruned:.2?}; {:.0} times faster",
        unpruned.div_duration_f64(ours)
    );
}

fn analyse() {
    let (engine, cancel) = (load_with(&text(CLASSIC), None, &[]).engine, Cancel::default());
    let (mut pending, mut boards) = (vec![engine.start(&cancel).unwrap()], HashSet::new());
    while let Some(state) = pending.pop() {
        if boards.insert(format!("{}\n", state.board)) {
            pending.extend(state.legal.iter().map(|&legal| engine.play(&state, legal, &cancel).unwrap()));
        }
    }
    let (status, time) = timed(|| {
        let mut child = Command::new(PROGRAM)
            .args(["analyse", "--json"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(boards.iter().cloned().collect::<String>().as_bytes()).unwrap();
        child.wait().unwrap()
    });
    assert!(status.success());
    println!("analyse, {} positions: {time:.2?}", boards.len());
}

/// A table on a folder of its own, and a function that lets it work until it rests.
fn table(library: Library, game: &str, seats: Seats) -> (Table, impl Fn(&mut Table)) {
    let (wake, woken) = channel();
    let strength = Strength { level: Level::Max, time: Limits::DEFAULT_TIME, search: None };
    let record = Record::new(game.into(), Options::new(), seats);
    let table = Table::new(
        library,
        GameId::Named(game.into()),
        record,
        strength,
        1,
        Duration::ZERO,
        Arc::new(move || _ = wake.send(())),
    );
    let settle = move |table: &mut Table| {
        table.tick(Instant::now());
        while table.is_busy() {
            woken.recv().unwrap();
            table.tick(Instant::now());
        }
        table.take_events();
    };
    (table, settle)
}

fn reload() {
    for game in [CLASSIC, "gomoku", "caro"] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("games")).unwrap();
        let (mut table, settle) = table(Library::at(folder.path().into(), BUILT_IN), game, Seats::TWO_PLAYERS);
        settle(&mut table);
        let (notify, saved) = channel();
        let _watch = Watch::start(vec![folder.path().into()], move || _ = notify.send(())).unwrap();
        let time = median(5, |run| {
            let edited = format!("{}\nedit({run}).", text(game));
            let ((), time) = timed(|| {
                std::fs::write(folder.path().join(GameId::Named(game.into()).file_name()), &edited).unwrap();
                saved.recv().unwrap();
                table.reload();
                settle(&mut table);
            });
            assert_eq!(table.rules().unwrap().game_file().source.text, edited);
            time
        });
        println!("from saving {game} to the rules and the search being ready: {time:.2?}");
    }
}

fn large() {
    let cancel = Cancel::default();
    for (game, side) in ["gomoku", "caro-exact"].into_iter().flat_map(|game| [(game, 15), (game, 26)]) {
        let load = || load_with(&text(game), None, &[("columns", side), ("rows", side)]);
        let loading = median(3, |_| timed(load).1);
        let (engine, mut rng) = (load().engine, fastrand::Rng::with_seed(1));
        let mut state = engine.start(&cancel).unwrap();
        let judging = median(61, |_| {
            let (next, time) = timed(|| engine.play(&state, *rng.choice(&state.legal).unwrap(), &cancel).unwrap());
            state = next;
            time
        });
        println!("{game} {side}x{side}: loads in {loading:.2?}; a move is judged in {judging:.2?}");
    }
}

fn judging() {
    let cancel = Cancel::default();
    for game in library().games() {
        let (engine, mut rng, mut times) =
            (load_with(&text(&game), None, &[]).engine, fastrand::Rng::with_seed(1), vec![]);
        for _ in 0..5 {
            let mut state = engine.start(&cancel).unwrap();
            while let Some(&chosen) = rng.choice(&state.legal) {
                // The middle of three, so that a pause of the machine is not taken for a slow move.
                times.push(median(3, |_| timed(|| engine.play(&state, chosen, &cancel).unwrap()).1));
                state = engine.play(&state, chosen, &cancel).unwrap();
            }
        }
        times.sort();
        let (middle, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("judging {} moves of {game}: median {middle:.2?}, slowest {slowest:.2?}", times.len());
    }
}

fn clock() {
    let cancel = Cancel::default();
    for game in library().games() {
        let (engine, mut rng) = (load_with(&text(&game), None, &[]).engine, fastrand::Rng::with_seed(1));
        engine.warm_up_cpu(&cancel).unwrap();
        let (mut state, mut slowest) = (engine.start(&cancel).unwrap(), Duration::ZERO);
        for _ in 0..3 {
            slowest = slowest.max(timed(|| engine.best_move(&state, limits(1000), &cancel).unwrap()).1);
            state = engine.play(&state, *rng.choice(&state.legal).unwrap(), &cancel).unwrap();
        }
        println!("minimax.pl's slowest move at 1000 ms, {game}: {slowest:.2?}");
    }
}

fn solve() {
    let cancel = Cancel::default();
    for (rows, length) in [(3, 3), (4, 4)] {
        let cpu = load_with(&text("mnk"), None, &[("rows", rows), ("in_a_row", length)]);
        let (values, effort) =
            cpu.move_values(&cpu.engine.start(&cancel).unwrap(), None, limits(60_000), &cancel).unwrap();
        assert!(values.iter().all(|(_, value)| value.is_proved()));
        println!("every opening of mnk 4x{rows} with {length}: {:.2?}", effort.time);
    }
    // As web/test/bench.js has them.
    limit_cores(1);
    for (game, moves) in [("gomoku", "h8 i9 j8"), ("four-in-a-row", "d1")] {
        let cpu = load_with(&text(game), None, &[]);
        let (_, effort) =
            cpu.best_move(&cpu.engine.parse_position(moves, &cancel).unwrap(), None, limits(1000), &cancel).unwrap();
        println!("{game} after {moves}: {:.0} positions a second", effort.positions as f64 / effort.time.as_secs_f64());
    }
}

/// The shipped games, or else the files that `RULE_FILES` lists, with `:` between them.
fn random() {
    let (cancel, mut rng) = (Cancel::default(), fastrand::Rng::with_seed(1));
    let named = std::env::var_os("RULE_FILES");
    let games: Vec<(String, String)> = match &named {
        None => library().games().into_iter().map(|game| (game.clone(), text(&game))).collect(),
        Some(paths) => std::env::split_paths(paths)
            .map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap()))
            .collect(),
    };
    let rate = |seconds, play: &mut dyn FnMut()| {
        let (started, mut count) = (Instant::now(), 0);
        while started.elapsed() < Duration::from_secs(seconds) {
            play();
            count += 1;
        }
        f64::from(count) / started.elapsed().as_secs_f64()
    };
    for (name, rules) in games {
        let (cpu, loading) = timed(|| load_with(&rules, None, &[]));
        let mut position = cpu.engine.compiled_at(&cpu.start(&cancel).unwrap()).unwrap();
        let start = position.snapshot();
        let compiled = rate(3, &mut || {
            position.rollout(&mut rng, None, |_| true);
            position.restore(&start);
        });
        let scryer = rate(1, &mut || {
            Playout::after(&cpu.engine, &[], Random(rng.fork()), &cancel).unwrap().up_to(1000).unwrap();
        });
        println!(
            "{name}: ready in {loading:.2?}; {compiled:.0} random games a second, {:.0} times Scryer's {scryer:.1}",
            compiled / scryer
        );
    }
}

fn clauses() {
    for count in [500, 1000, 2000, 5000] {
        let clause = |n| {
            format!("helper{}(Board, {n}, Cell) :- nth1(Cell, Board, cross), Cell > {}.\n", n % (count / 10), n % 9)
        };
        let game = text(CLASSIC) + &(0..count).map(clause).collect::<String>();
        let toolkit = Arc::new(Toolkit::load(&library()).unwrap());
        let checked = || toolkit.check_game(Source::new("game.pl", None, game.clone()));
        let linting = median(3, |_| timed(checked).1);
        let loading = median(3, |_| timed(|| load_with(&game, None, &[])).1);
        let files = || {
            RuleSet::new(toolkit.clone(), Source::new("game.pl", None, game.clone()), library().source(MINIMAX).ok())
        };
        let checking =
            timed(|| check::check(files(), None, &Options::new(), check::GAMES, 1, &Cancel::default()).unwrap()).1;
        println!("{count} clauses: lint {linting:.2?}, load {loading:.2?}, check {checking:.2?}");
    }
}

fn shelf() {
    for count in [20, 200] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("games")).unwrap();
        let save = |number: usize, note: &str| {
            let path = folder.path().join(format!("games/own-{number}.pl"));
            std::fs::write(path, format!("% {number} {note}\n{}", text(CLASSIC))).unwrap();
        };
        (0..count).for_each(|number| save(number, ""));
        let (library, trials) = (Library::at(folder.path().into(), BUILT_IN), shelf::Trials::default());
        let reading = median(3, |_| timed(|| shelf::list(&library)).1);
        let (entries, trying) = timed(|| trials.list(&library, &Cancel::default()));
        assert!(entries.len() > count && entries.iter().all(|entry| entry.problem.is_none()));
        save(0, "edited");
        let again = timed(|| trials.list(&library, &Cancel::default())).1;
        println!("{count} own games: listed in {reading:.2?}, tried in {trying:.2?}, after one save {again:.2?}");
    }
}

fn memory() {
    let resident = |process: String| {
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse::<f64>().ok())
    };
    let (mut table, settle) = table(library(), CLASSIC, Seats::WATCH);
    for game in 1..=1000 {
        settle(&mut table);
        assert_eq!(table.ply().unwrap().state.outcome, Outcome::Draw);
        let worker = table.cpu().unwrap().engine.worker_id().unwrap();
        if let (100 | 1000, Some(own), Some(worker)) = (game, resident("self".into()), resident(worker.to_string())) {
            println!("memory after {game} games, with the worker: {:.1} MiB", (own + worker) / 1024.0);
        }
        table.rematch(false);
    }
}

fn growth() {
    let cancel = Cancel::default();
    for count in [500, 5000] {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut fact = |_| {
            let mut cells: Vec<&str> = (0..36).map(|place| if place < 4 { "P" } else { "_" }).collect();
            rng.shuffle(&mut cells);
            format!("win([{}], P).\n", cells.join(","))
        };
        let game = "size(6, 6).\n".to_owned() + &(0..count).map(&mut fact).collect::<String>();
        println!("loading {count} facts of win/2: {:.2?}", median(3, |_| timed(|| load_with(&game, None, &[])).1));
    }
    let wander = "size(6, 6). win(B, P) :- in_a_row(B, 7, P).
        move(B, _, put(C, M), N) :- between(1, 36, C), nth1(C, B, Old, Rest), after(Old, M), nth1(C, N, M, Rest).
        after(empty, cross). after(cross, nought). after(nought, empty).";
    let (engine, mut rng) = (load_with(wander, None, &[]).engine, fastrand::Rng::with_seed(1));
    let game = Playout::after(&engine, &[], Random(rng.fork()), &cancel).unwrap().up_to(3750).unwrap();
    for count in [375, 3750] {
        println!("replaying {count} moves: {:.2?}", timed(|| engine.replay(&game.moves[..count], &cancel).unwrap()).1);
    }
}
