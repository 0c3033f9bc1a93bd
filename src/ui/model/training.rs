//! Training from the window. It goes on while any game is played.

use std::sync::Arc;
use std::time::Duration;

use super::{Model, Notice};
use crate::engine::{Error, Rules};
use crate::eval::WeightsFile;
use crate::platform::{Instant, Job, Mailbox};
use crate::players::cpu::Keeper;
use crate::train::{Length, Milestone, TrainingProgress, Trial};
use crate::ui::cause::why;
use crate::workshop::training::Train;

pub const TRAINING_MINUTES: u64 = 5;
/// How often the window looks for news of it.
const GLANCE: Duration = Duration::from_millis(400);

/// A course that is running, or has ended.
pub struct Training {
    pub rules: Arc<Rules>,
    pub game: String,
    pub progress: TrainingProgress,
    pub trials: Vec<Trial>,
    keeper: Keeper,
    milestones: Mailbox<Milestone>,
    running: Option<Job<(), Error>>,
}

impl Training {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// Whether it has brought new weights.
    fn tick(&mut self) -> anyhow::Result<bool> {
        let (ended, mut has_new) = (Job::finish(&mut self.running), false);
        for milestone in self.milestones.take() {
            has_new |= self.keeper.hear(&milestone).inspect_err(|_| self.running = None)?;
            match milestone {
                Milestone::Progress(progress) => self.progress = progress,
                Milestone::Trial(trial, _) => self.trials.push(trial),
                Milestone::Latest(_) => {}
            }
        }
        Ok(ended.transpose().map(|_| has_new)?)
    }
}

impl Model {
    pub fn can_train(&self) -> bool {
        self.table.cpu().is_some_and(|cpu| cpu.weights_path().is_some())
            && !self.training.as_ref().is_some_and(Training::is_running)
    }

    pub fn train(&mut self) {
        let Some(cpu) = self.table.cpu().filter(|_| self.can_train()) else { return };
        let started = Keeper::new(cpu, None).and_then(|keeper| {
            let ([posted, milestones], length) =
                (Mailbox::pair(), Length::Time(Duration::from_secs(60 * TRAINING_MINUTES)));
            let task = Train {
                cpu: cpu.sibling(),
                latest: keeper.latest()?,
                length,
                seed: fastrand::u64(..),
                milestones: posted,
            };
            let (rules, game, running) =
                (cpu.rules().clone(), self.table.record().game.clone(), Some(Job::spawn(&self.waker, task)));
            Ok(Training {
                rules,
                game,
                progress: TrainingProgress::default(),
                trials: vec![],
                keeper,
                milestones,
                running,
            })
        });
        self.training = started.inspect_err(|error| self.notices.push(Notice::failure(error))).ok();
    }

    /// Gives the time at which to call again, if any.
    pub(super) fn tick_training(&mut self) -> Option<Instant> {
        let training = self.training.as_mut()?;
        match training.tick() {
            Ok(true) => self.table.reload(),
            Ok(false) => {}
            Err(error) => self.notices.push(Notice::problem(t!("training-failed", why = why(&error))).lasting()),
        }
        training.is_running().then(|| Instant::now() + GLANCE)
    }

    /// Stores the weights that came with the game that has just been opened, unless the user has some for it.
    pub(super) fn receive_weights(&mut self) {
        let (Some(text), Some(cpu)) = (self.incoming_weights.take(), self.table.cpu()) else { return };
        if cpu.own_weights_path().is_some() {
            return;
        }
        let kept = match WeightsFile::from_bytes(text.as_bytes()) {
            Ok(file) if cpu.suits(&file) => Keeper::new(cpu, None).and_then(|mut keeper| keeper.keep(&text)),
            Ok(_) => Err(anyhow::anyhow!("they were trained for other rules")),
            Err(why) => Err(anyhow::anyhow!(why)),
        };
        self.notices.push(match kept {
            Ok(()) => Notice::info(t!("weights-received")),
            Err(error) => Notice::problem(t!("weights-not-received", why = why(&error))),
        });
        self.table.reload();
    }
}
