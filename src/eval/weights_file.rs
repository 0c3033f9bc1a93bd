//! What training has learnt, and the file that holds it. docs/training.md gives the format.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::network::Weights;
use super::tuples::TupleWeights;

const HEADER: &[u8] = b"tictaclog weights 2\n";
/// In bytes: the JSON inside, and a whole file. That leaves a handout room for its rules.
const LONGEST_JSON: usize = 24 << 20;
const LONGEST_FILE: usize = 800 << 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Learnt {
    Patterns(Weights),
    Tuples(Box<TupleWeights>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WeightsFile {
    /// The fingerprint of the rules and options that it was trained for. Format 1 has none.
    pub rules: Option<String>,
    /// How many games it has learnt from.
    pub games: u64,
    pub learnt: Learnt,
}

impl WeightsFile {
    /// A network that would make too large a file loses its finest digits.
    pub fn to_text(&self) -> String {
        let mut file = self.clone();
        for grain in (1..16).map(|bits| 1 << bits) {
            let text = file.exact_text();
            match &mut file.learnt {
                Learnt::Tuples(weights) if text.len() > LONGEST_FILE => {
                    let all = weights.entries.as_flattened_mut().iter_mut().chain(weights.rows.as_flattened_mut());
                    all.for_each(|weight| *weight = (i32::from(*weight) / grain * grain) as i16);
                }
                _ => return text,
            }
        }
        file.exact_text()
    }

    fn exact_text(&self) -> String {
        let packed = deflate::compress_to_vec_zlib(&serde_json::to_vec(self).unwrap_or_default(), 4);
        format!("{}{}\n", String::from_utf8_lossy(HEADER), STANDARD.encode(packed))
    }

    /// The error says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        let Some(rest) = bytes
            .strip_prefix(HEADER.trim_ascii_end())
            .filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace))
        else {
            return Ok(Self { rules: None, games: 0, learnt: Learnt::Patterns(Weights::from_format_1(bytes)?) });
        };
        let read = || {
            let packed = STANDARD.decode(rest.trim_ascii()).ok()?;
            let json = inflate::decompress_to_vec_zlib_with_limit(&packed, LONGEST_JSON).ok()?;
            serde_json::from_slice::<Self>(&json).ok().filter(|file| match &file.learnt {
                Learnt::Patterns(weights) => weights.is_whole(),
                Learnt::Tuples(weights) => weights.is_whole(),
            })
        };
        read().ok_or("it is damaged")
    }
}
