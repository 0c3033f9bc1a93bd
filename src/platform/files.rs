//! Files, be they on a disk or in a browser's storage.

use std::io;
use std::path::{Component, Path};

use super::decode::decode;
use super::file_error::FileError;
pub use super::system::disk::*;

pub const MAX_FILE_BYTES: usize = 1 << 20;
/// Editors keep locks and swap files under names that start with `.` or `#`.
pub fn is_rule_file(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#']));
    !hidden && has_extension(path, "pl")
}

/// In either case.
pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether `name` stays inside any folder that it is joined to.
pub fn is_plain_name(name: &str) -> bool {
    matches!(Path::new(name).components().next(), Some(Component::Normal(first)) if first == name)
}

/// Reads a small text file.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode(&read_bytes(path, MAX_FILE_BYTES)?))
}

pub fn read_bytes(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let bytes = read_at_most(path, most + 1)?;
    require_size(bytes.len(), most)?;
    Ok(bytes)
}

pub fn require_size(bytes: usize, most: usize) -> io::Result<()> {
    if bytes > most {
        return Err(io::Error::other(FileError::TooLarge { mebibytes: most >> 20 }));
    }
    Ok(())
}
