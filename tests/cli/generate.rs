use crate::support::*;
use std::io::{BufRead, BufReader};
use std::time::Duration;

fn generate(args: &str) -> Run {
    ninefold(&["generate"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), "")
}

fn column(csv: &str, index: usize) -> Vec<&str> {
    csv.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect()
}

#[test]
fn a_bank_passes_check_with_the_same_criteria() {
    let criteria = "--difficulty medium,hard --symmetry mirror --clues 24..34";
    let bank = generate(&format!("-n 10 --seed 3 -f csv {criteria}"));
    let check: Vec<_> = "check --distinct --expect 20".split(' ').chain(criteria.split(' ')).collect();
    assert_eq!(ninefold(&check, bank.exits(0)).exits(0), "");
    assert!(bank.stdout.starts_with("index,puzzle,solution,clues,difficulty,er,ep,ed,technique,minutes,level\n1,"));
    assert_eq!(column(&bank.stdout, 4), ["medium", "hard"].repeat(10));
    let rated = ninefold(&["rate", "-f", "csv"], &bank.stdout);
    for (ours, theirs) in [(3, 5), (4, 6), (5, 7), (6, 8), (7, 9), (8, 10), (9, 13), (10, 14)] {
        assert_eq!(column(&bank.stdout, ours), column(rated.exits(0), theirs));
    }
}

#[test]
fn threads_format_and_count_do_not_change_the_puzzles() {
    let bank = generate("-n 300 --seed 5 -j 1").stdout;
    assert_eq!(bank.lines().count(), 300);
    assert_eq!(generate("-n 300 --seed 5 -j 4").exits(0), bank);
    assert!(bank.starts_with(generate("-n 7 --seed 5 --simd scalar").exits(0)));
    for format in ["grid", "csv", "json", "jsonl", "sdm", "opensudoku"] {
        let written = generate(&format!("-n 3 --seed 5 -f {format}"));
        assert_eq!(ninefold(&["convert"], written.exits(0)).exits(0), &bank[..3 * 82], "{format}");
    }
}

#[test]
fn a_drawn_seed_is_told_even_when_quiet_and_repeats_the_run() {
    let first = generate("-q");
    let seed = first.stderr.strip_prefix("seed: ").unwrap().trim();
    assert_eq!(generate(&format!("--seed {seed}")).exits(0), first.exits(0));
}

#[test]
fn shards_join_into_the_whole_run() {
    for (format, count) in [("line", 5), ("csv", 5), ("grid", 5), ("grid", 1), ("csv", 0)] {
        let run = format!("-n {count} -d easy,medium --seed 9 -f {format}");
        let shards = (1..=3).map(|shard| generate(&format!("{run} --shard {shard}/3")).exits(0).to_owned());
        assert_eq!(shards.collect::<String>(), generate(&run).exits(0), "{run}");
    }
    generate("--seed 1 --shard 1/2 -f json").fails_with("cannot be joined");
    generate("--shard 1/2").fails_with("--seed");
    generate("--seed 1 --shard 3/2").fails_with("K from 1 to N");
}

#[test]
fn at_the_time_limit_it_keeps_a_gapless_start() {
    let folder = Folder::new();
    let run = folder.ninefold(&["generate", "-qn", "9000000000", "--seed", "1", "--time-limit", "1", "-o", "a.txt"]);
    run.exits(1);
    assert!(run.stderr.contains("of 9,000,000,000 puzzles missing"), "{}", run.stderr);
    let kept = folder.read("a.txt");
    assert_eq!(generate(&format!("-n {} --seed 1", kept.lines().count())).exits(0), kept);
}

#[test]
fn impossible_requests_are_refused_and_leave_no_file() {
    let folder = Folder::new();
    folder.ninefold(&["generate", "--clues", "16", "-o", "a.txt"]).fails_with("fewer than 17 clues");
    assert!(folder.names().is_empty());
    generate("-d easy --technique x-wing").fails_with("x-wing rates at least 3.2");
    generate("--technique swordfsh").fails_with("swordfish");
    generate("-n 18446744073709551615 -d easy,hard").fails_with("more puzzles than");
    generate("--time-limit nan").fails_with("number of seconds");
}

#[test]
fn a_fruitless_search_says_what_to_relax() {
    let args = ["generate", "-q", "--seed", "1", "--clues", "17", "--symmetry", "rotate90", "--time-limit", "60"];
    // Meanwhile, a run that only waits for its reader has nothing to warn of.
    let mut stalled = command(&["generate", "-qn", "9000000", "--seed", "1", "-d", "easy"]).spawn().unwrap();
    std::thread::sleep(Duration::from_secs(3));
    let mut child = command(&args).spawn().unwrap();
    let warning = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    stalled.kill().unwrap();
    assert_eq!(stalled.wait_with_output().unwrap().stderr, b"");
    let warning = warning.unwrap().unwrap();
    assert!(["no new puzzle for 10 s", "widen --clues", "drop --symmetry"].iter().all(|words| warning.contains(words)));
}

#[test]
fn stats_are_those_of_solve() {
    let folder = Folder::new();
    let bank = folder.ninefold(&["generate", "-n", "5", "--seed", "2", "--stats", "stats.csv"]);
    let (stats, solved) = (folder.read("stats.csv"), ninefold(&["solve", "--stats", "-"], bank.exits(0)).stdout);
    assert_eq!(stats.lines().next(), solved.lines().next());
    for index in [0, 3, 4, 5, 6, 8, 9, 10, 11] {
        assert_eq!(column(&stats, index), column(&solved, index));
    }
    assert_eq!(column(generate("-n 5 --seed 2 --stats -").exits(0), 3), column(&stats, 3));
}

#[test]
fn a_bank_is_extended_with_no_repeat() {
    let folder = Folder::new();
    for request in ["--seed 4 --level 1,2", "--seed 4 --size 6 -d easy,medium"] {
        let made = |more: &str| folder.run(&format!("generate {request} {more}")).exits(0).to_owned();
        let (whole, first) = (made("-n 4"), made("-n 1"));
        assert_eq!(first.clone() + &made("-n 3 --start 2"), whole);
        assert_eq!(first.clone() + &made("-n 3 --start 2 --shard 1/2") + &made("-n 3 --start 2 --shard 2/2"), whole);
        let size = if request.contains("size") { "--size 6" } else { "" };
        let disguised = run(&format!("morph --seed 1 {size}"), &first).exits(0).to_owned();
        folder.write("old.txt", &disguised);
        let others = made("-n 4 --against old.txt");
        assert!(others.lines().skip(2).eq(whole.lines().skip(2)));
        assert_eq!(run(&format!("check --distinct --expect 10 {size}"), disguised + &others).exits(0), "");
    }
    folder.run("generate --against old.txt -o old.txt").fails_with("cannot replace the --against file");
    folder.write("notes.txt", "Only some words.\n");
    folder.run("generate --against notes.txt").fails_with("has no puzzles");
    generate("--start 5").fails_with("--seed");
}
