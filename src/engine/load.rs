//! Putting a set of rule files in force.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::blame::Suspect;
use super::process::Timing;
use super::session::{Question, Recipe, Session};
use super::{Cancel, Engine, Error, Result};
use super::{idle_clauses, patterns};
use crate::game::{Pattern, Size};
use crate::prolog::{FromTerm, ShapeError, Term, ToTerm};
use crate::rules::lint::wrong_board_lengths;
use crate::rules::{About, Checked, Finding, Predicate, RuleFile, Toolkit, fixed_size};

/// The player's values for a game's `game_option/4`, by name.
pub type Options = BTreeMap<String, i64>;

const MAX_OPTIONS: usize = 16;

/// What a game's board is like.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    pub gravity: bool,
    /// The size of each small board, in a game that has them.
    pub sub_boards: Option<Size>,
    /// The value of each of the game's options, defaults included.
    pub options: Options,
}

#[derive(Debug)]
pub struct Rules {
    pub layout: Layout,
    /// The options as they were asked for, without defaults.
    pub chosen_options: Options,
    pub about: About,
    /// Every way to win, checked against forward calls, or why there is no such list.
    pub patterns: std::result::Result<Vec<Pattern>, String>,
    pub warnings: Vec<Finding>,
    pub(super) recipe: Recipe,
}

impl Rules {
    pub fn game_file(&self) -> &RuleFile {
        &self.recipe.game
    }

    pub fn cpu_file(&self) -> Option<&RuleFile> {
        self.recipe.cpu.as_deref()
    }

    pub fn toolkit(&self) -> &Arc<Toolkit> {
        &self.recipe.toolkit
    }

    /// Whether the game's file has this predicate of the contract, rather than the default.
    pub fn defines(&self, name: &str, arity: usize) -> bool {
        self.recipe.game.defines(&Predicate::new(name, arity))
    }
}

impl Engine {
    /// Loads `game`, lists its patterns and tries its first moves. `cpu` is loaded when first asked.
    pub fn load(
        toolkit: Arc<Toolkit>,
        game: Checked,
        cpu: Option<Checked>,
        options: &Options,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut engine = Self::load_without_patterns(toolkit, game, cpu, options, cancel)?;
        let patterns = patterns::list(&mut engine.session(), cancel)?;
        let mut warnings = engine.rules.warnings.clone();
        if patterns.is_ok() {
            let mut idle = idle_clauses::find(&mut engine.session(), cancel)?;
            idle.retain(|new| warnings.iter().all(|known| known.file != new.file || known.line() != new.line()));
            warnings.extend(idle);
        }
        let mut recipe = engine.session().recipe.clone();
        let has_own_evaluation = engine.rules.defines("evaluate", 3);
        recipe.cpu_setup.extend(
            patterns.iter().filter_map(|patterns| patterns::hand_back(patterns, recipe.size, has_own_evaluation)),
        );
        engine.session().recipe = recipe.clone();
        let Rules { layout, about, .. } = &*engine.rules;
        engine.rules = Arc::new(Rules {
            layout: layout.clone(),
            chosen_options: options.clone(),
            about: about.clone(),
            warnings,
            patterns,
            recipe,
        });
        Ok(engine)
    }

