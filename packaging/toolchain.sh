# shellcheck shell=bash
# Finds a Rust that can build for another target. Sourced by scripts, in the project's root.

mkdir -p "${CARGO_TARGET_DIR:-target}"
target_dir=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
tools=$target_dir/tools

has_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ]
}

# Where rustup cannot add a target, conda-forge's Rust has it, or the source to build it from.
use_conda_rust() {
    local version=1.96.0 packages=(rust rust-src rust-std-wasm32-unknown-unknown rust-std-aarch64-apple-darwin)
    if [ ! -x "$tools/rust/bin/cargo" ]; then
        command -v micromamba >/dev/null || { echo "error: run \`rustup target add $1\` first" >&2 && exit 1; }
        micromamba create --yes --quiet --prefix "$tools/rust" --channel conda-forge "${packages[@]/%/=$version}"
    fi
    export PATH=$tools/rust/bin:$PATH
    unset RUSTUP_TOOLCHAIN RUSTC CARGO
}

# Leaves in `target_flags` what cargo needs for it.
use_target() {
    target_flags=(--target "$1")
    if has_target "$1" || { rustup target add "$1" 2>/dev/null && has_target "$1"; }; then return; fi
    use_conda_rust "$1"
    [ "$1" = x86_64-pc-windows-gnu ] || return 0
    export RUSTC_BOOTSTRAP=1
    target_flags+=(-Zbuild-std)
    local objects name
    objects=$(rustc --print target-libdir --target "$1")
    mkdir -p "$objects"
    for name in rsbegin rsend; do
        [ -f "$objects/$name.o" ] || rustc --target "$1" --emit=obj -o "$objects/$name.o" \
            "$(rustc --print sysroot)/lib/rustlib/src/rust/library/rtstartup/$name.rs"
    done
}
