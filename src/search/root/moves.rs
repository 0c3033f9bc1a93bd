use crate::eval::{LEAD, Prior};
use crate::game::{Action, Value};

/// What is known of a move at the root.
#[derive(Debug, Clone, Copy)]
pub struct RootMove {
    pub action: Action,
    pub proof: Option<Value>,
    /// A score that did not come from the tree.
    pub estimate: Option<i64>,
    pub prior: Prior,
    pub visits: u32,
    pub points: f32,
}

impl RootMove {
    pub fn new(action: Action, proof: Option<Value>) -> Self {
        Self { action, proof, estimate: None, prior: 0, visits: 0, points: 0.0 }
    }

    pub fn value(&self) -> Value {
        let odds = (self.points + 0.5) / (self.visits as f32 - self.points + 0.5);
        let estimate = self.estimate.or((self.visits > 0).then(|| (LEAD * odds.ln()) as i64));
        self.proof.or(estimate.map(Value::Estimate)).unwrap_or(Value::Unknown)
    }

    /// The move that was tried most is the surest.
    pub fn rank(&self) -> (u8, u32, i64) {
        let (class, score) = self.value().rank();
        (class, if class == 2 { self.visits } else { 0 }, score)
    }
}
