//! What goes wrong around a run, tried on every command. No fault leaves a partial file, loses the old one, or ends a
//! run without a word.
#![cfg(unix)]

use crate::support::*;
use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub const OLD: &str = "the old file\n";

/// A command that writes something for the puzzles of [`scene`].
pub struct Case {
    pub name: String,
    /// Whether it writes as it goes, and not only at the end.
    pub streams: bool,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let names = batch_commands().into_iter().chain(["generate".to_owned()]);
        names
            .map(|name| Self { streams: !["profile", "book", "score", "summary"].contains(&name.as_str()), name })
            .collect()
    }

    fn readers() -> impl Iterator<Item = Self> {
        Self::all().into_iter().filter(|case| case.name != "generate")
    }

    /// Whether its output only speaks of the puzzles.
    fn is_report(&self) -> bool {
        ["check", "profile", "book", "score", "summary"].contains(&self.name.as_str())
    }

    /// The arguments that make it read `input`, which is endless if it is `-`, and then `more`.
    pub fn args<'a>(&'a self, input: &'a str, more: &[&'a str]) -> Vec<&'a str> {
        let own: &[&str] = match self.name.as_str() {
            "generate" => &["-n", if input == "-" { "1000000000" } else { "100" }],
            "check" => &[input, "--solved"],
            "count" => &[input, "-f", "csv"],
            "score" => &[input, "--answers", "in.txt"],
            "profile" => &[input, "--engine", "single"],
            _ => &[input],
        };
        [&[self.name.as_str()], own, more].concat()
    }

    /// Starts it on puzzles that do not end until it does, or until the returned pipe is dropped.
    pub fn start(&self, folder: &Folder, more: &[&str]) -> (Child, std::process::ChildStdin) {
        let mut child = with_signals(&mut command(&self.args("-", more)), libc::SIG_DFL)
            .current_dir(folder.root())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let _ = stdin.write_all(bank().as_bytes());
        (child, stdin)
    }
}

/// Starts it with Ctrl-C and Ctrl-\\ ignored or not, however the tests were started, and with no core dump.
pub fn with_signals(command: &mut Command, action: libc::sighandler_t) -> &mut Command {
    // SAFETY: between `fork` and `exec` it makes only three system calls.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGINT, action);
            libc::signal(libc::SIGQUIT, action);
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            Ok(())
        })
    }
}

/// A folder with `in.txt`, and with `out` as an earlier run left it.
pub fn scene() -> Folder {
    let folder = Folder::new();
    folder.write("in.txt", bank());
    folder.write("out", OLD);
    folder
}

