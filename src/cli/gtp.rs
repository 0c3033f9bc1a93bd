//! `gtp`: the Go Text Protocol, for GoGui, HexGui and their kind.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::board_text;
use super::options::{CpuArgs, GameArgs};
use super::terminal::{input_lines, pass_on_output};
use crate::engine::Error;
use crate::game::{Cancel, Game, Move, OptionValue, Outcome, Side, State, Strength};
use crate::players::Cpu;
use crate::players::outside::gtp::{read_vertex, vertex};
use crate::rules::BuiltIn;
use crate::syntax::printable;

const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
    "gogui-analyze_commands",
    "hexgui-analyze_commands",
];
/// Without a number of stones, a move gets this part of the time that is left.
const MOVES_TO_COME: f32 = 30.0;

pub fn run(game: &GameArgs, options: &CpuArgs, built_in: BuiltIn) -> Result<bool> {
    let game = GameArgs { game: game.game.clone().or(Some("go".into())), ..game.clone() };
    let cpu = game.load(built_in, true, &Cancel::default())?;
    options.warn_of_fallback(&cpu);
    let start = cpu.start(&Cancel::default())?;
    let (strength, seed) = (options.strength(), options.seed());
    let mut table = Table { built_in, game, cpu, strength, seed, clocks: [Duration::MAX; 2], start, turns: vec![] };
    for line in input_lines() {
        let line = line.unwrap_or_else(|_| "too_long".into()).to_lowercase();
        let words = Vec::from_iter(line.split('#').next().unwrap_or_default().split_whitespace());
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.parse::<u64>().is_ok() => (*id, rest),
            all => ("", all),
        };
        let answer = table.obey(words);
        pass_on_output(&table.cpu.engine);
        match answer {
            Ok(answer) => writeln!(io::stdout(), "={id} {}\n", printable(answer))?,
            Err(error) => {
                writeln!(io::stdout(), "?{id} {}\n", printable(format_args!("{error:#}")).replace('\n', "; "))?
            }
        }
        if words == ["quit"] {
            break;
        }
    }
    Ok(true)
}

struct Table {
    built_in: BuiltIn,
    game: GameArgs,
    cpu: Cpu,
    strength: Strength,
    seed: u64,
    /// The most that each side's next move may take.
    clocks: [Duration; 2],
    start: State,
    /// Each move, with the position after it. Without one, the board has stayed as it was.
    turns: Vec<(Side, Option<Move>, State)>,
}

fn side(colour: &str) -> Result<Side> {
    match colour {
        "b" | "black" => Ok(Side::Cross),
        "w" | "white" => Ok(Side::Nought),
        _ => bail!("syntax error: a colour is black or white"),
    }
}

fn number(word: &str) -> Result<OptionValue> {
    word.parse().ok().filter(|value: &OptionValue| value.number().is_some()).context("syntax error: a number is wanted")
}

/// A move's share of so many seconds for so many stones.
fn share(seconds: &str, stones: &str) -> Result<Duration> {
    let [seconds, stones] = [number(seconds)?, number(stones)?].map(|value| value.number().unwrap_or(0.0) as f32);
    Ok(Duration::try_from_secs_f32(0.8 * seconds / if stones > 0.0 { stones } else { MOVES_TO_COME })
        .unwrap_or_default())
}

impl Table {
    fn state(&self) -> &State {
        self.turns.last().map_or(&self.start, |(.., state)| state)
    }

    fn obey(&mut self, words: &[&str]) -> Result<String> {
        let layout = &self.cpu.rules().layout;
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok("tictaclog".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["gogui-analyze_commands" | "hexgui-analyze_commands"] => return Ok("string/Show Board/showboard".into()),
            ["showboard"] => {
                let drawn = board_text::draw(&self.state().board, layout, &[]);
                // An empty line would end the answer.
                return Ok(format!("\n{}", anstream::adapter::strip_str(&drawn.replace("\n\n", "\n"))));
            }
            ["final_score"] => return self.final_score(),
            [command @ ("genmove" | "reg_genmove"), colour] => return self.choose(side(colour)?, command == "genmove"),
            ["quit"] => {}
            ["clear_board"] => self.turns.clear(),
            ["boardsize", side] => self.resize(side, side)?,
            ["boardsize", columns, rows] => self.resize(columns, rows)?,
            ["komi", komi] if layout.options.contains_key("komi") => self.set(&[("komi", number(komi)?)], true)?,
            ["komi", _] => {}
            ["play", colour, "swap-sides" | "resign"] => self.play(side(colour)?, None)?,
            ["play", colour, vertex] => {
                let played = read_vertex(&layout.style.notation, vertex).context("illegal move")?;
                self.play(side(colour)?, Some(played))?;
            }
            ["undo"] => _ = self.turns.pop().context("cannot undo")?,
            // Byo-yomi without stones means that there is no limit.
            ["time_settings", _, extra, "0"] if extra != "0" => self.clocks = [Duration::MAX; 2],
            ["time_settings", main, extra, stones] => self.clocks = [share(main, "0")?.max(share(extra, stones)?); 2],
            ["time_left", colour, seconds, stones] => self.clocks[side(colour)?] = share(seconds, stones)?,
            [command, ..] if COMMANDS.contains(&command) => bail!("syntax error"),
            _ => bail!("unknown command"),
        }
        Ok(String::new())
    }

