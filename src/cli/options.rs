//! The options that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, ValueHint};

use super::terminal::patiently;
use super::terminal::{complain, report_findings};
use crate::engine::{Engine, Error, Rules};
use crate::game::{Cancel, Level, Limits, OptionValue, Options, SearchKind, Size, Strength};
use crate::players::Cpu;
use crate::rules::{BuiltIn, CLASSIC, GameId, Library, RuleSet};
use crate::storage::Seat;

const MOST_SWEPT: f64 = 50.0;

#[derive(Args, Clone, Default, PartialEq)]
pub struct RulesArg {
    /// A folder of rule files to use before any other
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub rules: Option<PathBuf>,
}

impl RulesArg {
    pub fn library(&self, built_in: BuiltIn) -> Result<Library> {
        if let Some(folder) = self.rules.as_ref().filter(|folder| !folder.is_dir()) {
            bail!("--rules {}: there is no such folder", folder.display());
        }
        Ok(Library::discover(self.rules.clone(), built_in))
    }
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct GameArgs {
    /// A name from `tictaclog games`, or a rule file [default: classic]
    #[arg(long, value_name = "NAME|FILE.pl", value_hint = ValueHint::FilePath)]
    pub game: Option<String>,
    #[command(flatten)]
    pub rules: RulesArg,
    /// Columns by rows, for a game that lets you choose
    #[arg(long, value_name = "7x6")]
    pub size: Option<String>,
    /// The length of a winning line, for a game that lets you choose
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub in_a_row: Option<i64>,
    /// Any other option of the game; `study` also takes a range, as in komi=0..9
    #[arg(long, value_name = "NAME=VALUE", value_parser = named_values)]
    pub option: Vec<(String, Vec<OptionValue>)>,
    /// Those of a saved game or a record, where none above says otherwise. The game need not have them.
    #[arg(skip)]
    pub file_options: Options,
}

pub fn warn_of_weights(cpu: &Cpu) {
    cpu.schooling.ignored.iter().for_each(|why| complain(format_args!("note: {why}")));
}

/// A range goes up in steps of 1.
fn named_values(text: &str) -> Result<(String, Vec<OptionValue>)> {
    let (name, values) = text.split_once('=').context("write a name, `=` and a value")?;
    let Some((least, most)) = values.split_once("..") else { return Ok((name.into(), vec![values.parse()?])) };
    let number = |text: &str| text.parse::<OptionValue>()?.number().context("a range has a number at each end");
    let (least, most) = (number(least)?, number(most)?);
    ensure!(least <= most, "write the smaller number of a range first");
    ensure!(most - least < MOST_SWEPT, "a range has at most {MOST_SWEPT} values");
    Ok((name.into(), (0..=(most - least) as u8).map(|step| OptionValue::near(least + f64::from(step))).collect()))
}

impl GameArgs {
    pub fn id(&self) -> GameId {
        GameId::from_argument(self.game.as_deref().unwrap_or(CLASSIC))
    }

    pub fn options(&self) -> Result<Options> {
        Ok(self.file_options.clone().into_iter().chain(self.own_options()?).collect())
    }

    fn own_options(&self) -> Result<Options> {
        let mut options = Options::new();
        for (name, values) in &self.option {
            ensure!(values.len() == 1, "--option {name}: only `study` takes a range, and only one");
            options.insert(name.clone(), values[0].clone());
        }
        if let Some(size) = &self.size {
            let size: Size = size.parse()?;
            options.extend(
                [("columns", size.columns()), ("rows", size.rows())]
                    .map(|(name, side)| (name.into(), i64::from(side).into())),
            );
        }
        options.extend(self.in_a_row.map(|length| ("in_a_row".into(), length.into())));
        Ok(options)
    }

