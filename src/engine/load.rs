//! Putting a set of rule files in force.

use std::sync::Arc;

use super::recipe::Recipe;
use super::session::Session;
use super::{Engine, Error, Result, Rules, idle_clauses, patterns};
use crate::game::{Cancel, Game, Layout, Options, Size};
use crate::prolog::{FromTerm, ShapeError, Term, ToTerm};
use crate::rules::lint::wrong_board_lengths;
use crate::rules::{About, Checked, Hook, RuleSet, fixed_size};

const MAX_OPTIONS: usize = 16;

impl Engine {
    /// Loads the game, lists its patterns and tries its first moves. The CPU is loaded when first asked.
    pub fn load(files: RuleSet, options: &Options, cancel: &Cancel) -> Result<Self> {
        let mut engine = Self::load_without_patterns(files, options, cancel)?;
        let patterns = patterns::list(&mut engine.session(), cancel)?;
        let mut warnings = engine.rules.warnings.clone();
        if patterns.is_ok() {
            let mut idle = idle_clauses::find(&mut engine.session(), cancel)?;
            idle.retain(|new| warnings.iter().all(|known| known.file != new.file || known.line() != new.line()));
            warnings.extend(idle);
        }
        let mut recipe = engine.session().recipe.clone();
        let has_own_evaluation = engine.rules.features().has(Hook::Evaluate);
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
    pub fn load_without_patterns(files: RuleSet, options: &Options, cancel: &Cancel) -> Result<Self> {
        let RuleSet { toolkit, game, cpu } = files;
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
        session.ask_for::<bool>(setup, Hook::Size, cancel)?;
        if fixed_size(&file).is_none() {
            warnings.extend(wrong_board_lengths(&file, layout.size));
        }
        warnings.append(&mut session.warnings);
        let mut warnings = Checked { file: file.clone(), findings: warnings }.sound()?.findings;
        warnings.extend(cpu.into_iter().flat_map(|cpu| cpu.findings));

        let patterns = Err("they have not been listed".to_owned().into());
        let rules = Rules {
            layout,
            chosen_options: options.clone(),
            about: About::read(&file),
            patterns,
            warnings,
            recipe: session.recipe.clone(),
        };
        let engine = Self::new(Arc::new(rules), session);
        engine.require_flat_board(cancel)?;
        let start = engine.start(cancel)?;
        if let Some(&first) = start.legal.first() {
            engine.play(&start, first, cancel)?;
        }
        Ok(engine)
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
    let suspect = Hook::Option;
    loop {
        let question = Term::apply("next_option", [options_term(&options, session.recipe.size)]);
        let Some(OptionRange { name, default, least, most }) = session.ask_for(question, suspect, cancel)? else {
            break;
        };
        if options.len() == MAX_OPTIONS {
            return Err(session.recipe.accuse(suspect, format!("gave more than {MAX_OPTIONS} options")).into());
        }
        // An earlier option may have put the default out of reach, as a small board does a long line.
        let value = wanted.get(&name).copied().unwrap_or(default.min(most).max(least));
        if !(least..=most).contains(&value) {
            return Err(Error::OptionOutOfRange { name, value, least, most });
        }
        options.insert(name, value);
    }
    let (gravity, sub_boards) = session.ask_for(Term::atom("layout"), Hook::SubBoards, cancel)?;
    let size = session.ask_for(Term::atom("board_size_asked"), Hook::Size, cancel)?;
    Ok(Layout { size, gravity, sub_boards, options })
}
