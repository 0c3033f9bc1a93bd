//! Putting a set of rule files in force.

mod layout;
mod loading;
mod tables;
