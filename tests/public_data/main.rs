//! Tests on published puzzle sets. The sets are not ours to ship: put them in `../shared/data`, and run
//! `cargo test -- --include-ignored`.

mod constraints;
mod datasets;
mod formats;
mod rating;
mod solve;
mod variants;

use std::path::{Path, PathBuf};
use std::process::Command;

/// The path of a file or folder of the public data.
fn data(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The exit code and the standard output of `ninefold ARGS FILE`.
fn ninefold(args: &[&str], file: &Path) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_ninefold")).args(args).arg(file).output().unwrap();
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}
