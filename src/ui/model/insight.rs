//! The search tree and the reasons behind the position on the table.

use std::sync::Arc;

use crate::engine::{Reason, Rules, SearchTree};
use crate::game::{Level, Move};
use crate::platform::Waker;
use crate::players::Pending;
use crate::players::requests::{Ask, GrowTree, Why};
use crate::table::Table;

#[derive(Default)]
pub struct Insight {
    /// The table's version and level that the answers belong to.
    pub about: (u64, Level),
    pub rules: Option<Arc<Rules>>,
    pub tree: Pending<SearchTree>,
    pub why: Pending<Option<Reason>>,
    /// The refused move that `why` is about.
    tried: Option<Move>,
}

impl Insight {
    pub fn is_busy(&self) -> bool {
        self.tree.is_busy() || self.why.is_busy()
    }

    pub fn ask_about(&mut self, tried: Option<Move>) {
        if std::mem::replace(&mut self.tried, tried) != tried {
            self.why = Pending::default();
        }
    }

    /// Works out only what is on the screen.
    pub fn tick(&mut self, table: &Table, shows_tree: bool, shows_why: bool, waker: &Waker) {
        let about = (table.version(), table.strength().level);
        if self.about != about {
            *self = Self { about, rules: table.rules().cloned(), ..Self::default() };
        }
        if !shows_tree && self.tree.is_busy() {
            self.tree = Pending::default();
        }
        self.tree.tick();
        self.why.tick();
        let (Some(cpu), Some(ply), false) = (table.cpu(), table.ply(), table.is_busy()) else { return };
        // With a worker of its own, so that no move waits for it.
        let (cpu, state) = (|| Arc::new(cpu.sibling()), || ply.state.clone());
        if shows_tree && self.tree.is_idle() && !ply.state.outcome.is_over() {
            self.tree = Pending::new(waker, Ask(cpu(), GrowTree(state(), about.1)));
        }
        if shows_why && self.why.is_idle() {
            self.why = Pending::new(waker, Ask(cpu(), Why(state(), self.tried)));
        }
    }
}
