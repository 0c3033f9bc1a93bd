//! What a CPU has been taught.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Schooling {
    /// The fingerprints that weights for it may bear, today's first. None if it cannot be trained.
    pub fingerprints: Vec<String>,
    pub origin: Option<Origin>,
    /// Why weights that were trained for this game do not play.
    pub ignored: Option<String>,
    /// Tells when the user's file has changed.
    pub stamp: Option<u64>,
}

/// Of the network that plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Origin {
    /// The pattern search's, which serves any game.
    General,
    Shipped,
    Own,
}