    /// An option that the game does not have must not pass for one that took effect.
    pub fn require_options_used(&self, rules: &Rules) -> Result<()> {
        let (name, size) = (self.id().name(), rules.layout.size);
        for (option, value) in
            self.own_options()?.into_iter().filter(|(option, _)| !rules.layout.options.contains_key(option))
        {
            match option.as_str() {
                "columns" if value.whole() == Some(size.columns().into()) => {}
                "rows" if value.whole() == Some(size.rows().into()) => {}
                "columns" | "rows" if rules.layout.options.contains_key("side") => {
                    bail!("{name} has a square board; choose it with `--option side={value}`")
                }
                "columns" | "rows" => {
                    bail!("{name} is always played on {size}; `--game mnk` takes any size up to 26x26")
                }
                "in_a_row" => bail!("{name} has no line length to choose; `--game mnk` has"),
                _ => bail!("{name} has no option `{option}`"),
            }
        }
        Ok(())
    }

    /// Without a CPU or patterns.
    pub fn load_rules_only(&self, built_in: BuiltIn) -> Result<Engine> {
        let (files, options) = (self.files(built_in, false)?, self.options()?);
        self.accept(patiently("Loading the rules", || {
            Engine::load_without_patterns(files, &options, &Cancel::default())
        })?)
    }

    /// `minimax.pl` is read only where `needs_minimax`.
    pub fn load(&self, built_in: BuiltIn, needs_minimax: bool, cancel: &Cancel) -> Result<Cpu> {
        let cpu = Cpu::new(self.load_files(self.files(built_in, needs_minimax)?, cancel)?).with_trained_weights();
        warn_of_weights(&cpu);
        Ok(cpu)
    }

    pub fn load_files(&self, files: RuleSet, cancel: &Cancel) -> Result<Engine> {
        let options = self.options()?;
        self.accept(patiently("Loading the rules", || Engine::load(files, &options, cancel))?)
    }

    pub fn files(&self, built_in: BuiltIn, with_cpu: bool) -> Result<RuleSet> {
        Ok(RuleSet::read(&self.rules.library(built_in)?, &self.id(), with_cpu).map_err(Error::from)?)
    }

    fn accept(&self, engine: Engine) -> Result<Engine> {
        report_findings(&engine.rules().warnings);
        self.require_options_used(engine.rules())?;
        Ok(engine)
    }
}

#[derive(Args, Clone, Default)]
pub struct CpuArgs {
    /// How well the CPU plays; a number is how much it searches [default: max]
    #[arg(long, value_name = "easy|medium|hard|1..9|max")]
    pub level: Option<Level>,
    /// The CPU's time for each position [default: 1000]
    #[arg(long, value_name = "T")]
    pub time_ms: Option<u32>,
    /// Repeats the CPU's choices among equally good moves
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Which search plays [default: prolog up to 9 cells, else compiled where the rules allow]
    #[arg(long)]
    pub search: Option<SearchKind>,
}

impl CpuArgs {
    pub fn strength(&self) -> Strength {
        let time = self.time_ms.map_or(Limits::DEFAULT_TIME, |time| Duration::from_millis(time.into()));
        Strength { level: self.level.unwrap_or_default(), time, search: self.search }
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    pub fn limits(&self) -> Limits {
        self.strength().limits(self.seed())
    }

    /// Says so when the search that was asked for cannot play.
    pub fn warn_of_fallback(&self, cpu: &Cpu) {
        if let (Some(SearchKind::Compiled), Some(why)) = (self.search, self.search.and_then(|_| cpu.why_not_compiled()))
        {
            complain(format_args!("note: minimax.pl plays, not the compiled search: {why}"));
        }
    }
}

impl ValueEnum for SearchKind {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Prolog, Self::Compiled]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Prolog => PossibleValue::new("prolog").help("prolog/minimax.pl"),
            Self::Compiled => PossibleValue::new("compiled").help("The native search, compiled from the game's rules"),
        })
    }
}

impl ValueEnum for Seat {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Human, Self::Cpu]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(if *self == Self::Human { "human" } else { "cpu" }.into())
    }
}
