//! Rule files drawn from `fixtures/rule-grammar.txt`, each held against Scryer: whole games, counts,
//! random games and proofs. `GENERATED=0..2000 cargo test generated::` tries other seeds.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use crate::support::*;

/// Most of these have shown a fault of the compiler.
const USUAL_SEEDS: [u64; 12] = [0, 7, 9, 11, 12, 13, 25, 38, 54, 134, 675, 1188];
const COMPILED: Option<SearchKind> = Some(SearchKind::Compiled);
/// How many positions at the end of a game Scryer solves.
const SOLVED_POSITIONS: usize = 50;
const RANDOM_GAMES: usize = 400;
/// In standard deviations. Chance goes further once in 500 million times.
const TOLERANCE: f64 = 6.0;

struct Grammar(HashMap<String, Vec<String>>);

impl Grammar {
    fn read() -> Self {
        let text = fixture("rule-grammar.txt").replace("\n  | ", "\r");
        let list = |block: &str| {
            let (name, choices) = block.split_once(":\n").unwrap();
            let weighed = choices.lines().map(str::trim).flat_map(|choice| {
                let (weight, rest) = choice.split_once("* ").unwrap_or_default();
                weight.parse().map_or(vec![choice], |weight| vec![rest; weight])
            });
            (name.to_owned(), weighed.map(|choice| choice.replace('\r', "\n")).collect())
        };
        Self(text.split("\n\n").skip(1).map(list).collect())
    }

    fn expand(&self, name: &str, rng: &mut Rng) -> String {
        if let Some((low, high)) = name.split_once('-') {
            return rng.u8(low.parse::<u8>().unwrap()..=high.parse().unwrap()).to_string();
        }
        let choice = rng.choice(&self.0[name]).unwrap().replace('#', &rng.u32(..1_000_000).to_string());
        let mut parts = choice.split(['{', '}']);
        let mut text = parts.next().unwrap().to_owned();
        while let Some(inner) = parts.next() {
            text += &self.expand(inner, rng);
            text += parts.next().unwrap();
        }
        text
    }
}

/// What Scryer's rules make of a position.
#[derive(Clone)]
struct Solved {
    /// With the best play of both.
    outcome: Outcome,
    plies: u32,
    /// Of a game of random moves, by its winner and its length.
    chances: BTreeMap<(Option<usize>, usize), f64>,
}

fn winner(outcome: Outcome) -> Option<usize> {
    if let Outcome::Won(side) = outcome { Some(side.index()) } else { None }
}

/// Asks only Scryer.
struct Solver<'a> {
    engine: &'a Engine,
    known: HashMap<String, Solved>,
}

impl Solver<'_> {
    fn value(&mut self, state: &State, played: Move) -> Result<Option<(Value, Solved)>> {
        Ok(self.solve(&self.engine.play(state, played, &go())?)?.map(|after| match after.outcome {
            Outcome::Won(side) if side == state.turn => (Value::Win(after.plies + 1), after),
            Outcome::Won(_) => (Value::Loss(after.plies + 1), after),
            _ => (Value::Draw, after),
        }))
    }

    /// `None` once it has solved as many positions as it may.
    fn solve(&mut self, state: &State) -> Result<Option<Solved>> {
        let key = format!("{} {} {} {}", state.board, state.turn, state.mover, state.memory);
        if self.known.contains_key(&key) || self.known.len() >= SOLVED_POSITIONS {
            return Ok(self.known.get(&key).cloned());
        }
        let (mut best, mut chances) = (None::<(Value, Solved)>, BTreeMap::new());
        for &played in &state.legal {
            let Some((value, after)) = self.value(state, played)? else { return Ok(None) };
            for (&(winner, length), chance) in &after.chances {
                *chances.entry((winner, length + 1)).or_default() += chance / state.legal.len() as f64;
            }
            best = best.into_iter().chain([(value, after)]).max_by_key(|(value, _)| value.rank());
        }
        let solved = match best {
            Some((_, after)) => Solved { plies: after.plies + 1, chances, ..after },
            None => Solved { outcome: state.outcome, plies: 0, chances: [((winner(state.outcome), 0), 1.0)].into() },
        };
        self.known.insert(key, solved.clone());
        Ok(Some(solved))
    }
}

