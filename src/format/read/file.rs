//! Regular files. A large one is mapped a window at a time, and a window is released with the last chunk cut from it.

use memmap2::{Mmap, MmapOptions};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Deref, Range};
use std::sync::Arc;

/// A smaller file is quicker to read than to map.
const MIN_MAPPED: u64 = 1 << 20;
/// How much of a file each window adds.
const WINDOW: u64 = 4 << 20;

/// A regular file, which must not end early because it was cut while being read.
#[derive(Clone)]
pub struct RegularFile {
    file: Arc<File>,
    /// When it was opened.
    size: u64,
}

impl RegularFile {
    pub fn new(file: File, size: u64) -> Self {
        Self { file: Arc::new(file), size }
    }

    /// Maps the bytes of `kept` and a window more. With `None`, reading goes on at the end of `kept` instead.
    pub fn map(&self, kept: Range<u64>) -> io::Result<Option<Mmap>> {
        let end = self.size.min(kept.end + WINDOW);
        if self.size >= MIN_MAPPED && kept.end < end {
            self.check_size()?;
            // SAFETY: the map is only read. Another program could still change the file under it: then cells are
            // clamped as they are loaded, and only a caller that catches the SIGBUS of a file that shrank asks for maps.
            let map =
                unsafe { MmapOptions::new().offset(kept.start).len((end - kept.start) as usize).map(&*self.file) };
            // Not every file system can map.
            if let Ok(map) = map {
                return Ok(Some(map));
            }
        }
        self.file.as_ref().seek(SeekFrom::Start(kept.end)).map(|_| None)
    }

    fn check_size(&self) -> io::Result<()> {
        if self.file.metadata()?.len() < self.size { Err(io::Error::other(SHRANK)) } else { Ok(()) }
    }
}

/// The cause to give for a file that was cut.
pub const SHRANK: &str = "the file shrank while it was read";

impl Read for RegularFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.file.as_ref().read(buffer)? {
            0 => self.check_size().map(|()| 0),
            length => Ok(length),
        }
    }
}

/// Some of an input's text.
pub enum Text {
    Copied(Vec<u8>),
    Mapped(Arc<Mmap>, Range<usize>),
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Copied(bytes) => bytes,
            Self::Mapped(window, range) => &window[range.clone()],
        }
    }
}

/// Asks for `length` bytes a little further on to be brought into the cache. By itself, the processor stops looking
/// ahead at the end of each page, and a mapped file is read for the first time as it is parsed.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "stable Rust has no such hint there"))]
pub fn fetch_ahead(text: &[u8], length: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..length.div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has SSE, and a prefetch is only a hint, which no address can make fail.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(text.as_ptr().wrapping_add(2048 + 64 * line).cast()) };
    }
}
