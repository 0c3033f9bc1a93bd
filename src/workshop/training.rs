//! A course of training in the background.

use crate::engine::{Error, Result};
use crate::eval::WeightsFile;
use crate::game::Cancel;
use crate::platform::{Mailbox, Task};
use crate::players::Cpu;
use crate::train::{Length, Milestone};

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Train {
    pub cpu: Cpu,
    /// What the last course left.
    pub latest: Option<WeightsFile>,
    pub length: Length,
    pub seed: u64,
    pub milestones: Mailbox<Milestone>,
}

impl Task for Train {
    type Reply = ();
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<()> {
        self.cpu.course(self.latest, self.length, self.seed).run(cancel, |milestone| {
            self.milestones.post(milestone);
            Ok(())
        })
    }
}