#[track_caller]
pub fn assert_untouched(folder: &Folder, case: &Case) {
    assert_eq!(folder.names(), ["in.txt", "out"], "{}", case.name);
    assert_eq!(folder.read("out"), OLD, "{}", case.name);
}

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Waits for the end of a run without reading its output.
#[track_caller]
pub fn ended(mut child: Child) -> Run {
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_full_disk() {
    for case in Case::all() {
        let folder = scene();
        // A limit on the size of files fails a write part of the way, as a full disk does.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -f 0; exec "$0" "$@""#, env!("CARGO_BIN_EXE_ninefold")]);
        let run = shell.args(case.args("in.txt", &["-o", "out"])).current_dir(folder.root()).output().unwrap();
        Run::from(run).fails_with("cannot write out: File too large");
        assert_untouched(&folder, &case);
        if cfg!(target_os = "linux") {
            folder
                .ninefold(&case.args("in.txt", &["-o", "/dev/full"]))
                .fails_with("cannot write /dev/full: No space left");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_ends_the_run_while_its_input_is_silent() {
    for case in Case::all().iter().filter(|case| case.streams) {
        let (child, _stdin) = case.start(&scene(), &["-j", "3", "-o", "/dev/full"]);
        ended(child).fails_with("No space left");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_side_output_keeps_the_main_one_from_its_name() {
    let folder = scene();
    folder.ninefold(&["solve", "in.txt", "-o", "out", "--stats", "/dev/full"]).fails_with("No space left");
    assert_eq!((folder.names().len(), folder.read("out").as_str()), (2, OLD));
}

#[test]
fn an_input_that_cannot_be_read_stops_the_run_before_any_work() {
    for case in Case::readers() {
        let folder = scene();
        let cause = "cannot read absent.txt: No such file";
        let run = folder.ninefold(&case.args("in.txt", &["absent.txt"]));
        run.fails_with(cause);
        assert_eq!(run.stdout, "");
        folder.ninefold(&case.args("in.txt", &["absent.txt", "-o", "out"])).fails_with(cause);
        fs::set_permissions(folder.path("in.txt"), Permissions::from_mode(0o000)).unwrap();
        // The superuser can read it all the same.
        if File::open(folder.path("in.txt")).is_err() {
            folder.ninefold(&case.args("in.txt", &["-o", "out"])).fails_with("Permission denied");
        }
        assert_untouched(&folder, &case);
    }
}

#[test]
fn an_input_that_goes_bad_part_of_the_way() {
    let folder = scene();
    folder.ninefold(&["filter", "in.txt", "-o", "whole.gz"]).exits(0);
    let whole = fs::read(folder.path("whole.gz")).unwrap();
    for case in Case::readers() {
        let folder = scene();
        folder.write("in.txt", &whole[..whole.len() - 100]);
        folder.ninefold(&case.args("in.txt", &["-o", "out"])).fails_with("cannot read in.txt");
        assert_untouched(&folder, &case);
    }
}

/// Several threads can fault at once, or one while another tidies up.
#[test]
fn a_file_that_shrinks_while_it_is_read() {
    for threads in ["1", "3"] {
        let folder = scene();
        folder.write("in.txt", lines(&[PUZZLE]).repeat(400_000));
        let args = ["solve", "-j", threads, "in.txt", "--stats", "out"];
        let mut child = command(&args).current_dir(folder.root()).spawn().unwrap();
        // The run has begun, and cannot get far while nobody reads its output.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        folder.write("in.txt", "");
        Run::from(child.wait_with_output().unwrap()).fails_with("cannot read in.txt");
        assert_eq!((folder.names().len(), folder.read("out").as_str()), (2, OLD));
    }
}

#[test]
fn an_output_that_cannot_be_made() {
    for case in Case::all() {
        let folder = scene();
        for name in ["absent/out", ".", "absent/", "out/below"] {
            folder.ninefold(&case.args("in.txt", &["-o", name])).fails_with(&format!("cannot write {name}: "));
        }
        assert_untouched(&folder, &case);
    }
}

#[test]
fn an_output_that_names_the_input_replaces_it_whole_or_is_refused() {
    for case in Case::readers().filter(|case| !case.is_report() && case.name != "morph") {
        let folder = scene();
        let elsewhere = folder.ninefold(&case.args("in.txt", &["-o", "out"]));
        let in_place = folder.ninefold(&case.args("in.txt", &["-o", "in.txt"]));
        if in_place.code == 2 && !["convert", "dedupe", "filter", "minimize"].contains(&case.name.as_str()) {
            in_place.fails_with("would be lost");
            assert_eq!(folder.read("in.txt"), bank());
        } else {
            in_place.exits(elsewhere.code);
            assert_eq!(folder.read("in.txt"), folder.read("out"), "{}", case.name);
            assert!(case.name == "minimize" || folder.read("in.txt").contains(&bank()[..81]), "{}", case.name);
        }
    }
}

#[test]
fn a_report_never_replaces_the_input() {
    let folder = scene();
    for [name, option] in [["solve", "--stats"], ["dedupe", "--duplicates"], ["profile", "--html"]] {
        let run = command(&[name, "in.txt", option, "./in.txt"]).current_dir(folder.root()).output().unwrap();
        Run::from(run).fails_with("a report cannot replace the input in.txt");
        assert_eq!(folder.read("in.txt"), bank());
    }
    folder.ninefold(&["dedupe", "--against", "in.txt", "--duplicates", "in.txt"]).fails_with("cannot replace");
    folder.ninefold(&["dedupe", "--against", "in.txt", "-o", "in.txt"]).fails_with("cannot replace");
    for case in Case::readers().filter(Case::is_report) {
        folder.ninefold(&case.args("in.txt", &["-o", "in.txt"])).fails_with("a report cannot replace the input in.txt");
    }
    assert_eq!(folder.read("in.txt"), bank());
}

#[test]
fn an_input_is_rewritten_only_if_all_of_it_was_read() {
    let damaged = [("a damaged record", lines(&[PUZZLE, MALFORMED])), ("no puzzle", "my notes\n".to_owned())];
    for case in Case::readers().filter(|case| !case.is_report()) {
        for (what, text) in &damaged {
            let folder = scene();
            folder.write("in.txt", text);
            folder.ninefold(&case.args("in.txt", &["-o", "in.txt"])).fails_with("in.txt is left as it was");
            assert_eq!(&folder.read("in.txt"), text, "{} with {what}", case.name);
            assert_untouched(&folder, &case);
        }
    }
}

#[test]
fn text_is_not_written_under_a_binary_format_s_name() {
    for case in Case::all() {
        let folder = scene();
        for name in ["a.npy", "a.XLSX", "a.zip"] {
            folder.ninefold(&case.args("in.txt", &["-o", name])).fails_with("this command makes no .");
        }
        assert_untouched(&folder, &case);
    }
}

#[test]
fn a_named_file_is_finished_though_nobody_reads_the_other_output() {
    let folder = scene();
    folder.write("in.txt", lines(&[PUZZLE]).repeat(20_000));
    let stats = ["solve", "in.txt", "-o", "out", "--stats", "-"];
    for (args, rows) in [(&stats[..], 20_000), (&["dedupe", "in.txt", "--duplicates", "out"], 1 + 19_999)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::from(command(args).current_dir(folder.root()).stdout(writer).output().unwrap()).exits(0);
        assert_eq!(folder.read("out").lines().count(), rows);
    }
}

#[test]
fn a_run_refuses_to_read_its_own_output() {
    let folder = scene();
    let appended = File::options().append(true).open(folder.path("in.txt")).unwrap();
    let run = command(&["solve", "in.txt"]).current_dir(folder.root()).stdout(appended).output().unwrap();
    Run::from(run).fails_with("it is also the output");
    assert_eq!(folder.read("in.txt"), bank());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for case in Case::all() {
        let (folder, (reader, writer)) = (scene(), std::io::pipe().unwrap());
        drop(reader);
        let args = case
            .args("in.txt", if ["generate", "morph"].contains(&case.name.as_str()) { &["--seed", "1"] } else { &[] });
        let run = Run::from(command(&args).current_dir(folder.root()).stdout(writer).output().unwrap());
        assert_eq!(run.code, i32::from(case.name == "check"), "{}: {}", case.name, run.stderr);
        assert!(!run.stderr.contains("error") && !run.stderr.contains("panic"), "{}: {}", case.name, run.stderr);
    }
}

#[test]
fn a_stalled_reader_stops_the_input_from_being_taken() {
    let mut child = command(&["filter", "-j", "3"]).stderr(Stdio::null()).spawn().unwrap();
    let (mut stdin, block) = (child.stdin.take().unwrap(), lines(&[PUZZLE]).repeat(10_000));
    let (sender, taken) = std::sync::mpsc::channel();
    std::thread::spawn(move || (0..200).try_for_each(|_| sender.send(stdin.write_all(block.as_bytes()))));
    let blocks = std::iter::from_fn(|| taken.recv_timeout(Duration::from_millis(500)).ok()).count();
    assert!(blocks < 40, "{blocks} blocks of 820 kB were taken");
    // When the reader comes back, nothing has been lost.
    assert_eq!(std::io::copy(&mut child.stdout.take().unwrap(), &mut std::io::sink()).unwrap(), 200 * 820_000);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_output_keeps_its_mode_and_its_links() {
    let folder = scene();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.path("out"), Permissions::from_mode(0o640)).unwrap();
    symlink("out", folder.path("link")).unwrap();
    symlink("new", folder.path("dangling")).unwrap();
    for (link, target) in [("link", "out"), ("dangling", "new")] {
        folder.ninefold(&["solve", "-p", PUZZLE, "-o", link]).exits(0);
        assert!(folder.path(link).is_symlink() && folder.read(target) == lines(&[SOLUTION]));
    }
    assert_eq!((mode("out"), mode("new")), (0o640, mode("in.txt")));
}

#[test]
fn pipes_and_descriptors_are_written_directly() {
    let folder = scene();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let child = command(&["solve", "-p", PUZZLE, "-o", "pipe"]).current_dir(folder.root()).spawn().unwrap();
    assert_eq!(folder.read("pipe"), lines(&[SOLUTION]));
    ended(child).exits(0);

    let appended = File::options().append(true).open(folder.path("out")).unwrap();
    assert!(command(&["solve", "-p", PUZZLE, "-o", "/dev/stdout"]).stdout(appended).output().unwrap().status.success());
    assert_eq!(folder.read("out"), format!("{OLD}{SOLUTION}\n"));
}
