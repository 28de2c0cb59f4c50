//! A signal ends a run at any moment, and leaves no temporary file and no other process behind.
#![cfg(unix)]

use crate::faults::{Case, OLD, assert_untouched, ended, scene, wait_until, with_signals};
use crate::support::*;
use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

/// The standard error of a run that must die of this signal. Only that stops a shell's loop around it.
#[track_caller]
fn killed_by(mut child: Child, signal: i32) -> String {
    wait_until(|| child.try_wait().unwrap().is_some());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal), "{}", output.status);
    String::from_utf8(output.stderr).unwrap()
}

/// Waits until the run has its temporary file, and has written to it if it writes as it goes.
fn wait_for_mid_write(folder: &Folder, case: &Case) {
    let is_begun =
        |name: &String| name.starts_with('.') && (!case.streams || fs::metadata(folder.path(name)).unwrap().len() > 0);
    wait_until(|| folder.names().iter().any(is_begun));
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

#[test]
fn ctrl_c_and_its_kin_in_mid_write() {
    for case in Case::all() {
        for (name, number) in [("INT", 2), ("QUIT", 3), ("TERM", 15)] {
            let folder = scene();
            let (child, _stdin) = case.start(&folder, &["-o", "out"]);
            wait_for_mid_write(&folder, &case);
            signal(&child, name);
            assert!(killed_by(child, number).ends_with("interrupted\n"));
            assert_untouched(&folder, &case);
        }
    }
}

#[test]
fn ctrl_c_in_the_middle_of_one_record() {
    let folder = Folder::new();
    let endless = ["count", "--limit", "1000000000000000", "-p", &".".repeat(81), "-o", "out"];
    let child = with_signals(&mut command(&endless), libc::SIG_DFL).current_dir(folder.root()).spawn().unwrap();
    wait_until(|| !folder.names().is_empty());
    signal(&child, "INT");
    killed_by(child, 2);
    assert!(folder.names().is_empty());
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let folder = Folder::new();
    let mut solve = command(&["solve", "-o", "out"]);
    let mut child = with_signals(&mut solve, libc::SIG_IGN).current_dir(folder.root()).spawn().unwrap();
    wait_until(|| !folder.names().is_empty());
    signal(&child, "INT");
    child.stdin.take().unwrap().write_all(PUZZLE.as_bytes()).unwrap();
    ended(child).exits(0);
    assert_eq!(folder.read("out"), lines(&[SOLUTION]));
}

#[test]
fn kill_in_mid_write() {
    for case in Case::all() {
        let folder = scene();
        let (mut child, _stdin) = case.start(&folder, &["-o", "out"]);
        wait_for_mid_write(&folder, &case);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(folder.read("out"), OLD);
    }
}

/// Signals that the kernel sends within the very call that touches a file.
#[cfg(target_os = "linux")]
mod at_the_worst_moment {
    use super::*;
    use std::ffi::CStr;
    use std::os::unix::process::CommandExt;

    /// `ninefold ARGS`, which will get `signal` when `event` happens to `path` or in it.
    fn watched(folder: &Folder, args: &[&str], (path, event): (&'static CStr, u32), signal: i32) -> Command {
        const F_SETSIG: i32 = 10;
        let mut command = command(args);
        // SAFETY: between `fork` and `exec` it makes only system calls.
        unsafe {
            command.current_dir(folder.root()).pre_exec(move || {
                let watch = libc::inotify_init();
                let results = [
                    libc::inotify_add_watch(watch, path.as_ptr(), event),
                    libc::fcntl(watch, libc::F_SETOWN, libc::getpid()),
                    libc::fcntl(watch, F_SETSIG, signal),
                    libc::fcntl(watch, libc::F_SETFL, libc::O_ASYNC),
                ];
                if results.contains(&-1) { Err(std::io::Error::last_os_error()) } else { Ok(()) }
            });
        }
        command
    }

    #[track_caller]
    fn interrupt_at(event: u32, folder: &Folder, args: &[&str]) {
        let child = watched(folder, args, (c".", event), libc::SIGTERM).spawn().unwrap();
        assert!(killed_by(child, libc::SIGTERM).ends_with("interrupted\n"));
    }

    #[test]
    fn as_the_temporary_file_is_made() {
        for case in Case::all() {
            let folder = scene();
            interrupt_at(libc::IN_CREATE, &folder, &case.args("in.txt", &["-o", "out"]));
            assert_untouched(&folder, &case);
        }
        let folder = scene();
        interrupt_at(libc::IN_CREATE, &folder, &["convert", "in.txt", "-o", "{index}.svg"]);
        assert_eq!(folder.names(), ["in.txt", "out"]);
    }

    #[test]
    fn between_the_naming_of_two_outputs() {
        let folder = scene();
        interrupt_at(libc::IN_MOVED_TO, &folder, &["solve", "in.txt", "-o", "out", "--stats", "stats.csv"]);
        assert_eq!(folder.names(), ["in.txt", "out", "stats.csv"]);
        assert_eq!([folder.read("out"), folder.read("stats.csv")].map(|text| text.lines().count()), [100, 101]);
    }

    #[test]
    fn as_an_outside_solver_is_started() {
        let folder = scene();
        assert!(Command::new("cp").arg("/bin/sh").arg(folder.root()).status().unwrap().success());
        let args = ["profile", "in.txt", "--engine", "batch", "--exec", "Other=sleep 30; touch alive"];
        let path = format!("{}:{}", folder.root().display(), std::env::var("PATH").unwrap());
        let mut profile = watched(&folder, &args, (c"sh", libc::IN_OPEN), libc::SIGTERM);
        // The solver inherits a copy of standard error, so reading that to its end waits for the solver too.
        // SAFETY: between `fork` and `exec` it makes only a system call.
        unsafe {
            profile.pre_exec(|| {
                (libc::dup(libc::STDERR_FILENO) > 0).then_some(()).ok_or_else(std::io::Error::last_os_error)
            })
        };
        killed_by(profile.env("PATH", path).spawn().unwrap(), libc::SIGTERM);
        assert!(!folder.path("alive").exists());
    }
}
