//! Checks what must hold of any text with constraints. It serves the tests and the fuzzer.

use crate::format::constraints::{link_of, pack};
use crate::format::{Blank, parse_board};
use crate::picture::svg;
use crate::record::{Board, BoardBuf};
use crate::variant::Notation;

/// Asserts that `input` makes no parser panic, by itself or as a link's JSON, and that its puzzle can be drawn, and
/// written and read back.
pub fn assert_sound(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let text =
        if text.starts_with('{') { format!("https://sudokupad.app/fpuzzles{}", pack(&text)).into() } else { text };
    match read(&text) {
        Ok(puzzle) => assert_round_trips(puzzle.view()),
        Err(cause) => assert!(!cause.contains(char::is_control), "{cause:?}"),
    }
}

fn read(text: &str) -> Result<BoardBuf, String> {
    parse_board(text, Notation::CLASSIC, None).map_err(|cause| cause.to_string())
}

fn assert_round_trips(puzzle: Board) {
    let Some(board) = puzzle.constrained() else { return };
    let (mut line, picture) = (Vec::new(), svg::file(&puzzle.into()));
    assert!(memchr::memmem::find(&picture, b"NaN").is_none());
    Blank::Dot.write_puzzle(&mut line, puzzle);
    let again = read(&String::from_utf8_lossy(&line)).expect("our lines are sound");
    // A second given in one cell comes back at another place in the list.
    if puzzle.conflict().is_some() {
        assert!(again.view().conflict().is_some() && again.view().values() == puzzle.values());
    } else {
        assert_eq!(again, board.clone().into());
    }
    // A link says some things in its own way, and so is the same only from the second time on.
    let relinked = |board| link_of(board, None, &[]).ok().map(|link| read(&link).expect("our links are sound"));
    let Some(once) = relinked(board) else { return };
    assert_eq!(once.view().values(), puzzle.values());
    if let Some(board) = once.view().constrained() {
        assert_eq!(link_of(board, None, &[]).map(|link| read(&link)), Ok(Ok(once.clone())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    const SEEDS: [&str; 4] = [
        ".Shape~4x4.Cage~7~R1C1~R1C2.Arrow~R2C1~R2C2.LittleKiller~5~R3C1.Whisper~R4C1~R4C2.X~R3C3~R3C4.~R1C1_3~R4C4_1_3",
        "1............... .NoBoxes.Jigsaw~0001022132213331.Diagonal~-1.Windoku.GreaterThan~R1C1~R2C1.Renban~R1C4~R2C4",
        r#"{"size":4,"grid":[[{"value":1,"given":true},{},{},{"givenPencilMarks":[2,3]}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],
            "arrow":[{"cells":["R2C1"],"lines":[["R2C1","R2C2"]]}],"littlekillersum":[{"cells":["R1C2","R2C1"],"value":"5"}],
            "negative":["xv"],"odd":[{"cell":"R4C4"}],"ratio":[{"cells":["R3C1","R3C2"]}],"solution":[1,2]}"#,
        "j<<<<<<<<j<<<<<<<<>>>>>>>>jA<A<A<A<0^`^`^`^`^j<<<<<<<<v>>>>>>>A9<<j<<<<<A'A'A'A'^",
    ];

    #[test]
    fn damaged_texts_are_refused_or_read_back() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for seed in SEEDS.map(str::as_bytes) {
            assert_sound(seed);
            for _ in 0..300 {
                let mut text = seed.to_vec();
                let [at, from] = [(); 2].map(|()| random.random_range(0..seed.len()));
                let piece = &seed[from..seed.len().min(from + random.random_range(0..6))];
                text.splice(at..seed.len().min(at + random.random_range(0..3)), piece.iter().copied());
                assert_sound(&text);
            }
        }
    }
}