/// Holds how often each thing happened against its chance.
fn compare_frequencies<T: Ord + std::fmt::Debug>(seen: Vec<T>, chances: &BTreeMap<T, f64>) -> Result<()> {
    let (total, mut counts) = (seen.len() as f64, BTreeMap::new());
    seen.into_iter().for_each(|thing| *counts.entry(thing).or_insert(0.0) += 1.0);
    for thing in counts.keys().chain(chances.keys()) {
        let (count, chance) = (counts.get(thing).unwrap_or(&0.0), *chances.get(thing).unwrap_or(&0.0));
        let room = if chance == 0.0 { 0.0 } else { 3.0 + TOLERANCE * (total * chance * (1.0 - chance).abs()).sqrt() };
        ensure!(
            (count - total * chance).abs() <= room,
            "{thing:?} came {count} times in {total}, with a chance of {chance}"
        );
    }
    Ok(())
}

/// How many of each comparison were made, so that a run which compares nothing fails.
#[derive(Debug, Default)]
struct Tally {
    compiled: usize,
    declined: usize,
    positions: usize,
    endings: usize,
    proofs: usize,
    forbidden_wins: usize,
}

struct Trial<'a> {
    text: &'a str,
    cpu: Cpu,
    alpha_beta: GeneralSearches,
    rng: Rng,
    tally: &'a mut Tally,
}

impl Trial<'_> {
    /// `None` where the file has a right to be left to Scryer.
    fn compiled_at(&self, state: &State) -> Result<Option<Position>> {
        let position = self.cpu.engine.compiled_at(state);
        let problem = self.cpu.why_not_compiled().or(self.cpu.engine.why_not_compiled());
        let is_excused = |message: &str| self.text.contains("may be declined") && !message.contains("differ");
        ensure!(
            problem.is_none_or(|problem| is_excused(&problem.message)),
            "whole games: {}",
            problem.unwrap().message
        );
        Ok(position)
    }

    fn run(&mut self) -> Result<()> {
        let start = self.cpu.start(&go())?;
        if self.text.contains("has a memory") {
            ensure!(self.cpu.rules().features().has_memory, "proofs: it is not known to have a memory");
            return Ok(());
        } else if self.text.contains("/* wide */") {
            return (0..3).try_for_each(|_| self.threat(&start));
        }
        if self.compiled_at(&start)?.is_none() || start.outcome.is_over() {
            self.tally.declined += 1;
            return Ok(());
        }
        self.tally.compiled += 1;
        let (position, mut rng) = (self.compiled_at(&start)?.context("it compiles")?, self.rng.clone());
        self.alpha_beta = GeneralSearches::trained(weights_by_cell(&position, || rng.i16(-300..300)));
        if let Some(count) = self.cpu.engine.compiled_perft(2, &go())? {
            let expected = self.cpu.engine.perft(2, &go())? as u64;
            ensure!(count == expected, "counts: perft 2 is {count}, not {expected}");
        }
        self.game(&start)?;
        let game = self.game(&start)?;
        self.ending(&game)
    }

    /// Plays a whole game, and at each position has the compiled rules draw random moves.
    fn game(&mut self, start: &State) -> Result<Vec<State>> {
        let mut states = vec![start.clone()];
        while let Some(state) = states.last()
            && let Some(mut position) = self.compiled_at(state)?
            && let Some(&chosen) = self.rng.choice(&state.legal)
        {
            let (here, mut actions, mut drawn) = (position.snapshot(), vec![], vec![]);
            position.actions(&mut actions);
            let chances = actions.iter().map(|&action| (position.name(action), 1.0 / actions.len() as f64)).collect();
            for _ in 0..20 * actions.len() {
                position.rollout(&mut self.rng, None, |played| {
                    drawn.push(played.played);
                    false
                });
                position.restore(&here);
            }
            if self.cpu.engine.require_sound(&position, &go())? {
                compare_frequencies(drawn, &chances).with_context(|| format!("random moves on {}", state.board))?;
            }
            self.tally.positions += 1;
            states.push(self.cpu.play(state, chosen, &go())?);
        }
        Ok(states)
    }

    /// Goes back from the end of a game for as long as Scryer can solve what is left.
    fn ending(&mut self, game: &[State]) -> Result<()> {
        let mut solver = Solver { engine: &self.cpu.engine, known: HashMap::new() };
        for state in game.iter().rev().filter(|state| !state.outcome.is_over()) {
            let (Some(solved), Some(mut position)) = (solver.solve(state)?, self.compiled_at(state)?) else { break };
            let here = position.snapshot();
            let play = |_| {
                let mut length = 0;
                let outcome = position.rollout(&mut self.rng, None, |_| {
                    length += 1;
                    true
                });
                position.restore(&here);
                (winner(outcome), length)
            };
            let games = (0..RANDOM_GAMES).map(play).collect();
            if !self.cpu.engine.require_sound(&position, &go())? {
                break;
            }
            compare_frequencies(games, &solved.chances).with_context(|| format!("random games on {}", state.board))?;
            for (rated, claim) in self.cpu.move_values(state, COMPILED, unhurried(Level::Max, 1), &go())?.0 {
                let (truth, _) = solver.value(state, rated)?.context("it was solved")?;
                ensure!(
                    claim == truth,
                    "proofs: on {}, {rated} {truth}, but the search says that it {claim}",
                    state.board
                );
                self.tally.proofs += 1;
            }
            // Alpha-beta's proofs must hold whatever it judges by.
            let limits = Limits { positions: Some(3000), ..unhurried(Level::Max, 1) };
            for (rated, claim) in self.alpha_beta.run(&mut position, Aim::BestMove, limits, &go()).0 {
                let (truth, _) = solver.value(state, rated)?.context("it was solved")?;
                let is_sound =
                    !claim.is_proved() || (claim.rank().0 == truth.rank().0 && claim.plies() >= truth.plies());
                ensure!(is_sound, "proofs: on {}, {rated} {truth}, but alpha-beta says that it {claim}", state.board);
            }
            self.tally.endings += 1;
        }
        self.compiled_at(&game[0]).map(drop)
    }

    /// On a wide board: three crosses whose fourth cell has noughts around it, and so may be forbidden.
    fn threat(&mut self, start: &State) -> Result<()> {
        let (mut board, column, row) = (start.board.clone(), self.rng.u8(1..4), self.rng.u8(1..3));
        let gap = Cell { column, row };
        (1..4).for_each(|step| board.set(Cell { column: column + step, row: row + step }, Mark::Of(Side::Cross)));
        for (column, row) in [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)] {
            board.set(Cell { column, row }, if self.rng.u8(..8) > 0 { Mark::Of(Side::Nought) } else { Mark::Empty });
        }
        let beyond = Cell { column: column + 4, row: row + 4 };
        board.size().index(beyond).into_iter().for_each(|_| board.set(beyond, Mark::Of(Side::Nought)));
        let (engine, win) = (&self.cpu.engine, Move::At(gap));
        let state = engine.set_up(board, Side::Nought, &go())?;
        let (values, _) = self.cpu.move_values(&state, COMPILED, unhurried(Level::Plies(2), 1), &go())?;
        for &(rated, claim) in values.iter().take(2).chain(values.last()) {
            let after = engine.play(&state, rated, &go())?;
            let is_allowed = after.legal.contains(&win);
            let loses = is_allowed && engine.play(&after, win, &go())?.outcome == Outcome::Won(Side::Cross);
            // The general search, which plays where many cells are forbidden, need not see every loss.
            let is_right = if claim == Value::Loss(2) { loses } else { !loses || self.cpu.patterns().is_none() };
            ensure!(is_right, "proofs: on {}, the search says that {rated} {claim}", state.board);
            self.tally.proofs += usize::from(claim == Value::Loss(2));
            self.tally.forbidden_wins += usize::from(!is_allowed && rated != win);
        }
        self.compiled_at(&state).map(drop)
    }
}

