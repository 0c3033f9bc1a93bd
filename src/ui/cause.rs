//! Why something failed, in the language in force.

use std::io::{self, ErrorKind};

use super::text::language;
use crate::platform::FileError;
use crate::workshop::link::LinkError;

/// A cause that is in the user's language already.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Said(pub String);

/// What a parser or the rules have to say is in English, and is set apart as such.
pub fn why(error: &anyhow::Error) -> String {
    match translated(error) {
        _ if language() == "en" => format!("{error:#}"),
        Some((english, cause)) => {
            let paths = error.chain().map(ToString::to_string).take_while(|link| *link != english);
            let line = error.downcast_ref().map(serde_json::Error::line).filter(|&line| line > 0);
            let line = line.map(|line| t!("cause-line", line = line));
            Vec::from_iter(paths.chain(line).chain([cause])).join(": ")
        }
        None => format!("{}\n{error:#}", t!("cause-in-english")),
    }
}

/// The cause as the error writes it, and as the user is told it.
fn translated(error: &anyhow::Error) -> Option<(String, String)> {
    let system = error.downcast_ref::<io::Error>();
    if let Some(cause) = error.downcast_ref().or_else(|| system?.get_ref()?.downcast_ref()) {
        return Some((FileError::to_string(cause), of_file(cause)));
    }
    if let Some(&cause) = error.downcast_ref() {
        let said = if matches!(cause, LinkError::Damaged) { t!("link-damaged") } else { t!("link-too-long") };
        return Some((cause.to_string(), said));
    }
    if let Some(Said(said)) = error.downcast_ref() {
        return Some((said.clone(), said.clone()));
    }
    let said = match system?.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => t!("cause-not-found"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => t!("cause-not-allowed"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => t!("cause-disk-full"),
        ErrorKind::IsADirectory => t!("cause-not-ordinary"),
        ErrorKind::AlreadyExists => t!("cause-exists"),
        _ => return None,
    };
    Some((system?.to_string(), said))
}

fn of_file(cause: &FileError) -> String {
    match cause {
        FileError::Empty => t!("cause-empty"),
        FileError::TooLarge { mebibytes } => t!("cause-too-large", limit = mebibytes),
        FileError::NotOrdinary => t!("cause-not-ordinary"),
        FileError::Damaged | FileError::Foreign | FileError::DamagedOrForeign => t!("cause-damaged"),
        FileError::Newer { .. } => t!("cause-newer"),
        FileError::UnknownFormat | FileError::NoGame => t!("cause-no-game"),
        FileError::BadName => t!("cause-bad-name"),
        FileError::NameTaken(name) => t!("cause-name-taken", name = name.as_str()),
    }
}
