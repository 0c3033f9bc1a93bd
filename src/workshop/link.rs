//! A handout in the fragment of an address.

use anyhow::Result;
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};

use super::handout::Handout;
use crate::platform::files::MAX_FILE_BYTES;
use crate::storage::json::to_brief_json;

const MARK: &str = "#share=";
/// Stands for the site's address where none is known. Such a link is pasted into the app.
const NO_ADDRESS: &str = "tictaclog:";
/// In characters. Some browsers take no longer address.
const LONGEST: usize = 60_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is damaged or cut short; ask for it again")]
    Damaged,
    #[error("it is too large for a link; a saved game can carry the rules instead")]
    TooLong,
}

/// The address and the packed handout of the first link in a text, which may be a whole message.
pub fn find(text: &str) -> Option<(&str, &str)> {
    let (before, after) = text.split_once(MARK)?;
    let address = before.rsplit(|letter: char| letter.is_whitespace() || "<(\"".contains(letter)).next()?;
    let packed = after.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)).next()?;
    (is_site(address) || address == NO_ADDRESS).then_some((address, packed))
}

pub fn is_site(address: &str) -> bool {
    ["https://", "http://"].iter().any(|scheme| address.starts_with(scheme)) && !address.contains([' ', '#'])
}

pub fn pack(handout: &Handout, address: &str) -> Result<String> {
    let json = to_brief_json(handout)?;
    let packed = URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(json.as_bytes(), 9));
    anyhow::ensure!(packed.len() <= LONGEST && json.len() <= MAX_FILE_BYTES, LinkError::TooLong);
    Ok(format!("{}{MARK}{packed}", if is_site(address) { address } else { NO_ADDRESS }))
}

pub fn unpack(packed: &str) -> Result<Handout> {
    anyhow::ensure!(packed.len() <= LONGEST, LinkError::TooLong);
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| LinkError::Damaged)?;
    let json = inflate::decompress_to_vec_zlib_with_limit(&bytes, MAX_FILE_BYTES).map_err(|error| {
        if error.status == inflate::TINFLStatus::HasMoreOutput { LinkError::TooLong } else { LinkError::Damaged }
    })?;
    Handout::from_json(&String::from_utf8(json).map_err(|_| LinkError::Damaged)?)
}
