//! What installing from the repository needs.

use std::process::Command;

use crate::support::*;

/// `cargo install --git` refuses a repository in which two packages have binaries.
#[test]
fn the_browsers_tool_is_no_second_binary() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1", "--manifest-path"];
    let output = Command::new(env!("CARGO")).args(arguments).arg(project_file("web/bindings/Cargo.toml")).output();
    let metadata: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let targets = metadata["packages"][0]["targets"].as_array().unwrap();
    assert_eq!(targets.iter().map(|target| &target["kind"][0]).collect::<Vec<_>>(), ["example"]);
}
