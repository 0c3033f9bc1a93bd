//! A question that is answered in the background.

use crate::engine::{Error, Result};
use crate::platform::{Job, Portable, Task, Waker};

/// Dropping it cancels the question. The default has not been asked.
pub struct Pending<T> {
    job: Option<Job<T, Error>>,
    pub answer: Option<Result<T>>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { job: None, answer: None }
    }
}

impl<T: Portable> Pending<T> {
    pub fn new(waker: &Waker, task: impl Task<Reply = T, Error = Error>) -> Self {
        Self { job: Some(Job::spawn(waker, task)), answer: None }
    }

    pub fn get(&self) -> Option<&T> {
        self.answer.as_ref()?.as_ref().ok()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none() && self.answer.is_none()
    }

    pub fn tick(&mut self) {
        self.answer = Job::finish(&mut self.job).or(self.answer.take());
    }

    /// The same, but an error is handed on, and the question can be asked again.
    pub fn tick_or_fail(&mut self) -> Option<Error> {
        self.tick();
        self.answer.take_if(|answer| answer.is_err())?.err()
    }

    pub fn stop(&mut self) {
        if self.job.take().is_some() {
            self.answer = Some(Err(Error::Cancelled));
        }
    }
}
