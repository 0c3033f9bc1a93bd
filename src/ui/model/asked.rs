//! One question at a time, and its last answer.

use crate::engine::{Error, Result};
use crate::platform::{Job, Portable, Task, Waker};

pub struct Asked<T> {
    job: Option<Job<T, Error>>,
    pub answer: Option<Result<T>>,
}

impl<T> Default for Asked<T> {
    fn default() -> Self {
        Self { job: None, answer: None }
    }
}

impl<T: Portable> Asked<T> {
    pub fn new(waker: &Waker, task: impl Task<Reply = T, Error = Error>) -> Self {
        Self { job: Some(Job::spawn(waker, task)), answer: None }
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

    pub fn stop(&mut self) {
        if self.job.take().is_some() {
            self.answer = Some(Err(Error::Cancelled));
        }
    }
}
