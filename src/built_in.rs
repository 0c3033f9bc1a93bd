//! The rule files embedded in the executable. They belong to the binary and not to the library,
//! so that editing one costs the next `cargo run` only a relink.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/prolog/", $name)))),*]
    };
}

/// The games stand in the order of the home screen.
pub const BUILT_IN: &[(&str, &str)] = embed![
    "win.pl",
    "minimax.pl",
    "games/misere.pl",
    "games/wild.pl",
    "games/morris.pl",
    "games/vanishing.pl",
    "games/notakto.pl",
    "games/numerical.pl",
    "games/ultimate.pl",
    "games/qubic.pl",
    "games/mnk.pl",
    "games/four-in-a-row.pl",
    "games/order-and-chaos.pl",
    "games/gomoku.pl",
    "games/gomoku-exact.pl",
    "games/caro.pl",
    "games/caro-exact.pl",
    "games/renju.pl",
    "games/pente.pl",
    "games/connect6.pl",
    "games/hex.pl",
    "games/reversi.pl",
    "games/breakthrough.pl",
    "lib/app.pl",
    "lib/cells.pl",
    "lib/defaults.pl",
    "lib/graph.pl",
    "lib/grid.pl",
    "lib/host.pl",
    "lib/loops.pl",
    "lib/native.pl",
    "lib/patterns.pl",
    "lib/ports.pl",
    "lib/position.pl",
    "lib/prelude.pl",
    "lib/progress.pl",
    "lib/shapes.pl",
    "lib/swi.pl",
    "lib/traced.pl",
    "lib/watch.pl",
];
