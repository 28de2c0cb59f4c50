//! No input makes a reader panic or hang, none reads differently when cut differently, and what is read can be
//! written and read back. The readers are private, so their sources are compiled in here.

#![no_main]

#[path = "../../src/board/mod.rs"]
mod board;
#[path = "../../src/format/mod.rs"]
mod format;
#[path = "../../src/format/tests/probe.rs"]
mod probe;

use clap::ValueEnum;
use format::{InputFormat, ReadOptions};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The length picks the options, so that any sample file is a seed as it is.
    let choice = input.len();
    let options = ReadOptions {
        from: InputFormat::value_variants().get(choice % 31).copied(),
        column: ["2", "board"].get(choice % 13).map(|&name| name.to_owned()),
    };
    let outcome = probe::read_both_ways(input, &options, 1 + choice % 97);
    for text in outcome.records.iter().filter_map(|record| record.puzzle.as_ref().err()).chain(&outcome.error) {
        assert!(!text.contains(char::is_control), "{text:?}");
    }
    probe::assert_round_trips(&outcome.puzzles().into_iter().flatten().take(1).collect::<Vec<_>>());
});
