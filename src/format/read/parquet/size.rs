//! What a whole file unpacks to. Its footer may say anything, so the pages are measured.

use super::fault::{Fault, Result, guarded};
use super::page::unpack_within;
use super::stream::packed_pages;
use parquet::column::page::PageReader;
use parquet::file::metadata::ParquetMetaDataReader;
use std::fs::File;
use std::io;
use std::sync::Arc;

pub fn unpacks_to_more(file: File, limit: usize) -> io::Result<bool> {
    match guarded(|| measure(&Arc::new(file), limit)) {
        Ok(()) => Ok(false),
        Err(Fault::LargePage) => Ok(true),
        Err(fault) => Err(fault.at(1)),
    }
}

fn measure(file: &Arc<File>, mut room: usize) -> Result<()> {
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&**file)?;
    for chunk in metadata.row_groups().iter().filter(|group| group.num_rows() != 0).flat_map(|group| group.columns()) {
        let mut pages = packed_pages(file, chunk)?;
        while let Some(page) = pages.get_next_page()? {
            let page = unpack_within(page, chunk.compression(), chunk.column_descr(), room)?;
            room = room.checked_sub(page.buffer().len()).ok_or(Fault::LargePage)?;
        }
    }
    Ok(())
}
