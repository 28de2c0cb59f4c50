//! Scanning a large file of grids on the workers.
//!
//! A stretch of it is scanned as if nothing were open before it. That mostly turns out right, unless the file has
//! solutions. Where it does not, the stretch is scanned again in its turn.

use super::grids::Grids;
use super::options::ReadOptions;
use super::source::Source;
use super::text::whole_lines;
use crate::pipeline::Chore;
use bytes::Bytes;
use std::collections::VecDeque;
use std::io;

/// After so many more wasted scans than useful ones, no more are tried.
const MAX_WASTED: isize = 4;

#[derive(Default)]
pub struct ScanAhead {
    stretches: VecDeque<(Bytes, Chore<Grids>)>,
    pub wasted: isize,
}

impl ScanAhead {
    /// The next stretch of about `target` bytes with its scan, unless the source is to be read as it comes.
    pub fn next(
        &mut self,
        source: &mut Source,
        target: usize,
        options: &ReadOptions,
    ) -> io::Result<Option<(Bytes, Grids)>> {
        // One for each worker of the run, and one to hand on. Alone, a thread does better with what is still in its cache.
        let ahead = rayon::current_thread_index().map_or(0, |_| rayon::current_num_threads() + 1);
        while self.stretches.len() < ahead && self.wasted < MAX_WASTED && source.is_mapped() {
            if source.bytes().len() < target && !source.ended {
                source.fill(target)?;
            }
            let lines = &source.bytes()[..whole_lines(source.bytes(), source.ended, target).unwrap_or(0)];
            let Some(length) = end_of_last_grid(lines) else { break };
            let (text, mut grids) = (source.take(length), Grids::new(options, usize::MAX));
            grids.scanner.pairing.is_first = false;
            let copy = text.clone();
            let scan = Chore::offer(move || {
                grids.take(&copy);
                grids
            });
            self.stretches.push_back((text, scan));
        }
        Ok(self.stretches.pop_front().map(|(text, scan)| (text, scan.result())))
    }
}

/// Where a grid likely ends: at the last line that is empty or begins with a letter, below one that is neither.
fn end_of_last_grid(lines: &[u8]) -> Option<usize> {
    let starts = memchr::memrchr_iter(b'\n', lines).map(|end| end + 1).filter(|&start| start < lines.len());
    let is_between = |start: usize| lines[start].is_ascii_alphabetic() || b"\r\n#".contains(&lines[start]);
    let mut pairs = starts.clone().zip(starts.skip(1)).take(64);
    pairs.find(|&(start, above)| is_between(start) && !is_between(above)).map(|(start, _)| start)
}