#[test]
fn the_compiled_rules_of_generated_files_agree_with_scryer() {
    let seeds = std::env::var("GENERATED").map_or(USUAL_SEEDS.into(), |range| {
        let (first, end) = range.split_once("..").expect("GENERATED is a range of seeds, such as 0..2000");
        Vec::from_iter(first.parse::<u64>().unwrap()..end.parse().unwrap())
    });
    let (grammar, mut tally, mut failed) = (Grammar::read(), Tally::default(), vec![]);
    for &seed in &seeds {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..));
        let text = grammar.expand("file", &mut rng).replace(". ", ".\n");
        let engine = try_load(&text, shipped(MINIMAX), &[]).map_err(anyhow::Error::from);
        let result = engine.and_then(|engine| {
            let (cpu, alpha_beta) = (Cpu::new(engine), GeneralSearches::default());
            Trial { text: &text, cpu, alpha_beta, rng, tally: &mut tally }.run()
        });
        if let Err(error) = result {
            eprintln!("seed {seed}: {error:#}\n{text}\n");
            failed.push(seed);
        }
    }
    eprintln!("{tally:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    let (Tally { compiled, positions, endings, proofs, .. }, files) = (tally, seeds.len());
    assert!(files < 10 || [2 * compiled, positions / 4, endings, proofs].iter().all(|&count| count >= files));
}
