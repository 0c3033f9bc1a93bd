//! What the player has chosen, kept from one start to the next.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Level, Limits, Options, SearchKind, Strength};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    /// `None` follows the system.
    pub language: Option<String>,
    pub animate: bool,
    /// From 0 to 100.
    pub volume: u8,
    pub muted: bool,
    pub move_numbers: bool,
    pub alternate_sides: bool,
    pub level: Level,
    pub time_ms: u32,
    pub search: Option<SearchKind>,
    /// The options last chosen for each game, by its name.
    pub game_options: BTreeMap<String, Options>,
    /// The address of a site with the app, to which links from a desktop lead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    /// Its width and height when it was last not maximised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window_size: Option<[u16; 2]>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            language: None,
            animate: true,
            volume: 60,
            muted: false,
            move_numbers: false,
            alternate_sides: false,
            level: Level::Max,
            time_ms: Limits::DEFAULT_TIME.as_millis() as u32,
            search: None,
            game_options: BTreeMap::new(),
            site: None,
            window_size: None,
        }
    }
}

impl Settings {
    pub fn loudness(&self) -> u8 {
        if self.muted { 0 } else { self.volume }
    }

    /// Takes from `other` whatever is still at its default here.
    pub(super) fn absorb(&mut self, other: &Self) {
        let default = Self::default();
        macro_rules! fill {
            ($($field:ident),*) => {$(
                if self.$field == default.$field {
                    self.$field.clone_from(&other.$field);
                }
            )*};
        }
        fill!(theme, language, animate, volume, muted, move_numbers, alternate_sides, level, time_ms, search, site);
        for (game, options) in &other.game_options {
            self.game_options.entry(game.clone()).or_insert_with(|| options.clone());
        }
    }

    pub fn strength(&self) -> Strength {
        Strength { level: self.level, time: Duration::from_millis(self.time_ms.into()), search: self.search }
    }
}
