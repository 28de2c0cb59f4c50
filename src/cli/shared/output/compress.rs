//! gzip and zstd. A file is a row of members that each unpack on their own, so the run's workers can share them out.
//! They are cut at fixed places, which gives the same bytes on any threads.

use crate::pipeline::{Chore, usable_threads};
use libdeflater::{CompressionLvl, Compressor};
use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;

/// Before compression. Larger members make a file of boards less than 1% smaller.
const MEMBER_BYTES: usize = 512 << 10;
/// Boards repeat little but single characters, so a longer search for matches takes ten times as long to gain a tenth.
const LEVEL: i32 = 1;

#[derive(Clone, Copy, Debug)]
pub enum Codec {
    Gzip,
    Zstd,
}

impl Codec {
    pub fn named_by(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Gzip, Self::Zstd].into_iter().find(|codec| extension.eq_ignore_ascii_case(codec.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Gzip => "gz",
            Self::Zstd => "zst",
        }
    }

    fn member(self, text: &[u8]) -> Vec<u8> {
        let member = match self {
            Self::Gzip => gzip(text),
            Self::Zstd => zstd(text),
        };
        member.expect("the level is valid, and the buffer holds the worst case")
    }
}

/// libdeflate is twice as fast as `flate2` at the same size of file.
fn gzip(text: &[u8]) -> Option<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::new(LEVEL).ok()?);
    let mut member = vec![0; compressor.gzip_compress_bound(text.len())];
    let length = compressor.gzip_compress(text, &mut member).ok()?;
    member.truncate(length);
    Some(member)
}

fn zstd(text: &[u8]) -> Option<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(LEVEL).ok()?;
    compressor.include_checksum(true).ok()?;
    compressor.compress(text).ok()
}

/// Compresses what is written to it. The file is whole only after [`Self::finish`].
pub struct Compressed<W> {
    out: W,
    codec: Codec,
    /// The text of the member that is being filled.
    text: Vec<u8>,
    /// In the file's order.
    members: VecDeque<Chore<Vec<u8>>>,
    /// Enough members for every worker to find one.
    most_members: usize,
}

impl<W: Write> Compressed<W> {
    pub fn new(out: W, codec: Codec) -> Self {
        Self { out, codec, text: Vec::new(), members: VecDeque::new(), most_members: 2 * usable_threads(None) }
    }

    /// There is always a last member, even of no text, since an empty file is neither gzip nor zstd.
    pub fn finish(&mut self) -> io::Result<()> {
        self.cut();
        self.write_members(0)
    }

    fn cut(&mut self) {
        let (codec, text) = (self.codec, std::mem::replace(&mut self.text, Vec::with_capacity(MEMBER_BYTES)));
        self.members.push_back(Chore::offer(move || codec.member(&text)));
    }

    /// Writes those that are ready, and as many more as leaves `left`.
    fn write_members(&mut self, left: usize) -> io::Result<()> {
        loop {
            let is_due = self.members.len() > left;
            let Some(member) = self.members.pop_front_if(|member| is_due || member.is_done()) else { break };
            self.out.write_all(&member.result())?;
        }
        Ok(())
    }
}

impl<W: Write> Write for Compressed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.text.len() == MEMBER_BYTES && !bytes.is_empty() {
            self.cut();
        }
        self.write_members(self.most_members)?;
        let taken = bytes.len().min(MEMBER_BYTES - self.text.len());
        self.text.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    fn compressed(codec: Codec, text: &[u8], piece: usize) -> Vec<u8> {
        let mut file = Compressed::new(Vec::new(), codec);
        for piece in text.chunks(piece) {
            file.write_all(piece).unwrap();
            assert!(file.members.len() <= file.most_members);
        }
        file.finish().unwrap();
        file.out
    }

    #[test]
    fn a_file_unpacks_to_its_text_and_does_not_depend_on_the_pieces() {
        let text: Vec<_> = (0..3 * MEMBER_BYTES).map(|place| (place / 5 % 251) as u8).collect();
        for length in [0, 1, MEMBER_BYTES, MEMBER_BYTES + 1, text.len()] {
            let text = &text[..length];
            let [gzip, zstd] = [Codec::Gzip, Codec::Zstd].map(|codec| {
                let file = compressed(codec, text, usize::MAX);
                assert!(!file.is_empty() && file == compressed(codec, text, 1000), "{codec:?} of {length}");
                file
            });
            let mut unpacked = Vec::new();
            flate2::read::MultiGzDecoder::new(&gzip[..]).read_to_end(&mut unpacked).unwrap();
            assert!(unpacked == text && zstd::decode_all(&zstd[..]).unwrap() == text, "{length}");
        }
    }
}
