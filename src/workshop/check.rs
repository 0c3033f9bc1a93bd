//! Holding a game to the contract by playing it. The workshop, `check` and the tests share this.

use std::sync::Arc;
use std::time::Duration;

use super::cost::Cost;
use super::grading::{self, Tried};
use super::oversights::{third_player, undrawable_pieces};
use crate::engine::{Declined, Engine, Error, Result, Rules};
use crate::game::{Cancel, Game, Level, Limits, Mark, Move, Options, Outcome};
use crate::platform::{Instant, Task};
use crate::players::{Cpu, Minimax, Playout, Random, Turn};
use crate::rules::lint::reads_stored_facts;
use crate::rules::{Hook, Library, RuleFile, RuleSet, Toolkit};
use crate::search::Method;
use crate::syntax::{Finding, Node, Severity, Source};

use fastrand::Rng;

/// How many random games are played, as far as the time goes.
pub const GAMES: usize = 60;
/// In fewer games than this, it may be chance that nobody wins. They get five times the usual time.
const TELLING_GAMES: usize = 20;
const LONGEST_GAME: usize = 1500;
/// How an edited `minimax.pl` is tried.
const CPU_GAMES: usize = 8;
const CPU_TIME: Duration = Duration::from_millis(300);
/// How far `minimax.pl` plays against itself.
const CPU_PLIES: usize = 4;
/// Large boards get fewer games, but always one.
const PLAYING_TIME: Duration = Duration::from_secs(2);
/// For each game that is asked for, the compiled rules are timed so long.
const TIMING: Duration = Duration::from_millis(8);
/// A game of random moves that lasts this many plies a cell counts as endless.
const PLIES_PER_CELL: usize = 60;

/// The texts of an editor. Unsaved text is only read; saved text gets all that `check` does.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct CheckDrafts {
    pub library: Library,
    pub game: Source,
    pub cpu: Source,
    pub options: Options,
    pub is_saved: bool,
}

impl Task for CheckDrafts {
    type Reply = Checkup;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Checkup> {
        let files = RuleSet::new(Arc::new(Toolkit::load(&self.library)?), self.game, Some(self.cpu));
        if self.is_saved {
            check(files, None, &self.options, GAMES, 1, cancel)
        } else {
            Ok(Checkup { findings: files.findings(), ..Checkup::default() })
        }
    }
}

#[derive(Debug, Clone, Default)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Checkup {
    pub findings: Vec<Finding>,
    pub examples: Vec<Tried>,
    /// The search that plays, if the game loads.
    pub method: Option<Method>,
    /// Whether it asks the game's own `evaluate/3`, if there is one.
    pub uses_evaluation: Option<bool>,
    /// Where a compiled search plays.
    pub cost: Option<Cost>,
}

/// Everything found by reading the files, by playing the game's examples and those of another file, and by seeded random `games`.
pub fn check(
    files: RuleSet,
    more: Option<&RuleFile>,
    options: &Options,
    games: usize,
    seed: u64,
    cancel: &Cancel,
) -> Result<Checkup> {
    let (mut findings, mut examples) = (files.findings(), vec![]);
    let mut add = |found: Result<Vec<Finding>>| match found {
        Ok(found) | Err(Error::Rules(found)) => {
            let new: Vec<Finding> = found.into_iter().filter(|finding| !findings.contains(finding)).collect();
            findings.extend(new);
            Ok(())
        }
        Err(other) => Err(other),
    };
    let loaded =
        Engine::load(files.with_sound_cpu(), options, cancel).map(|engine| Cpu::new(engine).with_trained_weights());
    for file in [&*files.game.file].into_iter().chain(more) {
        let (tried, failures) = grading::try_all(file, loaded.as_ref().ok().map(|cpu| &cpu.engine), cancel)?;
        examples.extend(tried);
        add(Ok(failures))?;
    }
    let (mut method, mut uses_evaluation, mut cost) = (None, None, None);
    match loaded {
        Ok(cpu) => {
            add(Ok(cpu.rules().warnings.clone()))?;
            let engine = &cpu.engine;
            let steps: [&dyn Fn() -> Result<Vec<Finding>>; _] = [
                &|| Ok(Vec::from_iter(undrawable_pieces(cpu.rules()))),
                &|| third_player(engine, cancel),
                &|| won_at_start(engine, cancel),
                &|| engine.slow_on_packed_boards(cancel).map(Vec::from_iter),
                &|| random_games(&cpu, games, seed, cancel),
                &|| Ok(notes(&cpu)),
                &|| Ok(Vec::from_iter(ignored_weights(&cpu))),
                &|| try_cpu(engine, seed, cancel),
            ];
            steps.iter().take_while(|_| !engine.has_given_up()).try_for_each(|step| add(step()))?;
            if !engine.has_given_up() {
                (method, uses_evaluation) = (Some(cpu.method()), cpu.uses_evaluation());
                cost = (cpu.method() != Method::Minimax).then(|| Cost::of(engine, TIMING * games as u32)).flatten();
                add(Ok(Vec::from_iter((uses_evaluation == Some(false)).then(|| unused_evaluation(&cpu)))))?;
            }
        }
        Err(error) => add(Err(error))?,
    }
    Ok(Checkup { findings, examples, method, uses_evaluation, cost })
}

