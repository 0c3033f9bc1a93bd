//! `play`: the game in a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::args::PlayArgs;
use super::board_text;
use super::terminal::patiently;
use super::terminal::say;
use super::terminal::{complain, input_lines, pass_on_output, report_error, report_findings};
use crate::engine::{Commentary, Error};
use crate::game::swap2::{Choice, Step};
use crate::game::{Cancel, Cell, Game, Move, NotationError, Side};
use crate::platform::Instant;
use crate::players::requests::{Hint, Request};
use crate::rules::BuiltIn;
use crate::storage::{Record, Seat, Seats};
use crate::table::{Event, Table};

use anyhow::{Result, bail};

const HELP: &str = "Type a move such as b2, or: undo, redo, hint, moves, help, quit.";

pub fn run(options: &PlayArgs, built_in: BuiltIn) -> Result<bool> {
    let (wake, woken) = channel();
    let game = options.game.id();
    let record = Record::new(game.name(), options.game.options()?, Seats { x: options.x, o: options.o });
    let library = options.game.rules.library(built_in)?;
    let waker = Arc::new(move || _ = wake.send(()));
    let table = Table::new(library, game, record, options.cpu.strength(), options.cpu.seed(), Duration::ZERO, waker);
    let mut terminal = Terminal { table, woken, shown: None, reported: vec![] };

    terminal.table.set_paused(true);
    terminal.wait()?;
    let Some(cpu) = terminal.table.cpu().cloned() else { return Ok(false) };
    options.game.require_options_used(cpu.rules())?;
    options.cpu.warn_of_fallback(&cpu);
    super::options::warn_of_weights(&cpu);
    let about = &cpu.rules().about;
    if let Some(rules) = about.rules.get("en") {
        say(format_args!("{}: {rules}", about.title.get("en").unwrap_or(&terminal.table.record().game)))?;
    }
    let sides = Side::BOTH.map(|side| board_text::side(about, side));
    if sides != Side::BOTH.map(|side| side.to_string()) {
        say(sides.join(" against "))?;
    }
    if options.x == Seat::Human || options.o == Seat::Human {
        writeln!(io::stdout(), "{HELP}")?;
    }
    terminal.table.set_paused(false);
    terminal.play()
}

struct Terminal {
    table: Table,
    woken: Receiver<()>,
    /// The moves and the board last drawn.
    shown: Option<(usize, crate::game::Board)>,
    reported: Vec<Error>,
}

impl Terminal {
    fn play(&mut self) -> Result<bool> {
        let mut lines = input_lines();
        loop {
            self.wait()?;
            self.show()?;
            let Some(state) = self.table.ply().map(|ply| ply.state.clone()) else { return Ok(false) };
            if state.outcome.is_over() {
                writeln!(io::stdout(), "{}", board_text::status(&state))?;
                return Ok(true);
            }
            let is_stuck = self.table.fault.is_some() || !self.table.awaits_human();
            if is_stuck && !io::stdin().is_terminal() {
                return Ok(false);
            }
            if is_stuck {
                complain("The game is kept. Fix the file and press Enter, or type quit.");
            }
            match self.table.swap2_step() {
                Some(Step::Place { .. }) => say("Swap2: place a mark; your opponent will take a side.")?,
                Some(Step::Choose { by_opener: false }) => {
                    say("Swap2: type x or o to take that side, or more to place two more.")?
                }
                Some(Step::Choose { by_opener: true }) => say("Swap2: type x or o to take that side.")?,
                None => {}
            }
            let roll = self.table.last_outcome().filter(|&(cursor, _)| cursor == self.table.cursor());
            write!(
                io::stdout(),
                "{}{}{}",
                board_text::status(&state),
                roll.map(|(_, outcome)| format!(", after {outcome}")).unwrap_or_default(),
                if io::stdin().is_terminal() { ": " } else { "\n" }
            )?;
            io::stdout().flush()?;
            let Some(line) = lines.next() else { bail!("the input ended before the game did") };
            let Ok(line) = line.inspect_err(|error| complain(error)) else { continue };
            // An edit takes effect at the next line typed.
            self.table.reload();
            self.wait()?;
            if !self.obey(&line)? {
                return Ok(true);
            }
        }
    }

