//! A picture for each board, as in `-o 'img/{index}.png'`. Workers draw them, and they are saved in order.

use crate::picture::{Diagram, png, svg};
use std::path::Path;

pub(super) const PLACEHOLDER: &str = "{index";

/// The format of files that hold one board each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pictures {
    Svg,
    Png,
}

impl Pictures {
    /// The format that `path` asks for. A plain `.svg` is none: that is one document, with all the boards.
    pub fn named_by(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" if is_numbered(path) => Some(Self::Svg),
            _ => None,
        }
    }

    /// Appends a picture to a piece of output: its index and its length in eight bytes each, and then its file.
    pub fn draw(self, piece: &mut Vec<u8>, index: u64, diagram: &Diagram) {
        let file = if self == Self::Svg { svg::file(diagram) } else { png::file(diagram) };
        piece.extend([index, file.len() as u64].into_iter().flat_map(u64::to_le_bytes).chain(file));
    }

    /// The index and the file of each picture in a piece.
    pub(super) fn split(mut piece: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
        std::iter::from_fn(move || {
            let (index, rest) = piece.split_first_chunk()?;
            let (length, rest) = rest.split_first_chunk()?;
            piece = rest;
            Some((u64::from_le_bytes(*index), piece.split_off(..u64::from_le_bytes(*length) as usize)?))
        })
    }
}

/// Whether `path` asks for a file for each board.
pub(super) fn is_numbered(path: &Path) -> bool {
    path.to_string_lossy().contains(PLACEHOLDER)
}
