//! The steps from checked files to an engine.

use std::sync::Arc;

use super::layout::configuration;
use crate::engine::patterns::idle_clauses;
use crate::engine::session::{Recipe, Session};
use crate::engine::{Engine, Result, Rules, patterns};
use crate::game::{Cancel, Game, Layout, Options, Size};
use crate::rules::lint::wrong_board_lengths;
use crate::rules::{About, Checked, Hook, RuleSet, fixed_size};

impl Engine {
    /// Loads the game, lists its patterns and tries its first moves. The CPU is loaded when first asked.
    pub fn load(files: RuleSet, options: &Options, cancel: &Cancel) -> Result<Self> {
        let mut engine = Self::load_without_patterns(files, options, cancel)?;
        let patterns = match &engine.rules {
            rules if !rules.features().has(Hook::Win) => Err(format!("the game has no `{}`", Hook::Win).into()),
            rules if rules.layout.style.has_own_pieces() => Err("the game has pieces of its own".to_owned().into()),
            rules => {
                patterns::list(&mut engine.session(), &rules.layout, |about| rules.note_difference(about), cancel)?
            }
        };
        let mut warnings = engine.rules.warnings.clone();
        if patterns.is_ok() {
            warnings.extend(idle_clauses::find(&mut engine.session(), &engine.rules.warnings, cancel)?);
        }
        let mut recipe = engine.session().recipe.clone();
        recipe.cpu_setup.extend(patterns.as_ref().ok().and_then(|patterns| patterns::hand_back(patterns, &recipe)));
        engine.session().recipe = recipe.clone();
        engine.rules = Arc::new(Rules { warnings, patterns, recipe, ..Rules::clone(&engine.rules) });
        Ok(engine)
    }

    /// Quicker, and enough to tell whether a game works.
    pub fn load_without_patterns(files: RuleSet, options: &Options, cancel: &Cancel) -> Result<Self> {
        let RuleSet { toolkit, game, cpu } = files;
        let Checked { file, findings: mut warnings } = game.sound()?;
        let chosen_cpu = cpu.as_ref().map(|cpu| cpu.file.source.clone());
        let cpu = cpu.map(Checked::sound).transpose()?;
        let size = fixed_size(&file).map_or_else(|| Size::new(3, 3), Ok)?;
        // Directives run before the size is asked for, and may want it themselves.
        let guessed = Layout::plain(size, options.clone());
        let game_setup = vec![configuration(&guessed, &file.features)];
        let mut session = Session::new(Recipe {
            toolkit,
            game: file.clone(),
            cpu: cpu.as_ref().map(|cpu| cpu.file.clone()),
            query: None,
            size,
            game_setup,
            cpu_setup: vec![],
            has_slow_rules: false,
            has_slow_directives: false,
        });
        let layout = session.ask_layout(options, cancel)?;
        let start = session.ask_start(&layout, cancel)?;
        if fixed_size(&file).is_none() {
            warnings.extend(wrong_board_lengths(&file, layout.size));
        }
        warnings.append(&mut session.warnings);
        let mut warnings = Checked { file: file.clone(), findings: warnings }.sound()?.findings;
        warnings.extend(cpu.into_iter().flat_map(|cpu| cpu.findings));

        let patterns = Err("they have not been listed".to_owned().into());
        let mut about = About::read(&file);
        about.style.notation = layout.style.notation.clone();
        let rules = Rules {
            layout,
            start,
            chosen_cpu,
            chosen_options: options.clone(),
            about,
            patterns,
            difference: Default::default(),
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