    fn resize(&mut self, columns: &str, rows: &str) -> Result<()> {
        let (columns, rows, layout) = (number(columns)?, number(rows)?, &self.cpu.rules().layout);
        let wanted = if layout.options.contains_key("side") && columns == rows {
            vec![("side", rows)]
        } else {
            vec![("columns", columns), ("rows", rows)]
        };
        self.set(&wanted, false).context("unacceptable size")
    }

    /// Loads the game with other options, if they differ. Nothing changes if that fails.
    fn set(&mut self, options: &[(&str, OptionValue)], keeps_moves: bool) -> Result<()> {
        let mut game = self.game.clone();
        if options.iter().any(|(name, value)| self.cpu.rules().layout.options.get(*name) != Some(value)) {
            game.size.take_if(|_| !keeps_moves);
            game.option.retain(|(own, _)| options.iter().all(|(name, _)| name != own));
            game.option.extend(options.iter().map(|(name, value)| ((*name).into(), vec![value.clone()])));
            self.cpu = game.load(self.built_in, true, &Cancel::default())?;
            (self.start, self.game) = (self.cpu.start(&Cancel::default())?, game);
        }
        let turns = std::mem::take(&mut self.turns).into_iter().filter(|_| keeps_moves);
        turns.into_iter().try_for_each(|(side, played, _)| self.play(side, played))
    }

    /// The position with `side` to move. The protocol lets either side move at any time, and after two passes.
    fn before(&self, side: Side) -> Result<State> {
        let (state, cancel) = (self.state(), Cancel::default());
        let has_passed = state.previous.is_some_and(|last| last.is_named("pass"));
        Ok(match state.legal[..] {
            [] if has_passed => self.cpu.engine.set_up(state.board.clone(), side, &cancel)?,
            [] => state.clone(),
            _ if state.turn == side => state.clone(),
            [only] if only.is_named("pass") => self.cpu.apply(state, only, &cancel)?,
            _ => self
                .cpu
                .engine
                .judge_afresh(State::unjudged(state.board.clone(), side, state.memory.clone()), &cancel)?,
        })
    }

    fn play(&mut self, side: Side, played: Option<Move>) -> Result<()> {
        let next = match played.filter(|played| !(played.is_named("pass") && self.state().outcome.is_over())) {
            None => self.state().clone(),
            Some(played) => match self.cpu.play(&self.before(side)?, played, &Cancel::default()) {
                Err(Error::Illegal(illegal)) => bail!("illegal move: {}", illegal.reason),
                next => next?,
            },
        };
        self.turns.push((side, played, next));
        Ok(())
    }

    fn choose(&mut self, side: Side, plays: bool) -> Result<String> {
        let limits = Strength { time: self.strength.time.min(self.clocks[side]), ..self.strength };
        self.seed = self.seed.wrapping_add(1);
        let chosen = match self.state().outcome {
            Outcome::Ongoing => {
                let before = self.before(side)?;
                Some(self.cpu.best_move(&before, limits.search, limits.limits(self.seed), &Cancel::default())?.0)
            }
            _ => None,
        };
        if plays {
            self.play(side, chosen)?;
        }
        // The game is over.
        let idle =
            if self.state().outcome == Outcome::Won(side) || self.scores()?.is_some() { "pass" } else { "resign" };
        Ok(chosen.map_or(idle.into(), |chosen| vertex(self.cpu.rules().notation(), chosen)))
    }

    fn scores(&self) -> Result<Option<(f64, f64)>> {
        let [black, white] =
            self.cpu.engine.commentary(self.state(), &Cancel::default())?.scores.map(|score| score?.parse().ok());
        Ok(black.zip(white))
    }

    fn final_score(&self) -> Result<String> {
        Ok(match (self.scores()?, self.state().outcome) {
            (Some((black, white)), _) if black == white => "0".into(),
            (Some((black, white)), _) => {
                format!("{}+{}", if black > white { "B" } else { "W" }, OptionValue::near((black - white).abs()))
            }
            (None, Outcome::Won(winner)) => ["B+", "W+"][winner].into(),
            (None, outcome) => {
                ensure!(outcome.is_over(), "cannot score");
                "0".into()
            }
        })
    }
}
