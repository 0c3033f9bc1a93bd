//! Every test runs the real Scryer. They share one executable, because each takes long to link.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod advice;
mod analysis;
mod archive;
#[path = "../../src/built_in.rs"]
mod built_in;
mod classic;
mod command_line;
mod compiled;
mod confinement;
mod contract;
mod differences;
mod docs;
mod editing;
mod explaining;
mod faults;
mod files_as_saved;
mod games;
mod generated;
mod gomocup;
mod installing;
mod levels;
mod lint;
mod long_games;
mod matches;
mod more_games;
mod native;
mod oracle;
mod positions;
mod prolog_habits;
mod proofs;
mod properties;
mod saved_rules;
mod saving;
mod shortcuts;
mod slow_rules;
mod study;
mod support;
mod swap2;
mod table;
mod teaching;
mod training;
mod transcripts;
mod window;
