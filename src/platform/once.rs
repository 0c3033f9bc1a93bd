//! A finding that is made at most once, and that every copy then has: on any thread, page or Web Worker.

use std::sync::{Arc, OnceLock};

use crate::syntax::Finding;

#[derive(Debug, Clone)]
#[cfg_attr(not(web), derive(Default))]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize), serde(from = "u32", into = "u32"))]
pub struct OnceFinding {
    found: Arc<OnceLock<Finding>>,
    #[cfg(web)]
    number: u32,
}

impl OnceFinding {
    pub fn get(&self) -> Option<&Finding> {
        self.found.get()
    }

    /// The finding, if it is the first.
    pub fn set(&self, finding: Finding) -> Option<&Finding> {
        self.found.set(finding).ok().and(self.get())
    }
}

/// A copy crosses as its number. What has been found crosses with every task and every reply.
#[cfg(web)]
pub mod crossing {
    use std::cell::RefCell;
    use std::collections::HashMap;

    use super::*;

    pub type News = Vec<(u32, Finding)>;

    thread_local! {
        static KNOWN: RefCell<HashMap<u32, Arc<OnceLock<Finding>>>> = RefCell::default();
    }

    pub fn news() -> News {
        KNOWN.with_borrow(|known| {
            known.iter().filter_map(|(&number, found)| Some((number, found.get()?.clone()))).collect()
        })
    }

    pub fn hear(news: News) {
        news.into_iter().for_each(|(number, finding)| _ = OnceFinding::from(number).set(finding));
    }

    impl From<u32> for OnceFinding {
        fn from(number: u32) -> Self {
            Self { found: KNOWN.with_borrow_mut(|known| known.entry(number).or_default().clone()), number }
        }
    }

    impl From<OnceFinding> for u32 {
        fn from(once: OnceFinding) -> Self {
            once.number
        }
    }

    impl Default for OnceFinding {
        fn default() -> Self {
            fastrand::u32(..).into()
        }
    }
}