fn about_win(rules: &Rules, severity: Severity, message: String) -> Finding {
    rules.game_file().finding_about(severity, &Hook::Win.predicate(), message)
}

fn unused_evaluation(cpu: &Cpu) -> Finding {
    let why = if cpu.method() == Method::Patterns || cpu.schooling.origin.is_some() {
        "has an evaluation of its own"
    } else {
        "cannot run it"
    };
    let message = format!("`{}` is not used: {} plays this game, and {why}", Hook::Evaluate, cpu.method());
    let finding = cpu.rules().game_file().finding_about(Severity::Note, &Hook::Evaluate.predicate(), message);
    finding.with_help("minimax.pl uses it: choose that search in the settings, or with `--search prolog`")
}

fn ignored_weights(cpu: &Cpu) -> Option<Finding> {
    Some(Finding::new(Severity::Note, &cpu.rules().game_file().source, None, cpu.schooling.ignored.as_ref()?))
}

fn notes(cpu: &Cpu) -> Vec<Finding> {
    let rules = cpu.rules();
    if let Some(difference) = rules.difference() {
        return vec![difference.clone()];
    }
    // A game of other pieces, results or connections is not expected to have patterns.
    let features = rules.features();
    let is_about_patterns =
        features.first_of([Hook::Start, Hook::GameMove, Hook::Result, Hook::Stuck, Hook::Grid]).is_none()
            && !rules.layout.style.has_own_pieces();
    let uncompiled = cpu.why_weak().map(|why| Finding {
        message: format!("minimax.pl plays this game, not the compiled search: {}", why.message),
        ..why.clone()
    });
    let note = match rules.patterns() {
        Err(Declined { why, goal, .. }) if is_about_patterns => {
            let note = about_win(rules, Severity::Note, format!("the winning patterns cannot be listed: {why}"));
            let note = match goal {
                Some(goal) => rules.game_file().finding(Severity::Note, &goal.span, note.message),
                None => note,
            };
            note.with_help(match goal.as_ref().and_then(Node::compound) {
                Some(("==" | "\\==" | "\\=", _)) => {
                    "for diagrams and a stronger CPU, write = for ==, and dif/2 for \\== and \\="
                }
                Some(("!", _)) => "for diagrams and a stronger CPU, remove the cut",
                _ if rules.features().has(Hook::Evaluate) => "the game plays without diagrams",
                _ => "the game plays without diagrams; an `evaluate/3` would tell the CPU what to aim for",
            })
        }
        _ => return Vec::from_iter(uncompiled),
    };
    [note].into_iter().chain(uncompiled).collect()
}

fn won_at_start(engine: &Engine, cancel: &Cancel) -> Result<Vec<Finding>> {
    let start = engine.start(cancel)?;
    let mut findings: Vec<Finding> = engine
        .winners_of_empty_board(cancel)?
        .into_iter()
        .map(|player| {
            about_win(engine.rules(), Severity::Error, format!("{player} has won before any move"))
                .with_help("a clause of `win/2` matches the empty board: tie its cells to the player")
        })
        .collect();
    if start.outcome.is_over() {
        let predicate = engine
            .rules()
            .features()
            .first_of([Hook::Draw, Hook::Result, Hook::Start])
            .unwrap_or(engine.rules().features().mover())
            .predicate();
        let finding = engine.rules().game_file().finding_about(
            Severity::Error,
            &predicate,
            format!("the game is {} before any move", if start.outcome == Outcome::Draw { "drawn" } else { "won" }),
        );
        findings.push(finding.with_help(format!(
            "the first player needs a legal move at the start, and no rule may end the game there; \
             the app calls `{predicate}`, so if yours is a helper, rename it"
        )));
    }
    Ok(findings)
}

fn try_cpu(engine: &Engine, seed: u64, cancel: &Cancel) -> Result<Vec<Finding>> {
    if engine.rules().cpu_file().is_none() {
        return Ok(vec![]);
    }
    Minimax::try_out(engine, CPU_PLIES, cancel)?;
    cpu_mistakes(engine, seed, cancel)
}

