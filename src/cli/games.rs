//! `games`.

use anyhow::Result;

use super::terminal::patiently;
use super::terminal::report_error;
use super::terminal::say;
use crate::game::Cancel;
use crate::rules::Library;
use crate::workshop::shelf::{ShelfEntry, list_and_try};

pub fn run(library: &Library) -> Result<bool> {
    let entries = patiently("Trying the games", || list_and_try(library, &Cancel::default()));
    let title = |entry: &ShelfEntry| {
        if entry.problem.is_some() { "(broken)" } else { entry.about.title.get("en").unwrap_or("") }.to_owned()
    };
    let names = entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
    let titles = entries.iter().map(|entry| title(entry).chars().count()).max().unwrap_or(0);
    for entry in &entries {
        let size = entry.size.map(|size| size.to_string()).unwrap_or_default();
        say(format!("{:names$}  {:titles$}  {size:5}  {}", entry.name, title(entry), entry.source).replace('\n', " "))?;
    }
    entries.iter().filter_map(|entry| entry.problem.as_ref()).for_each(report_error);
    Ok(true)
}
