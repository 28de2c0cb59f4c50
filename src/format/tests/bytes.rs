//! Bytes: encodings, line ends, compression, limits, and inputs that pause or shrink.

use super::*;
use crate::format::{Joiner, Reader};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, Cursor, Read, Write};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn read_whole(kit: &Kit, input: impl Read + Send + 'static) -> Outcome {
    probe::drain(Reader::new(input, &kit.options), 1 << 16)
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let samples = [
        "Café\n«A»⟨ R⟩ é\n«B»⟨ R⟩\n",
        "id, puzzle⟨, regions⟩\n1, «A»⟨, R⟩\n2, «B»⟨, R⟩\n",
        "«A rows»\n«B rows»",
        "[\n{\"puzzle\":\"«A»\"⟨,\"regions\":\"R\"⟩},\n{\"puzzle\":\"«B»\"⟨,\"regions\":\"R\"⟩}\n]\n",
    ];
    for kit in kits() {
        for text in samples.map(|sample| kit.text(sample)) {
            let clean = kit.assert_reads(&text, &["«A»", "«B»"]);
            let utf16 =
                |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
            let (marked, spaced) = (format!("\u{feff}{text}"), text.replace(' ', "\u{a0}"));
            let (front, back) = text.as_bytes().split_at(50);
            let zstd = |bytes| zstd::encode_all(bytes, 1).unwrap();
            for bytes in [
                text.replace('\n', "\r\n").into_bytes(),
                text.replace('\n', "\r").into_bytes(),
                text.trim_end().into(),
                format!("{text}\u{1a}").into_bytes(),
                spaced.chars().map(|found| found as u8).collect(),
                spaced.into_bytes(),
                utf16(&marked, u16::to_be_bytes),
                gzip(&utf16(&marked, u16::to_le_bytes)),
                [gzip(front), gzip(back)].concat(),
                [zstd(front), zstd(back)].concat(),
                marked.into_bytes(),
            ] {
                let placed = |outcome: &Outcome| {
                    outcome.records.iter().map(|it| (it.line, it.puzzle.clone())).collect::<Vec<_>>()
                };
                assert_eq!(placed(&kit.read_bytes(&bytes)), placed(&clean), "{}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

#[test]
fn binary_files_are_refused_by_name() {
    for kit in kits() {
        let line = kit.text("«A»⟨ R⟩\n");
        kit.assert_refused("PK\x03\x04....", "a zip archive or a workbook");
        kit.assert_refused("\x7fELF\x02\x01\x01\0\0\0\n", "a binary file");
        kit.assert_refused(
            &line.chars().flat_map(|found| [found, '\0']).collect::<String>(),
            "UTF-16 with no byte-order mark",
        );
        assert_failed(read_whole(&kit, io::repeat(0)), "a binary file");
        for packed in [gzip(line.as_bytes()), zstd::encode_all(line.as_bytes(), 1).unwrap()] {
            assert_failed(read_whole(&kit, Cursor::new(packed[..packed.len() - 4].to_vec())), "data is cut short");
        }
        kit.assert_reads("«A»⟨ R⟩\n\0\0\n«B»⟨ R⟩\n", &["«A»", "'\\0' at column 1", "«B»"]);
    }
}

#[test]
fn an_endless_record_is_refused_after_those_before_it() {
    for kit in kits() {
        for start in ["«A»⟨ R⟩\n", "puzzle,id\n«A»⟨ R⟩,1\n\"", "[\n\"«A»⟨ R⟩\",\n\"", "«A rows»"] {
            let outcome = read_whole(&kit, Cursor::new(kit.text(start)).chain(io::repeat(b'1')));
            assert_eq!(said(&outcome), [kit.text("«A»")], "{start}");
            assert_failed(outcome, "a record is longer than the limit of 1 MiB");
        }
    }
}

#[test]
fn a_minified_array_may_be_longer_than_a_record() {
    for kit in kits() {
        let member = kit.text(&format!(r#"{{"note":"{}","puzzle":"«A»⟨ R⟩"}}"#, "-".repeat(20_000)));
        let json = format!("[{}]", vec![member; 60].join(","));
        assert_eq!(said(&read_whole(&kit, Cursor::new(json))), vec![kit.text("«A»"); 60]);
    }
}

#[test]
fn a_limit_on_unpacked_text_holds() {
    for kit in kits() {
        let options = ReadOptions { max_unpacked: Some(100_000), ..kit.options.clone() };
        let reader = Reader::new(Cursor::new(gzip(&[b' '; 200_000])), &options);
        assert_failed(probe::drain(reader, 1), "unpacks to more than");
    }
}

#[test]
fn a_whole_record_is_given_without_waiting_for_more() {
    struct Paused;
    impl Read for Paused {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader would have waited")
        }
    }
    for kit in kits() {
        for text in [
            "«A»⟨ R⟩\n",
            "«S»⟨ R⟩\r\n",
            "«A short»\n",
            "id,puzzle\n1,«A»\n",
            "{\"puzzle\":\"«A»\"}\n",
            "{\"id\":1,\"grid\":«A nested»}\n",
            "«A nested»\n",
            "«A rows»",
        ] {
            let mut reader = Reader::new(Cursor::new(kit.text(text)).chain(Paused), &kit.options);
            let mut joiner = Joiner::default();
            let mut batches =
                std::iter::from_fn(|| reader.next_chunk(1 << 20)).map(|it| joiner.join(it.parse()).0.len());
            assert_eq!(batches.find(|&records| records > 0), Some(1));
        }
    }
}

#[test]
fn a_mapped_file_reads_as_a_stream_does() {
    for kit in kits() {
        let row = kit.text(&format!("{},«A»⟨ R⟩\r\n", "n".repeat(9_000)));
        let text = format!("id,puzzle\r\n{}2,{}", row.repeat(600), kit.text("«B»⟨ R⟩"));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        let mut mapped = Reader::open(file.path(), &ReadOptions { may_map: true, ..kit.options.clone() }).unwrap();
        let (mut joiner, mut rows) = (Joiner::default(), Vec::<u8>::new());
        while let Some(chunk) = mapped.next_chunk(100_000) {
            let (records, _) = joiner.join(chunk.parse());
            assert_eq!(records.malformed(), 0);
            records.iter().for_each(|record| rows.extend(record.as_written().unwrap()));
        }
        assert!(rows == text.as_bytes()["id,puzzle\r\n".len()..]);
    }
}

#[test]
fn a_file_that_shrinks_ends_in_an_error_where_it_is_not_mapped() {
    for kit in kits() {
        let (file, line) = (tempfile::NamedTempFile::new().unwrap(), kit.text("«A»⟨ R⟩\n"));
        std::fs::write(&file, line.repeat(60_000)).unwrap();
        let mut reader = Reader::open(file.path(), &kit.options).unwrap();
        reader.next_chunk(1).unwrap();
        assert_eq!(reader.consumed() / line.len() as u64, 1);
        file.as_file().set_len(100_000).unwrap();
        let outcome = probe::drain(reader, 1 << 16);
        assert!(said(&outcome).iter().all(|found| *found == kit.boards[0]));
        assert_failed(outcome, "the file shrank");
    }
}

#[test]
fn a_mapped_file_of_grids_reads_as_a_stream_does() {
    for kit in kits() {
        let (rows, filler) = (kit.text("«A rows»"), format!("#{}\n", "-".repeat(6000)));
        let gapped = rows.replacen('\n', "\n\n", 1);
        let mut text: String = (1..200).map(|number| format!("Puzzle {number}\n«A rows»{filler}")).collect();
        for (number, odd) in
            [(20, "«O rows»\n«T rows»"), (50, "«A short»\n"), (80, &gapped), (110, "Solution 7\n\n«S rows»")]
        {
            text = text.replace(&format!("Puzzle {number}\n"), &format!("{odd}\nPuzzle {number}\n"));
        }
        let (text, file) = (kit.text(&text), tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&file, &text).unwrap();
        let placed = |outcome: Outcome| {
            let records: Vec<_> = outcome.records.into_iter().map(|it| (it.line, it.puzzle)).collect();
            (records, outcome.skipped, outcome.error)
        };
        let expected = placed(read_whole(&kit, Cursor::new(text)));
        assert_eq!(expected.0.len(), 202);
        for target in [7000, 20_000] {
            let mapped = Reader::open(file.path(), &ReadOptions { may_map: true, ..kit.options.clone() }).unwrap();
            let workers = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
            assert_eq!(placed(workers.install(|| probe::drain(mapped, target))), expected, "{target}");
        }
    }
}
