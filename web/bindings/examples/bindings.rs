//! `bindings APP.wasm FOLDER`: the one job of wasm-bindgen's command that the site needs, without its web server and client.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, folder] = &arguments[..] else { bail!("usage: bindings APP.wasm FOLDER") };
    Bindgen::new().input_path(input).web(true)?.typescript(false).generate(folder)
}
