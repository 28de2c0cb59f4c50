//! An input's bytes: unpacked, decoded as a byte-order mark says, and buffered.

use super::file::RegularFile;
use super::options::ReadOptions;
use super::text::refusal;
use bytes::Bytes;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use std::io::{self, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type Stream = Box<dyn Read + Send>;

/// The least that is asked of the system in one read: what a pipe holds.
const BUFFER: usize = 1 << 16;
/// How much of a mapped file each window adds.
const WINDOW: u64 = 4 << 20;

const PARQUET: &str = match cfg!(feature = "parquet") {
    true => "Parquet, which has its index at its end, and so is read only from a file that is named and not compressed",
    false => "Parquet, which this build leaves out",
};

/// Files that are often given by mistake, by their first bytes.
const FOREIGN: [(&[u8], &str); 11] = [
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
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
];

pub struct Source {
    /// What has arrived and is not yet taken.
    pub text: Bytes,
    /// Whether no more will arrive.
    pub ended: bool,
    pub has_bom: bool,
    pub is_file: bool,
    /// If there is one, nothing is read.
    mapped: Option<RegularFile>,
    stream: Stream,
    /// Room for one read of a pipe.
    arrived: Vec<u8>,
    /// The bytes taken from the input, the bytes of text that came of them, and the most that may.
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
            let packed = BufReader::with_capacity(BUFFER, stream);
            (start, stream) = peek(Box::new(match is_gzip {
                true => Unpacked("gzip", Box::new(MultiGzDecoder::new(packed))),
                false => Unpacked("zstd", Box::new(zstd::Decoder::with_buffer(packed)?)),
            }))?;
        }
        if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(refusal(format_args!("a binary file, not plain text: it looks like {kind}")));
        }
        let (has_bom, is_file) = (encoding_rs::Encoding::for_bom(&start).is_some(), file.is_some());
        // A small file is quicker to read, and not every file system can map.
        let mapped =
            file.filter(|it| options.may_map && !is_packed && !has_bom && it.1 >= 1 << 20 && it.map(0..1).is_ok());
        let stream = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream));
        let limit = options.max_unpacked.unwrap_or(u64::MAX);
        let (text, arrived) = Default::default();
        Ok(Self { text, ended: false, has_bom, is_file, mapped, stream, arrived, taken, produced: 0, limit })
    }

    /// About how much of the input, before any decoding, the text that was taken stands for.
    pub fn consumed(&self) -> u64 {
        self.taken.load(Relaxed).saturating_sub(self.text.len() as u64)
    }

    /// Adds about `wanted` bytes, or what has arrived. What has to be seen whole is read in ever larger steps.
    pub fn fill(&mut self, wanted: usize) -> io::Result<()> {
        let before = self.text.len();
        if let Some(file) = &self.mapped {
            let end = file.1.min(self.produced + WINDOW);
            self.text = file.map(self.produced - before as u64..end)?;
            self.taken.store(end, Relaxed);
        } else {
            // A file keeps nobody waiting. Read in full, a small one that is damaged is refused before any is answered.
            let mut text = Vec::from(std::mem::take(&mut self.text));
            if self.is_file {
                text.reserve(wanted.max(before).max(BUFFER));
                self.stream.by_ref().take((text.capacity() - before) as u64).read_to_end(&mut text)?;
            } else {
                self.arrived.resize(wanted.max(BUFFER).max(self.arrived.len()), 0);
                let length = self.stream.read(&mut self.arrived)?;
                text.extend_from_slice(&self.arrived[..length]);
            }
            self.text = text.into();
        }
        self.produced += (self.text.len() - before) as u64;
        self.ended = self.text.len() == before;
        if self.produced > self.limit { Err(too_much(self.limit)) } else { Ok(()) }
    }

    /// Takes as many bytes as `length` says of the text, once that is not 0. At the end there are none.
    pub fn cut(&mut self, target: usize, length: impl Fn(&[u8], bool) -> usize) -> io::Result<Option<Bytes>> {
        loop {
            match length(&self.text, self.ended) {
                0 if self.ended => return Ok(None),
                0 => self.fill(target)?,
                length => return Ok(Some(self.text.split_to(length))),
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
        let mut results = std::iter::repeat_with(|| self.0.read(buffer));
        let is_final = |result: &io::Result<_>| !result.as_ref().is_err_and(|it| it.kind() == ErrorKind::Interrupted);
        let length = results.find(is_final).expect("it is tried for ever")?;
        self.1.fetch_add(length as u64, Relaxed);
        Ok(length)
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
