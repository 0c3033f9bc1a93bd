//! Noticing that another tab has saved a rule file.

use std::cell::RefCell;
use std::convert::Infallible;
use std::path::PathBuf;

thread_local! {
    static ON_CHANGE: RefCell<Option<Box<dyn Fn()>>> = const { RefCell::new(None) };
}

pub fn rules_changed() {
    ON_CHANGE.with_borrow(|on_change| on_change.iter().for_each(|on_change| on_change()));
}

pub struct Watch;

impl Watch {
    pub fn start(_: Vec<PathBuf>, on_change: impl Fn() + 'static) -> Result<Self, Infallible> {
        ON_CHANGE.set(Some(Box::new(on_change)));
        Ok(Self)
    }
}
