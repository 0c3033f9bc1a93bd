//! The searches that can play any game that compiles: alpha-beta where it has an evaluation, and else MCTS.

use std::sync::Arc;

use super::alpha_beta::{AlphaBeta, Judge};
use super::interface::{Findings, Method, Search};
use super::mcts::Mcts;
use crate::engine::Engine;
use crate::eval::Lead;
use crate::eval::tuples::{TupleNetwork, TupleSearch, TupleWeights};
use crate::game::{Aim, Cancel, Limits};
use crate::native::Position;

/// A copy remembers nothing of earlier searches.
#[derive(Clone, Default)]
pub struct GeneralSearches {
    pub(super) alpha_beta: Option<AlphaBeta>,
    pub(super) mcts: Mcts,
}

impl GeneralSearches {
    pub fn untrained(engine: &Engine) -> Self {
        Self { alpha_beta: AlphaBeta::for_game(engine), mcts: Mcts::default() }
    }

    pub fn trained(weights: TupleWeights) -> Self {
        match (weights.search, Arc::new(TupleNetwork::new(weights))) {
            (TupleSearch::AlphaBeta, network) => {
                Self { alpha_beta: Some(AlphaBeta::new(Judge::Network(network))), mcts: Mcts::default() }
            }
            (TupleSearch::Mcts, network) => Self { alpha_beta: None, mcts: Mcts::guided_by(network) },
        }
    }

    /// At the top level.
    pub fn method(&self) -> Method {
        self.alpha_beta.as_ref().map_or(Method::Mcts, Search::method)
    }

    pub fn lead(&self) -> Option<&Lead> {
        if let Judge::Lead(lead) = &self.alpha_beta.as_ref()?.judge { Some(lead) } else { None }
    }

    pub fn network(&self) -> Option<&TupleNetwork> {
        match self.alpha_beta.as_ref().map(|search| &search.judge) {
            Some(Judge::Network(network)) => Some(network),
            _ => self.mcts.network.as_deref(),
        }
    }

    /// For the top level. `position` has some legal move. Nothing checks it against Scryer.
    pub fn run(&self, position: &mut Position, aim: Aim, limits: Limits, cancel: &Cancel) -> Findings {
        match &self.alpha_beta {
            Some(search) => search.run(position, aim, limits, cancel),
            None => self.mcts.run(position, aim, limits, cancel),
        }
    }
}
