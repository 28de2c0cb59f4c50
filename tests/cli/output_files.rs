//! What becomes of the file that an output replaces, and what an output's name asks for.
#![cfg(unix)]

use crate::faults::{Case, OLD, assert_untouched, ended, scene, wait_until};
use crate::support::*;
use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

fn mode(folder: &Folder, name: &str) -> u32 {
    fs::metadata(folder.path(name)).unwrap().mode() & 0o7777
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Waits for a run's temporary file, and gives its name.
fn temporary(folder: &Folder) -> String {
    let find = || folder.names().into_iter().find(|name| name.starts_with(".ninefold-"));
    wait_until(|| find().is_some());
    find().unwrap()
}

#[test]
fn a_run_with_no_record_leaves_the_old_file() {
    for case in Case::all().iter().filter(|case| !["generate", "check"].contains(&case.name.as_str())) {
        for text in ["", "my notes\n"] {
            let folder = scene();
            folder.write("in.txt", text);
            folder.ninefold(&case.args("in.txt", &["-o", "out"]));
            assert_untouched(&folder, case);
        }
    }
}

#[test]
fn a_run_that_makes_nothing_says_so() {
    for words in [
        format!("convert -p {MALFORMED} -f csv"),
        format!("minimize -p {UNSOLVABLE}"),
        "solve --stats stats.csv".to_owned(),
        "filter bad.csv".to_owned(),
        "generate -n 0".to_owned(),
        "generate --clues 18 --time-limit 0.001".to_owned(),
    ] {
        let folder = scene();
        folder.write("bad.csv", format!("id,puzzle\n1,{MALFORMED}\n"));
        let run = folder.run(&format!("{words} -q -o out"));
        assert!(run.code <= 1 && run.stderr.contains("out is left as it was"), "{words}: {run:?}");
        assert_eq!(folder.read("out"), OLD, "{words}");
    }
}

#[test]
fn an_empty_result_is_a_result() {
    for words in ["filter in.txt --clues 80", "check in.txt", "generate -n 1 --seed 1 --shard 2/2"] {
        let folder = scene();
        folder.run(&format!("{words} -o out")).exits(0);
        assert_eq!(folder.read("out"), "", "{words}");
    }
    // An earlier report of success must not outlive the puzzles.
    let folder = scene();
    folder.run("check -f junit -o out").exits(1);
    assert!(folder.read("out").contains("<failure"));
    // With no old file to keep, the next step of a script finds a table.
    folder.run("solve -o new.csv").exits(0);
    assert!(folder.read("new.csv").starts_with("index,"));
}

#[test]
fn a_file_is_private_until_it_replaces_the_old_one() {
    let folder = scene();
    set_mode(&folder, "out", 0o664);
    let (child, stdin) = Case { name: "solve".into(), streams: true }.start(&folder, &["-o", "out"]);
    assert_eq!(mode(&folder, &temporary(&folder)), 0o600);
    drop(stdin);
    ended(child).exits(0);
    assert_eq!(mode(&folder, "out"), 0o664);
}

#[test]
fn a_result_that_cannot_take_its_name_is_kept() {
    let folder = scene();
    let solve = Case { name: "solve".into(), streams: true };
    let (child, stdin) = solve.start(&folder, &["-o", "new", "--stats", "stats.csv"]);
    wait_until(|| folder.names().len() == 4);
    fs::create_dir(folder.path("new")).unwrap();
    drop(stdin);
    let (run, kept) = (ended(child), temporary(&folder));
    run.fails_with("the result is kept in ");
    assert!(run.stderr.contains(&kept));
    assert_eq!(folder.read(&kept), lines(&[SOLUTION; 100]));
    assert_eq!(folder.read("stats.csv").lines().count(), 101);
}

#[test]
fn pictures_take_their_names_only_when_the_run_is_sure() {
    let folder = scene();
    folder.write("1.svg", OLD);
    set_mode(&folder, "1.svg", 0o640);
    fs::create_dir(folder.path("3.svg")).unwrap();
    folder.run("convert in.txt -o {index}.svg").fails_with("cannot write 3.svg");
    assert_eq!(folder.names(), ["1.svg", "3.svg", "in.txt", "out"]);
    assert_eq!(folder.read("1.svg"), OLD);

    fs::remove_dir(folder.path("3.svg")).unwrap();
    folder.run("convert in.txt -o {index}.svg").exits(0);
    assert_eq!(folder.names().len(), 102);
    assert!(folder.read("1.svg").contains("<svg"));
    assert_eq!([mode(&folder, "1.svg"), mode(&folder, "2.svg")], [0o640, mode(&folder, "in.txt")]);
}

#[test]
fn the_extension_of_a_format_that_the_command_does_not_write_is_refused() {
    let folder = scene();
    for words in [
        "repair -o x.svg",
        "book -o x.svg",
        "book -o x.csv",
        "solve -o x.HTML.gz",
        "count -o x.xml",
        "rate -f csv -o x.sdk",
        "summary -o x.pdf",
        "solve --stats x.svg",
        "summary --html x.csv",
        "convert -o x.gz.zst",
    ] {
        folder.run(&format!("{words} in.txt")).fails_with("this command makes no .");
    }
    assert_eq!(folder.names(), ["in.txt", "out"]);
    for (words, name, content) in
        [("solve", "x.svg", "<svg"), ("summary", "x.htm", "<html"), ("check", "x.xml", "<testsuite")]
    {
        folder.run(&format!("{words} in.txt -o {name}")).exits(0);
        assert!(folder.read(name).contains(content), "{name}");
    }
}

#[test]
fn compressed_files_hold_the_plain_one_and_are_the_same_on_any_threads() {
    let folder = scene();
    folder.write("in.txt", bank().repeat(200));
    folder.run("convert in.txt -o plain.jsonl").exits(0);
    let [gzip, zstd] = ["gz", "zst"].map(|extension| {
        let [one, many] = [1, 3].map(|threads| {
            let name = format!("{threads}.jsonl.{extension}");
            folder.run(&format!("convert in.txt -j {threads} -o {name}")).exits(0);
            fs::read(folder.path(&name)).unwrap()
        });
        assert!(one == many, "{extension}");
        one
    });
    let (plain, mut unpacked) = (folder.read("plain.jsonl"), String::new());
    flate2::read::MultiGzDecoder::new(&gzip[..]).read_to_string(&mut unpacked).unwrap();
    assert!(plain.len() > 1 << 20 && unpacked == plain);
    assert!(zstd::decode_all(&zstd[..]).unwrap() == plain.as_bytes());
}

#[cfg(target_os = "linux")]
mod as_root {
    use super::*;
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const ACCESS: &str = "system.posix_acl_access";
    const STRANGER: u32 = 4321;

    /// As Linux stores `user::rw-, user:4321:rw-, group::---, mask::rw-, other::---`.
    fn acl() -> Vec<u8> {
        let mut acl = 2_u32.to_le_bytes().to_vec();
        for (tag, rights, id) in [(1_u16, 6_u16, !0), (2, 6, STRANGER), (4, 0, !0), (16, 6, !0), (32, 0, !0)] {
            acl.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        acl
    }

    /// Its owner, group, mode and ACL.
    fn access(folder: &Folder, name: &str) -> (u32, u32, u32, Option<Vec<u8>>) {
        let (about, mut acl) = (fs::metadata(folder.path(name)).unwrap(), [0; 256]);
        let length = getxattr(folder.path(name), ACCESS, &mut acl[..]).ok();
        (about.uid(), about.gid(), about.mode(), length.map(|length| acl[..length].to_vec()))
    }

    #[test]
    #[ignore = "needs root"]
    fn a_replaced_file_keeps_its_owner_and_has_just_its_old_acl() {
        for (name, option) in [("out", "out"), ("1.svg", "{index}.svg")] {
            for has_own_acl in [true, false] {
                let folder = Folder::new();
                folder.write(name, OLD);
                std::os::unix::fs::chown(folder.path(name), Some(1234), Some(2345)).unwrap();
                let (holder, attribute) = if has_own_acl { (name, ACCESS) } else { (".", "system.posix_acl_default") };
                setxattr(folder.path(holder), attribute, &acl(), XattrFlags::empty()).unwrap();
                let before = access(&folder, name);
                assert_eq!(before.3.is_some(), has_own_acl);
                folder.run(&format!("solve -p {PUZZLE} -o {option}")).exits(0);
                assert_ne!(folder.read(name), OLD);
                assert_eq!(access(&folder, name), before);
            }
        }
    }

    #[test]
    #[ignore = "needs root"]
    fn another_user_s_file_stays_theirs_whether_or_not_its_folder_is_open() {
        let programs = Folder::new();
        set_mode(&programs, ".", 0o755);
        assert!(
            Command::new("cp").arg(env!("CARGO_BIN_EXE_ninefold")).arg(programs.root()).status().unwrap().success()
        );
        for folder_mode in [0o777, 0o755] {
            let folder = Folder::new();
            folder.write("out", OLD.repeat(100));
            set_mode(&folder, "out", 0o666);
            set_mode(&folder, ".", folder_mode);
            let before = access(&folder, "out");
            let mut solve = Command::new(programs.path("ninefold"));
            solve.args(["solve", "-p", PUZZLE, "-o", "out"]).current_dir(folder.root()).uid(STRANGER).gid(STRANGER);
            Run::from(solve.output().unwrap()).exits(0);
            assert_eq!((folder.read("out"), access(&folder, "out")), (lines(&[SOLUTION]), before));
            assert_eq!(folder.names(), ["out"]);
        }
    }

    #[test]
    #[ignore = "needs root"]
    fn a_mounted_file_is_written_over() {
        let folder = scene();
        folder.write("mounted", OLD.repeat(1000));
        let mut shell = Command::new("unshare");
        shell.args(["-rm", "sh", "-c", r#"mount --bind mounted out && "$0" solve in.txt -o out"#]);
        Run::from(shell.arg(env!("CARGO_BIN_EXE_ninefold")).current_dir(folder.root()).output().unwrap()).exits(0);
        assert_eq!(folder.read("mounted"), lines(&[SOLUTION; 100]));
        assert_eq!(folder.names(), ["in.txt", "mounted", "out"]);
    }

    #[test]
    #[ignore = "needs root"]
    fn a_container_s_first_process_ends_at_a_signal() {
        let folder = scene();
        let script = r#"(until ls .ninefold-* 2>&-; do sleep 0.01; done; kill -TERM $$) & exec "$0" solve -o out"#;
        let mut shell = Command::new("unshare");
        shell.args(["-rpf", "sh", "-c", script, env!("CARGO_BIN_EXE_ninefold")]).current_dir(folder.root());
        let (silent, _writer) = std::io::pipe().unwrap();
        Run::from(shell.stdin(silent).output().unwrap()).exits(128 + libc::SIGTERM);
        assert_eq!(folder.names(), ["in.txt", "out"]);
    }
}
