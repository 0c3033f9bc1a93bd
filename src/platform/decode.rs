//! Bytes as text: UTF-8, unless a BOM says otherwise. A byte that is not becomes U+FFFD.

use std::collections::VecDeque;
use std::io::{self, Read};

const LONGEST_LINE: usize = 1 << 20;

/// With `\n` line ends.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, "UTF-8")
}

/// The same in an encoding that the file itself names.
pub fn decode_as(bytes: &[u8], label: &str) -> String {
    let encoding =
        encoding_rs::Encoding::for_label(label.as_bytes()).map_or(encoding_rs::UTF_8, |own| own.output_encoding());
    #[cfg(not(web))]
    let text = encoding.decode(bytes).0;
    // The browser has the same tables, which would be 4% of the download.
    #[cfg(web)]
    let text = super::browser::host::decode(
        bytes,
        encoding_rs::Encoding::for_bom(bytes).map_or(encoding, |(own, _)| own).name(),
    );
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Each line of a stream as soon as it ends, trimmed.
/// A line is an error as soon as it passes the limit, and the rest of it is skipped.
pub fn lines(mut stream: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let (mut whole, mut line, mut previous) = (VecDeque::new(), Some(String::new()), ' ');
    std::iter::from_fn(move || {
        while whole.is_empty() {
            let (mut bytes, mut text) = ([0; 1024], String::with_capacity(4096));
            let Ok(length @ 1..) = stream.read(&mut bytes) else {
                return line.take().filter(|last| !last.is_empty()).map(Ok);
            };
            _ = decoder.decode_to_string(&bytes[..length], &mut text, false);
            for letter in text.chars() {
                match (std::mem::replace(&mut previous, letter), letter) {
                    ('\r', '\n') => {}
                    (_, '\r' | '\n') => whole.extend(line.replace(String::new()).map(Ok)),
                    _ => line.iter_mut().for_each(|line| line.push(letter)),
                }
                if line.take_if(|line| line.len() > LONGEST_LINE).is_some() {
                    whole.push_back(Err(io::Error::other("a line of input is longer than the limit of 1 MiB")));
                }
            }
        }
        whole.pop_front()
    })
    .map(|line| line.map(|line| line.trim().to_owned()))
}
