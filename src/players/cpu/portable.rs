//! A CPU crosses between the page and a Web Worker as its number and its rules. Each side remembers
//! those that it has met, so that a worker keeps its Prolog and the page can tell new rules from old.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::opponent::{Cpu, Passport};
use super::schooling::Schooling;
use crate::engine::Engine;
use crate::platform::browser::host;
use crate::search::Searches;
use crate::syntax::Finding;

/// On the page, and in a worker, where each holds a Scryer machine.
const MOST_KNOWN: [usize; 2] = [8, 2];

thread_local! {
    static KNOWN: RefCell<VecDeque<Arc<Cpu>>> = const { RefCell::new(VecDeque::new()) };
    /// In a worker whose memory is that of an earlier visit: the CPU that it had loaded then.
    pub static RESTORED: Cell<Option<Arc<Cpu>>> = const { Cell::new(None) };
    pub static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// With why its rules do not compile, if that is known.
type Crossing = (Passport, Option<Finding>, Schooling);

impl Serialize for Cpu {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let issue =
            || Passport { number: fastrand::u32(..), rules: serde_json::to_string(self.rules()).unwrap_or_default() };
        let passport = self.passport.get_or_init(issue);
        host::mention(passport.number);
        (passport, self.engine.known_compile_problem().filter(|_| self.searches.patterns.is_none()), &self.schooling)
            .serialize(serializer)
    }
}

fn arrive((passport, problem, schooling): Crossing) -> serde_json::Result<Cpu> {
    let engine = Engine::for_rules(serde_json::from_str(&passport.rules)?);
    let cpu = if IS_WORKER.get() {
        Cpu::new(engine).with_trained_weights()
    } else {
        engine.compiled_elsewhere(problem);
        Cpu::with_searches(Searches::default(), engine)
    };
    // It keeps the stamp that it was sent with, so that newer weights are still news to the page.
    Ok(Cpu { passport: passport.into(), schooling, ..cpu })
}

impl<'de> Deserialize<'de> for Cpu {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        arrive(Crossing::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn remember(cpu: &Arc<Cpu>) {
    KNOWN.with_borrow_mut(|known| {
        known.retain(|other| !Arc::ptr_eq(other, cpu));
        known.push_front(cpu.clone());
        known.truncate(MOST_KNOWN[usize::from(IS_WORKER.get())]);
    });
}

fn recognise(crossing: Crossing) -> serde_json::Result<Arc<Cpu>> {
    let is_it = |cpu: &&Arc<Cpu>| cpu.passport.get().is_some_and(|own| own.number == crossing.0.number);
    let known = KNOWN.with_borrow(|known| known.iter().find(is_it).cloned());
    known.map_or_else(|| arrive(crossing).map(Arc::new), Ok).inspect(remember)
}

/// The latest first.
pub fn known() -> Vec<Arc<Cpu>> {
    KNOWN.with_borrow(|known| known.iter().cloned().collect())
}

pub fn serialize<S: Serializer>(cpu: &Arc<Cpu>, serializer: S) -> Result<S::Ok, S::Error> {
    remember(cpu);
    cpu.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Cpu>, D::Error> {
    recognise(Crossing::deserialize(deserializer)?).map_err(D::Error::custom)
}

pub mod optional {
    use super::*;

    pub fn serialize<S: Serializer>(cpu: &Option<Arc<Cpu>>, serializer: S) -> Result<S::Ok, S::Error> {
        cpu.as_ref().inspect(|cpu| remember(cpu)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Arc<Cpu>>, D::Error> {
        Option::deserialize(deserializer)?.map(recognise).transpose().map_err(D::Error::custom)
    }
}
