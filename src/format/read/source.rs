//! An input's bytes: unpacked, decoded as a byte-order mark says, and buffered.

use super::mapping::{Mapping, RegularFile};
use super::options::ReadOptions;
use super::text::refusal;
use bytes::{Bytes, BytesMut};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use std::io::{self, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type Stream = Box<dyn Read + Send>;

/// The least that is asked of the system in one read: what a pipe holds.
const MIN_READ: usize = 1 << 16;

const PARQUET: &str = match cfg!(feature = "parquet") {
    true => "Parquet, which has its index at its end, and so is read only from a file that is named and not compressed",
    false => "Parquet, which this build leaves out",
};

/// Files that are often given by mistake, by their first bytes.
const FOREIGN: [(&[u8], &str); 13] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office file; save it as CSV or plain text"),
    (b"{\\rt", "rich text; save it as plain text"),
    (b"\xfd7zX", "xz data; pipe it through `xz -dc`"),
    (b"BZh9", "bzip2 data; pipe it through `bzip2 -dc`"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it"),
    (b"PAR1", PARQUET),
    (b"\x93NUM", "a NumPy array; export it as CSV"),
    (b"%PDF", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
];

/// The text that has arrived and is not yet taken.
pub struct Source {
    /// If there is one, it has the text, and nothing is read.
    mapping: Option<Mapping>,
    stream: Stream,
    is_file: bool,
    /// The text, and then room for more.
    buffer: BytesMut,
    filled: usize,
    /// Whether no more will arrive.
    pub ended: bool,
    pub has_bom: bool,
    /// The bytes taken from the stream, the bytes of text that came of them, and the most that may.
    taken: Arc<AtomicU64>,
    produced: u64,
    limit: u64,
}

impl Source {
    /// Waits for the first four bytes. `file` is the one that `input` reads, if it is a regular one.
    pub fn new(input: Stream, file: Option<RegularFile>, options: &ReadOptions) -> io::Result<Self> {
        let taken = Arc::new(AtomicU64::new(0));
        let (mut start, mut stream) = peek(Box::new(Counted(input, Arc::clone(&taken))))?;
        let is_gzip = start.starts_with(b"\x1f\x8b");
        let is_packed = is_gzip || matches!(start[..], [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18]);
        if is_packed {
            let packed = BufReader::with_capacity(MIN_READ, stream);
            (start, stream) = peek(Box::new(match is_gzip {
                true => Unpacked("gzip", Box::new(MultiGzDecoder::new(packed))),
                false => Unpacked("zstd", Box::new(zstd::Decoder::with_buffer(packed)?)),
            }))?;
        }
        if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(refusal(format_args!("a binary file, not plain text: it looks like {kind}")));
        }
        let has_bom = Encoding::for_bom(&start).is_some();
        Ok(Self {
            is_file: file.is_some(),
            mapping: file.filter(|_| options.may_map && !is_packed && !has_bom).and_then(Mapping::new),
            stream: Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream)),
            buffer: BytesMut::new(),
            filled: 0,
            ended: false,
            has_bom,
            taken,
            produced: 0,
            limit: options.max_unpacked.unwrap_or(u64::MAX),
        })
    }

    pub fn bytes(&self) -> &[u8] {
        self.mapping.as_ref().map_or(&self.buffer[..self.filled], |mapping| &mapping.text)
    }

    pub fn is_mapped(&self) -> bool {
        self.mapping.is_some()
    }

    /// Takes the first `length` bytes, with no copy.
    pub fn take(&mut self, length: usize) -> Bytes {
        if let Some(mapping) = &mut self.mapping {
            return mapping.text.split_to(length);
        }
        self.filled -= length;
        self.buffer.split_to(length).freeze()
    }

    /// How much of the input, before any decoding, the text that was taken stands for.
    pub fn consumed(&self) -> u64 {
        let text = self.produced - self.bytes().len() as u64;
        let taken = if self.mapping.is_some() { self.produced } else { self.taken.load(Relaxed) };
        (u128::from(taken) * u128::from(text)).checked_div(self.produced.into()).map_or(taken, |share| share as u64)
    }

    /// Adds about `wanted` bytes, or what has arrived. What has to be seen whole is read in ever larger steps.
    pub fn fill(&mut self, wanted: usize) -> io::Result<()> {
        let before = self.bytes().len();
        match &mut self.mapping {
            Some(mapping) => mapping.extend()?,
            None => self.read(wanted.max(before).max(MIN_READ))?,
        }
        self.produced += (self.bytes().len() - before) as u64;
        self.ended = self.bytes().len() == before;
        if self.produced > self.limit { Err(too_much(self.limit)) } else { Ok(()) }
    }

    fn read(&mut self, wanted: usize) -> io::Result<()> {
        if self.buffer.len() < self.filled + MIN_READ {
            self.buffer.truncate(self.filled);
            self.buffer.resize(self.filled + wanted, 0);
        }
        // A file keeps nobody waiting. Read in full, a small one that is damaged is refused before any of it is answered.
        loop {
            let length = self.stream.read(&mut self.buffer[self.filled..])?;
            self.filled += length;
            if length == 0 || self.filled == self.buffer.len() || !self.is_file {
                return Ok(());
            }
        }
    }
}

pub fn too_much(limit: u64) -> io::Error {
    refusal(format_args!("it unpacks to more than the limit of {limit} bytes"))
}

/// The first four bytes, and the whole stream. A terminal goes on after its end, so an end met here is made final.
fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut start = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut start)?;
    let rest = if start.len() < 4 { Box::new(io::empty()) } else { stream };
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}

/// Counts what is read, and reads again after a signal.
struct Counted(Stream, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => {
                    self.1.fetch_add(*result.as_ref().unwrap_or(&0) as u64, Relaxed);
                    return result;
                }
            }
        }
    }
}

/// A decompressor, whose own errors get the name of its format.
struct Unpacked(&'static str, Stream);

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.kind() {
            _ if error.raw_os_error().is_some() => error,
            ErrorKind::UnexpectedEof => refusal(format_args!("the {} data is cut short", self.0)),
            _ => refusal(format_args!("the {0} data is damaged: {error}; `{0} -dc` may unpack some of it", self.0)),
        })
    }
}
