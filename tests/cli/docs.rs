//! Runs the `console` blocks of the README and the docs.
//!
//! In a block, `$ ` starts a command, which a `\` at the line's end continues. The lines up to the next command are
//! its exact standard output, where `...` on a line of its own stands for any lines. It must exit with 0, unless
//! `$ echo $?` follows and shows another code. The commands of one page share a scratch folder with a copy of `data/`.
#![cfg(unix)]

use crate::support::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
    code: i32,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::<Example>::new();
    let mut lines = page.lines();
    while lines.any(|line| line == "```console") {
        let before = examples.len();
        let mut block = lines.by_ref().take_while(|&line| line != "```");
        while let Some(line) = block.next() {
            match (examples[before..].last_mut(), line.strip_prefix("$ ")) {
                (Some(example), _) if example.command.ends_with('\\') => example.command += &format!("\n{line}"),
                (Some(example), Some("echo $?")) => example.code = block.next().unwrap().parse().unwrap(),
                (_, Some(command)) => {
                    examples.push(Example { command: command.to_owned(), output: Vec::new(), code: 0 })
                }
                (Some(example), None) => example.output.push(line),
                (None, None) => panic!("a console block starts with {line:?}, not with a command"),
            }
        }
    }
    examples
}

fn fits(output: &[&str], pattern: &[&str]) -> bool {
    match pattern {
        [] => output.is_empty(),
        ["...", rest @ ..] => (0..=output.len()).any(|skipped| fits(&output[skipped..], rest)),
        [line, rest @ ..] => output.first() == Some(line) && fits(&output[1..], rest),
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

/// Runs a page's examples, and describes those that go wrong.
fn faults_of(page: &Path, root: &Path) -> Vec<String> {
    let folder = Folder::new();
    fs::create_dir(folder.path("data")).unwrap();
    for file in files_in(&root.join("data")) {
        fs::copy(&file, folder.path("data").join(file.file_name().unwrap())).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let fault = |Example { command, output, code: expected }| {
        let mut shell = Command::new("bash");
        shell
            .args(["-o", "pipefail", "-c", &command])
            .current_dir(folder.root())
            .env("PATH", &path)
            .stdin(Stdio::null());
        let Run { code, stdout, stderr } = shell.output().unwrap().into();
        let is_right = code == expected && fits(&stdout.lines().collect::<Vec<_>>(), &output);
        let shown = stdout.lines().take(40).collect::<Vec<_>>().join("\n");
        (!is_right).then(|| format!("{}\n$ {command}\n{shown}\n{stderr}(exit {code})", page.display()))
    };
    examples(&fs::read_to_string(page).unwrap()).into_iter().filter_map(fault).collect()
}

#[test]
fn the_examples_do_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = files_in(root).chain(files_in(&root.join("docs")));
    let pages: Vec<_> = pages.filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect();
    assert!(pages.iter().any(|page| !examples(&fs::read_to_string(page).unwrap()).is_empty()));
    let faults: Vec<_> = pages.iter().flat_map(|page| faults_of(page, root)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn dots_stand_for_any_lines_and_nothing_else_is_loose() {
    assert!(fits(&["a", "b", "c"], &["a", "..."]) && fits(&["a", "c"], &["...", "a", "...", "c"]));
    assert!(!fits(&["a", "b"], &["a"]) && !fits(&["a"], &["a", "b"]) && !fits(&["a", "b"], &["...", "a"]));
}
