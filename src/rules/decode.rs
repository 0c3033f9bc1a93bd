//! Bytes as editors save them, turned into text with `\n` line ends.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub fn decode(bytes: &[u8]) -> String {
    let text = match Encoding::for_bom(bytes).or_else(|| Some((utf16_without_bom(bytes)?, 0))) {
        Some((encoding, bom)) => encoding.decode_without_bom_handling(&bytes[bom..]).0.into_owned(),
        // Piece by piece, because a Latin-1 comment may have been pasted into a UTF-8 file.
        None => bytes
            .utf8_chunks()
            .map(|chunk| chunk.valid().to_owned() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0)
            .collect(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Code is mostly ASCII, so in UTF-16 every other byte is zero.
fn utf16_without_bom(bytes: &[u8]) -> Option<&'static Encoding> {
    let mostly_zero =
        |offset: usize| bytes.iter().skip(offset).step_by(2).filter(|&&b| b == 0).count() * 4 > bytes.len();
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|(offset, _)| mostly_zero(*offset)).map(|(_, encoding)| encoding)
}