    /// False to quit.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let (Some(cpu), Some(ply)) = (self.table.cpu().cloned(), self.table.ply()) else { return Ok(true) };
        let (state, layout) = (&ply.state, &cpu.rules().layout);
        let typed = line.trim_start_matches('\u{feff}');
        let written = |played: &Move| layout.style.write(state, *played);
        match typed.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(false),
            "help" | "?" => writeln!(io::stdout(), "{HELP}")?,
            "moves" => writeln!(io::stdout(), "{}", Vec::from_iter(state.legal.iter().map(written)).join(" "))?,
            "undo" if self.table.can_undo() => self.table.undo(),
            "redo" if self.table.can_redo() => self.table.redo(),
            command @ ("undo" | "redo") => complain(format_args!("There is nothing to {command}.")),
            "x" if self.table.choices().contains(&Choice::X) => self.table.choose(Choice::X),
            "o" if self.table.choices().contains(&Choice::O) => self.table.choose(Choice::O),
            "more" if self.table.choices().contains(&Choice::More) => self.table.choose(Choice::More),
            "hint" if !state.outcome.is_over() => {
                match Hint(state.clone(), self.table.strength()).answer(&cpu, &Cancel::default()) {
                    Ok(hint) => writeln!(io::stdout(), "Hint: {}", written(&hint))?,
                    Err(error) => report_error(&error),
                }
            }
            text => {
                let is_in_column = |cell: Cell| {
                    layout.gravity
                        && (text.parse() == Ok(layout.style.notation.column(cell.column))
                            || text.parse() == Ok(cell.column + 1))
                };
                let in_column = |legal: &&Move| legal.target().is_some_and(is_in_column);
                let read = || match layout.style.read(state, typed.trim_end_matches(['+', '#', '!', '?']))?[..] {
                    [only] => Ok(only),
                    _ => Err(NotationError::new(typed, "one move")),
                };
                let typed = state.legal.iter().find(in_column).map_or_else(read, |&dropped| Ok(dropped));
                if state.board.size().cells().any(is_in_column) && typed.is_err() {
                    complain(format_args!("error: column {text} is full"));
                    return Ok(true);
                }
                match typed.map_err(Error::from).and_then(|typed| {
                    state.require_legal(typed).map_err(|illegal| cpu.engine.explain(state, illegal, &Cancel::default()))
                }) {
                    Ok(typed) => self.table.play(typed),
                    Err(error) => {
                        report_error(&error);
                        if let Error::Illegal(illegal) = error
                            && illegal.rules_say.is_none()
                        {
                            let reason =
                                cpu.engine.why_refused(state, illegal.chosen, &Cancel::default()).ok().flatten();
                            reason.iter().flat_map(super::why::lines).for_each(complain);
                        }
                    }
                }
            }
        }
        Ok(true)
    }

    /// Lets the table work until it needs a person, telling what happens on the way.
    fn wait(&mut self) -> Result<()> {
        loop {
            self.table.tick(Instant::now());
            for event in self.table.take_events() {
                match event {
                    Event::Moved { player, .. } => {
                        let before =
                            self.table.cursor().checked_sub(1).and_then(|cursor| self.table.plies().get(cursor));
                        let verb = if before.is_some_and(|ply| ply.state.is_chance()) { "gets" } else { "plays" };
                        writeln!(
                            io::stdout(),
                            "{player} {verb} {}",
                            self.table.written(self.table.cursor().saturating_sub(1))
                        )?;
                        self.show()?;
                    }
                    Event::SidesChosen => {
                        let person = self.table.record().seats.lone_human();
                        person.into_iter().try_for_each(|side| say(format_args!("You play {side}.")))?;
                    }
                    Event::Reloaded(before) => {
                        self.table.rules().into_iter().for_each(|rules| report_findings(&rules.warnings));
                        if before.is_some() {
                            complain("The rules were reloaded.");
                        }
                        if let Some((number, why)) = self.table.misfit() {
                            complain(format_args!(
                                "Move {number} no longer fits: {why}. The moves were: {}",
                                self.table.as_text()
                            ));
                        }
                    }
                    _ => {}
                }
            }
            if !self.table.is_busy() {
                break;
            }
            patiently(if self.table.is_loading() { "Loading the rules" } else { "Thinking" }, || self.woken.recv())?;
        }
        self.table.cpu().into_iter().for_each(|cpu| pass_on_output(&cpu.engine));
        let problems: Vec<Error> = [&self.table.game_problem, &self.table.cpu_problem, &self.table.fault]
            .into_iter()
            .flatten()
            .cloned()
            .collect();
        problems.iter().filter(|problem| !self.reported.contains(problem)).for_each(report_error);
        self.reported = problems;
        if self.table.is_cpu_held() && self.table.fault.is_none() {
            self.table.continue_from_here();
            return self.wait();
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        let (Some(ply), Some(rules)) = (self.table.ply(), self.table.rules()) else { return Ok(()) };
        let showing = Some((self.table.cursor(), ply.state.board.clone()));
        if self.shown != showing {
            let marked: Vec<_> =
                ply.winning_lines.concat().into_iter().chain(ply.state.previous.and_then(Move::target)).collect();
            writeln!(anstream::stdout(), "\n{}\n", board_text::draw(&ply.state.board, &rules.layout, &marked))?;
            let Commentary { scores, prompt, remark, hands, .. } = &ply.commentary;
            let score =
                |side: Side| Some(format!("{} {}", board_text::side(&rules.about, side), scores[side].as_ref()?));
            let scores = Side::BOTH.into_iter().filter_map(score).reduce(|x, o| format!("{x}, {o}"));
            let named: Vec<Move> = ply.state.legal.iter().copied().filter(|legal| legal.target().is_none()).collect();
            let named = (!named.is_empty() && !ply.state.is_chance())
                .then(|| format!("By name: {}", Move::format_list(&named)));
            let words = [remark, prompt].into_iter().flatten().map(|key| rules.about.say(key, "en").to_owned());
            let held = Side::BOTH.into_iter().flat_map(|side| hands[side].iter().map(move |held| (side, held)));
            let held = held
                .filter(|(_, (_, count))| *count > 0)
                .map(|(side, (piece, count))| format!("{side} has in hand: {piece} ({count})"));
            scores.into_iter().chain(held).chain(words).chain(named).try_for_each(say)?;
            self.shown = showing;
        }
        Ok(())
    }
}
