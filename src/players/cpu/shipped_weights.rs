//! The weights of `assets/weights/`. A page fetches those of a game when it is first played.

use crate::eval::WeightsFile;

macro_rules! shipped {
    ($($game:literal),*) => {
        /// Those that were trained for the shipped game of this name.
        pub fn of(game: &str) -> Option<WeightsFile> {
            #[cfg(not(web))]
            let bytes: &[u8] = match game {
                $($game => include_bytes!(concat!("../../../assets/weights/", $game)),)*
                _ => return None,
            };
            #[cfg(web)]
            let bytes = &[$($game),*].contains(&game).then(|| crate::platform::browser::host::shippedWeights(game))??;
            WeightsFile::from_bytes(bytes).ok()
        }
    };
}

shipped!(
    "amazons",
    "breakthrough",
    "chess",
    "connect6",
    "draughts",
    "einstein",
    "four-in-a-row",
    "go",
    "hex",
    "kalah",
    "nine-mens-morris",
    "order-and-chaos",
    "pente",
    "pig",
    "reversi",
    "ultimate"
);
