//! Reading the rule files, putting the sound ones in force, and replaying a game under them.

use std::sync::Arc;

use crate::engine::{Engine, Error, Result, Rules};
use crate::game::{Cancel, IllegalMove, Transcript};
use crate::platform::Task;
use crate::players::requests::Ply;
use crate::players::{Cpu, Minimax};
use crate::rules::{GameId, Library, MINIMAX, RuleFile, RuleSet, Toolkit};
use crate::storage::{Changes, Record};
use crate::syntax::Source;

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Load {
    pub library: Library,
    pub game: GameId,
    pub record: Record,
    /// In place of the record's moves.
    pub transcript: Option<Transcript>,
    /// The rules in force: reused if nothing has changed, and kept for any file that is broken.
    #[cfg_attr(web, serde(with = "crate::players::cpu::portable::optional"))]
    pub current: Option<Arc<Cpu>>,
    /// Whether a broken file gives way to its built-in copy.
    pub or_built_in: bool,
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Arrival {
    pub game: GameId,
    pub record: Record,
    #[cfg_attr(web, serde(with = "crate::players::cpu::portable"))]
    pub cpu: Arc<Cpu>,
    /// The start, and the position after each move that is legal.
    pub plies: Vec<Ply>,
    /// Why the next move is not.
    pub misfit: Option<IllegalMove>,
    pub has_variations: bool,
    /// What is wrong with files that were passed over.
    pub game_problem: Option<Error>,
    pub cpu_problem: Option<Error>,
}

impl Arrival {
    pub fn changes(&self) -> Changes {
        let last = self.plies.get(self.record.moves.len());
        self.record.changes(&self.cpu.rules().game_file().source, last.map(|ply| ply.state.outcome))
    }
}

impl Task for Load {
    type Reply = Arrival;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Arrival> {
        let toolkit = Toolkit::load(&self.library).map(Arc::new).map_err(Error::from);
        let first =
            toolkit.clone().and_then(|toolkit| self.with(toolkit, self.library.game_source(&self.game)?, cancel));
        let problem = match first {
            Err(problem) if problem != Error::Cancelled => problem,
            done => return done,
        };
        let (spare_toolkit, spare_game) = match self.rules() {
            Some(rules) if !self.or_built_in => (rules.toolkit().clone(), rules.game_file().source.clone()),
            _ if self.or_built_in => {
                let built_in = self.library.only_built_in();
                let games = if toolkit.is_ok() { &built_in } else { &self.library };
                (Arc::new(Toolkit::load(&built_in)?), games.game_source(&self.game).map_err(|_| problem.clone())?)
            }
            _ => return Err(problem),
        };
        let arrival = self.with(spare_toolkit, spare_game, cancel).map_err(|_| problem.clone())?;
        Ok(Arrival { game_problem: Some(problem), ..arrival })
    }
}

impl Load {
    fn rules(&self) -> Option<&Rules> {
        self.current.as_ref().map(|cpu| &**cpu.rules())
    }

    fn with(&self, toolkit: Arc<Toolkit>, game: Source, cancel: &Cancel) -> Result<Arrival> {
        let files = RuleSet::new(toolkit.clone(), game, None);
        let last_good = self.rules().and_then(Rules::cpu_file).map(|file| file.source.clone());
        let spare = if self.or_built_in { self.library.only_built_in().source(MINIMAX).ok() } else { last_good };
        let wanted = self
            .library
            .cpu_source(&self.game)
            .map_err(Error::from)
            .and_then(|source| Ok(toolkit.check_cpu(source).sound()?));
        let mut cpu_problem = wanted.as_ref().err().cloned();
        let mut cpu = None;
        if let Ok(wanted) = wanted {
            // With nothing to fall back on, a fault can wait for the CPU's first move.
            let is_worth_a_trial = spare.as_ref().is_some_and(|spare| *spare != wanted.file.source);
            let loaded = self.engine(files.with_cpu(Some(wanted)), cancel)?;
            cpu_problem = is_worth_a_trial.then(|| Minimax::try_out(&loaded.engine, 1, cancel).err()).flatten();
            cpu = Some(loaded).filter(|_| cpu_problem.is_none());
        }
        let cpu =
            cpu.map_or_else(|| self.engine(files.with_cpu(spare.map(|spare| toolkit.check_cpu(spare))), cancel), Ok)?;
        let (plies, walked) =
            cpu.plies(&self.transcript.clone().unwrap_or_else(|| self.record.transcript()), cancel)?;
        let read = walked.as_ref().ok().filter(|_| self.transcript.is_some());
        Ok(Arrival {
            game: self.game.clone(),
            record: read.map_or_else(|| self.record.clone(), |walked| self.record.clone().after(walked)),
            has_variations: read.is_some_and(|walked| walked.has_variations),
            cpu,
            plies,
            misfit: walked.err(),
            game_problem: None,
            cpu_problem,
        })
    }

    fn engine(&self, files: RuleSet, cancel: &Cancel) -> Result<Arc<Cpu>> {
        fn source(file: &RuleFile) -> &Source {
            &file.source
        }
        let RuleSet { toolkit, game, cpu } = &files;
        let is_same = |current: &&Arc<Cpu>| {
            let rules = current.rules();
            rules.chosen_options == self.record.options
                && rules.game_file().source == game.file.source
                && rules.chosen_cpu.as_ref() == cpu.as_ref().map(|cpu| &cpu.file.source)
                && rules.toolkit().files().map(source).eq(toolkit.files().map(source))
        };
        let current = self.current.clone();
        #[cfg(web)]
        let current = current.or_else(|| crate::players::cpu::portable::RESTORED.take());
        match current.as_ref().filter(is_same) {
            Some(current) if current.has_new_weights() => {
                Ok(Arc::new(Cpu::new(current.engine.sibling()).with_trained_weights()))
            }
            Some(current) => Ok(current.clone()),
            None => Ok(Arc::new(Cpu::new(Engine::load(files, &self.record.options, cancel)?).with_trained_weights())),
        }
    }
}
