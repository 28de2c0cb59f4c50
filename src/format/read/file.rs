//! Regular files. A large one is mapped a window at a time, and a window is released with the last chunk cut from it.

use bytes::Bytes;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

/// The cause to give for a file that was cut.
pub const SHRANK: &str = "the file shrank while it was read";

/// A file, with its size when it was opened. It must not end early because it was cut since.
#[derive(Clone)]
pub struct RegularFile(pub Arc<File>, pub u64);

impl RegularFile {
    fn check_size(&self) -> io::Result<()> {
        if self.0.metadata()?.len() < self.1 { Err(io::Error::other(SHRANK)) } else { Ok(()) }
    }

    pub fn map(&self, Range { start, end }: Range<u64>) -> io::Result<Bytes> {
        self.check_size()?;
        // SAFETY: the map is only read. Another program could still change the file under it: then cells are clamped
        // as they are loaded, and only a caller that catches the SIGBUS of a file that shrank asks for maps.
        let map = unsafe { memmap2::MmapOptions::new().offset(start).len((end - start) as usize).map(&*self.0) };
        map.map(Bytes::from_owner)
    }
}

impl Read for RegularFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        if length == 0 { self.check_size().map(|()| 0) } else { Ok(length) }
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