    /// Quicker, and enough to tell whether a game works.
    pub fn load_without_patterns(
        toolkit: Arc<Toolkit>,
        game: Checked,
        cpu: Option<Checked>,
        options: &Options,
        cancel: &Cancel,
    ) -> Result<Self> {
        let Checked { file, findings: mut warnings } = game.sound()?;
        let cpu = cpu.map(Checked::sound).transpose()?;
        let size = fixed_size(&file).map_or_else(|| Size::new(3, 3), Ok)?;
        // Directives run before the size is asked for, and may want it themselves.
        let game_setup = vec![configuration(options, size, false)];
        let mut session = Session::new(Recipe {
            toolkit,
            game: file.clone(),
            cpu: cpu.as_ref().map(|cpu| cpu.file.clone()),
            query: None,
            size,
            game_setup,
            cpu_setup: vec![],
        });
        let layout = ask_layout(&mut session, options, cancel)?;
        let setup = configuration(&layout.options, layout.size, layout.gravity);
        (session.recipe.size, session.recipe.game_setup) = (layout.size, vec![setup.clone()]);
        session.ask_for::<bool>(setup, Suspect::Game("size", 2), cancel)?;
        if fixed_size(&file).is_none() {
            warnings.extend(wrong_board_lengths(&file, layout.size));
        }
        warnings.append(&mut session.warnings);
        let mut warnings = Checked { file: file.clone(), findings: warnings }.sound()?.findings;
        warnings.extend(cpu.into_iter().flat_map(|cpu| cpu.findings));

        let patterns = Err("they have not been listed".into());
        let rules = Rules {
            layout,
            chosen_options: options.clone(),
            about: About::read(&file),
            patterns,
            warnings,
            recipe: session.recipe.clone(),
        };
        let engine = Self::new(Arc::new(rules), session);
        let start = engine.start(cancel)?;
        if let Some(&first) = start.legal.first() {
            engine.play(&start, first, cancel)?;
        }
        Ok(engine)
    }
}

impl Session {
    /// Asks a quick question, and blames `suspect` for an answer of the wrong shape.
    pub(super) fn ask_for<T: FromTerm>(&mut self, term: Term, suspect: Suspect, cancel: &Cancel) -> Result<T> {
        let answer = self.ask(&Question { term, suspect: suspect.clone(), timing: Timing::PROMPT, cancel })?;
        answer.term.read(self.recipe.size).map_err(|error| suspect.accuse(&self.recipe, error).into())
    }
}

fn options_term(options: &Options, size: Size) -> Term {
    options.clone().into_iter().collect::<Vec<_>>().to_term(size)
}

fn configuration(options: &Options, size: Size, gravity: bool) -> Term {
    Term::apply("configure", [options_term(options, size), size.to_term(size), gravity.to_term(size)])
}

struct OptionRange {
    name: String,
    default: i64,
    least: i64,
    most: i64,
}

impl FromTerm for OptionRange {
    fn from_term(term: &Term, size: Size) -> std::result::Result<Self, ShapeError> {
        let [name, default, least, most] = term.fields("option")?;
        Ok(Self {
            name: name.read(size)?,
            default: default.read(size)?,
            least: least.read(size)?,
            most: most.read(size)?,
        })
    }
}

/// Values in `wanted` for options that the game does not have are left out.
fn ask_layout(session: &mut Session, wanted: &Options, cancel: &Cancel) -> Result<Layout> {
    let mut options = Options::new();
    let suspect = Suspect::Game("game_option", 4);
    loop {
        let question = Term::apply("next_option", [options_term(&options, session.recipe.size)]);
        let Some(OptionRange { name, default, least, most }) = session.ask_for(question, suspect.clone(), cancel)?
        else {
            break;
        };
        if options.len() == MAX_OPTIONS {
            return Err(suspect.accuse(&session.recipe, format!("gave more than {MAX_OPTIONS} options")).into());
        }
        // An earlier option may have put the default out of reach, as a small board does a long line.
        let value = wanted.get(&name).copied().unwrap_or(default.min(most).max(least));
        if !(least..=most).contains(&value) {
            let name = name.replace('_', " ");
            return Err(Error::Input(format!("{value} {name} is impossible: the limits here are {least} to {most}")));
        }
        options.insert(name, value);
    }
    let (gravity, sub_boards) = session.ask_for(Term::atom("layout"), Suspect::Game("sub_boards", 2), cancel)?;
    let size = session.ask_for(Term::atom("board_size_asked"), Suspect::Game("size", 2), cancel)?;
    Ok(Layout { size, gravity, sub_boards, options })
}