/// The first position of some random games, each taken from its end, in which an edited CPU is provably wrong.
fn cpu_mistakes(engine: &Engine, seed: u64, cancel: &Cancel) -> Result<Vec<Finding>> {
    let Some(file) = engine.rules().cpu_file().filter(|_| engine.has_edited_cpu()) else { return Ok(vec![]) };
    let (mut rng, started) = (Rng::with_seed(seed), Instant::now());
    let limits = Limits::new(Level::Max, CPU_TIME, seed);
    for round in 0..CPU_GAMES {
        let (mut game, mut states) = (Playout::after(engine, &[], Random(rng.fork()), cancel)?, vec![]);
        while states.len() < LONGEST_GAME
            && let Some(turn) = game.step()?
        {
            states.push(turn.before);
        }
        for state in states.iter().rev().take(9).take_while(|_| round == 0 || started.elapsed() < PLAYING_TIME) {
            if let Some((hook, mistake)) = engine.cpu_mistake(state, limits, cancel)? {
                let severity = if hook == Hook::MoveValues { Severity::Error } else { Severity::Warning };
                let finding = file.finding_about(severity, &hook.predicate(), format!("`{hook}` {mistake}"));
                return Ok(vec![finding.with_help("the shipped minimax.pl proves that; compare your edit with it")]);
            }
        }
        if started.elapsed() > PLAYING_TIME {
            break;
        }
    }
    Ok(vec![])
}

fn never_won(rules: &Rules) -> Finding {
    let file = rules.game_file();
    let hook = rules.features().first_of([Hook::Win, Hook::Result, Hook::Stuck]).unwrap_or(Hook::Win);
    reads_stored_facts(file, file.clauses(Hook::Win)).unwrap_or_else(|| {
        file.finding_about(Severity::Warning, &hook.predicate(), "nobody won any random game").with_help(format!(
            "see whether `{hook}` can ever name a winner, and whether a player with no move should pass"
        ))
    })
}

fn random_games(cpu: &Cpu, games: usize, seed: u64, cancel: &Cancel) -> Result<Vec<Finding>> {
    let engine = &cpu.engine;
    let rules = engine.rules();
    let about_move = |severity, message: String| {
        let name = rules.features().mover().predicate();
        rules.game_file().finding_about(severity, &name, format!("`{name}` {message}"))
    };
    let longest = (PLIES_PER_CELL * rules.layout.size.area()).min(LONGEST_GAME);
    let started = Instant::now();
    let has_patterns = rules.patterns().as_ref().is_ok_and(|patterns| !patterns.is_empty());
    let (mut any_won, mut ended, mut endless) = (false, 0, 0);
    for game in 0..games {
        let is_in_doubt = !any_won && !has_patterns && game < TELLING_GAMES && endless == 0;
        if game > 0 && started.elapsed() > PLAYING_TIME * if is_in_doubt { 5 } else { 1 } {
            break;
        }
        let mut game = Playout::after(cpu, &[], Random(Rng::with_seed(seed.wrapping_add(game as u64))), cancel)?;
        while game.moves.len() < longest
            && let Some(Turn { before: state, played, .. }) = game.step()?
        {
            let next = &game.state;
            engine.commentary(next, cancel)?;
            let closed =
                next.board.size().cells().map(Move::At).filter(|tried| !next.legal.contains(tried)).collect::<Vec<_>>();
            let closed = closed.iter().cycle().nth(game.moves.len());
            if let Some(Err(fault @ Error::Rules(_))) = closed.map(|&closed| engine.play(next, closed, cancel)) {
                return Err(fault);
            }
            let found = played.target().map_or(Mark::Empty, |cell| next.board.get(cell));
            let is_as_named = match played {
                Move::Put(_, mark) => found == mark,
                Move::Named(_) | Move::Steps(_) => true,
                _ if state.is_chance() => true,
                _ if next.memory != state.memory && rules.features().has(Hook::GameMove) => true,
                _ => found != Mark::Empty || next.board != state.board,
            };
            if !is_as_named {
                let message = if next.board == state.board {
                    format!("lists {played} on the board {}, but that move changes nothing", state.board)
                } else {
                    format!("lists {played} on the board {}, but gives the board {}", state.board, next.board)
                };
                return Ok(vec![about_move(Severity::Warning, message).with_help("build the next board with place/4")]);
            }
        }
        let state = game.state;
        *if state.outcome.is_over() { &mut ended } else { &mut endless } += 1;
        any_won |= matches!(state.outcome, Outcome::Won(_));
    }
    Ok(if endless > ended {
        let finding = about_move(
            Severity::Error,
            format!("never ends the game: random play was still going after {longest} plies"),
        );
        vec![finding.with_help("add a `draw/1`, or let the moves run out")]
    } else if !any_won && !has_patterns && ended >= TELLING_GAMES {
        vec![never_won(rules)]
    } else {
        vec![]
    })
}
