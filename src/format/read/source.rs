//! An input's bytes: unpacked, decoded as a byte-order mark says, and buffered.

use super::file::{RegularFile, Text};
use super::text::refusal;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use memmap2::Mmap;
use std::io::{self, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

type Stream = Box<dyn Read + Send>;

/// The least that is asked of the system in one read: what a pipe holds.
const MIN_READ: usize = 1 << 16;
/// With room for so much more, the buffer does not grow.
const MAX_READ: usize = 1 << 20;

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

/// The text that has arrived and is not yet consumed.
pub struct Source {
    stream: Stream,
    /// Whether `stream` has its decoders yet. Choosing them takes a read, which may wait.
    decoded: bool,
    /// The file behind `stream`, for as long as it can be mapped in place of reading.
    file: Option<RegularFile>,
    /// The text lies from `start` to `end` of the window if there is one, else of the buffer.
    window: Option<Arc<Mmap>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    is_file: bool,
    has_bom: bool,
    /// The bytes taken from the input, and the bytes of text that came of them.
    taken: Arc<AtomicU64>,
    produced: u64,
}

impl Source {
    pub fn of_file(file: RegularFile, may_map: bool) -> Self {
        Self { file: may_map.then(|| file.clone()), is_file: true, ..Self::new(file) }
    }

    pub fn new(input: impl Read + Send + 'static) -> Self {
        let taken = Arc::new(AtomicU64::new(0));
        let stream = Box::new(Counted { input, taken: Arc::clone(&taken) });
        Self {
            stream,
            decoded: false,
            file: None,
            window: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            is_file: false,
            has_bom: false,
            taken,
            produced: 0,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.window.as_ref().map_or(&self.buffer[..], |window| window)[self.start..self.end]
    }

    /// Consumes the first `length` bytes, for a chunk to keep.
    pub fn take(&mut self, length: usize) -> Text {
        let range = self.start..self.start + length;
        self.start = range.end;
        match &self.window {
            Some(window) => Text::Mapped(Arc::clone(window), range),
            None => Text::Copied(self.buffer[range].to_vec()),
        }
    }

    pub fn skip(&mut self, length: usize) {
        self.start += length;
    }

    /// Whether no more will arrive.
    pub fn ended(&self) -> bool {
        self.ended
    }

    pub fn has_bom(&self) -> bool {
        self.has_bom
    }

    /// How much of the input, before any decoding, the consumed text stands for.
    pub fn consumed(&self) -> u64 {
        let (taken, text) = (self.taken.load(Ordering::Relaxed), self.produced - self.bytes().len() as u64);
        (u128::from(taken) * u128::from(text)).checked_div(self.produced.into()).map_or(taken, |share| share as u64)
    }

    /// The bytes of text that have arrived in all.
    pub fn produced(&self) -> u64 {
        self.produced
    }

    /// Reads once, so it waits only if nothing at all has arrived.
    pub fn fill(&mut self, wanted: usize) -> io::Result<()> {
        let length = if !std::mem::replace(&mut self.decoded, true) {
            self.add_decoders()?;
            self.read(wanted)?
        } else if let Some(length) = self.map()? {
            length
        } else {
            self.read(wanted)?
        };
        self.end += length;
        self.produced += length as u64;
        self.ended = length == 0;
        Ok(())
    }

    /// Moves the window on, and returns how many bytes that adds. Once it cannot, the rest is read.
    fn map(&mut self) -> io::Result<Option<usize>> {
        let (kept, taken) = (self.end - self.start, self.taken.load(Ordering::Relaxed));
        let Some(file) = self.file.take() else { return Ok(None) };
        let Some(window) = file.map(taken - kept as u64..taken)? else { return Ok(None) };
        let length = window.len() - kept;
        self.taken.fetch_add(length as u64, Ordering::Relaxed);
        (self.file, self.window, self.start, self.end) = (Some(file), Some(Arc::new(window)), 0, kept);
        Ok(Some(length))
    }

    fn read(&mut self, wanted: usize) -> io::Result<usize> {
        let kept = self.end - self.start;
        let limit = kept + wanted.max(MIN_READ);
        if self.buffer.len() < kept + wanted.clamp(MIN_READ, MAX_READ) || self.window.is_some() {
            // Fresh zeroed pages cost nothing until they are used, and a small input uses few.
            let mut larger = vec![0; limit + limit / 4];
            larger[..kept].copy_from_slice(self.bytes());
            (self.buffer, self.window) = (larger, None);
        } else if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
        }
        (self.start, self.end) = (0, kept);
        let limit = limit.min(self.buffer.len());
        let mut end = kept;
        // A file keeps nobody waiting. Read in full, a small one that is damaged is refused before any of it is answered.
        loop {
            let length = self.stream.read(&mut self.buffer[end..limit])?;
            end += length;
            if length == 0 || end == limit || !self.is_file {
                return Ok(end - kept);
            }
        }
    }

    fn add_decoders(&mut self) -> io::Result<()> {
        let (mut start, mut stream) = split_start(std::mem::replace(&mut self.stream, Box::new(io::empty())))?;
        let is_gzip = start.starts_with(b"\x1f\x8b");
        if is_gzip || matches!(start[..], [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18]) {
            let packed = BufReader::with_capacity(MIN_READ, Cursor::new(start).chain(stream));
            let unpacked = match is_gzip {
                true => Unpacked("gzip", Box::new(MultiGzDecoder::new(packed))),
                false => Unpacked("zstd", Box::new(zstd::Decoder::with_buffer(packed)?)),
            };
            ((start, stream), self.file) = (split_start(Box::new(unpacked))?, None);
        }
        if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(refusal(format_args!("a binary file, not plain text: it looks like {kind}")));
        }
        self.has_bom = Encoding::for_bom(&start).is_some();
        self.stream = Box::new(Cursor::new(start).chain(stream));
        if self.has_bom {
            let marked = std::mem::replace(&mut self.stream, Box::new(io::empty()));
            self.stream = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked));
            self.file = None;
        }
        Ok(())
    }
}

/// The first four bytes, and the rest. A terminal goes on after its end, so an end met here is made final.
fn split_start(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut start = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut start)?;
    let rest = if start.len() < 4 { Box::new(io::empty()) } else { stream };
    Ok((start, rest))
}

/// Counts what is read, and reads again after a signal.
struct Counted<R> {
    input: R,
    taken: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.input.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.inspect(|&length| _ = self.taken.fetch_add(length as u64, Ordering::Relaxed)),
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
