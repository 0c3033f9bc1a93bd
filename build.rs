//! Names the browser's build `cfg(web)`, and gives the Windows executable its icon.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    println!("cargo::rustc-check-cfg=cfg(web)");
    match env::var("CARGO_CFG_TARGET_FAMILY").as_deref() {
        Ok("wasm") => {
            println!("cargo::rustc-cfg=web");
            // The memory of a worker on the desktop, and the stack of its main thread.
            println!("cargo::rustc-link-arg-bins=--max-memory={}", 1 << 30);
            println!("cargo::rustc-link-arg-bins=-zstack-size={}", 8 << 20);
        }
        Ok("windows") => {
            if env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
                println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
            } else {
                println!("cargo::rustc-link-arg-bins=-Wl,--stack,{}", 8 << 20);
            }
            if let Err(error) = winresource::WindowsResource::new().set_icon("assets/icon.ico").compile() {
                println!("cargo::warning=the executable has no icon: {error}");
            }
        }
        _ => {}
    }
}
