//! The CPU that is written in Prolog.

mod questions;
mod second_opinion;
