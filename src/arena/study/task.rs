//! A study from start to end.

use std::time::Duration;

use super::games::{Budget, Series};
use super::plan::Study;
use super::report::Report;
use super::sweep;
use crate::engine::Error;
use crate::game::Cancel;
use crate::platform::Task;

const USUAL: Budget = Budget { games: 200, time: Duration::from_secs(20), later_games: 0 };

impl Task for Study {
    type Reply = Report;
    type Error = Error;

    fn run(self, cancel: &Cancel) -> Result<Report, Error> {
        let report = match &self.sweep {
            Some(asked) => sweep::run(&self, asked, cancel),
            None => Series::play(&self, &self.cpu, USUAL, cancel),
        };
        report.map_err(|error| error.downcast().unwrap_or_else(|other| Error::Study(format!("{other:#}"))))
    }
}
