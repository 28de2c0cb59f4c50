//! Joins the pieces that workers wrote into one file.

use super::piece::Piece;
use crate::picture::svg::Sheet;
use std::io::{self, Write};

/// An empty line stands between two boards.
pub(super) const BETWEEN_GRIDS: &str = "\n";

/// What goes before, between and after a file's records. The default adds nothing.
#[derive(Default)]
pub struct Document {
    /// Empty once it is written.
    prologue: Vec<u8>,
    /// Every record starts with this, and the first one loses it here. Empty once that is done.
    separator: &'static str,
    epilogue: &'static str,
    /// A picture states its size before its content, so its boards wait here.
    picture: Option<Sheet>,
    #[cfg(feature = "parquet")]
    parquet: Option<Box<super::parquet::Gatherer>>,
}

impl Document {
    pub(super) fn new(prologue: impl Into<Vec<u8>>, separator: &'static str, epilogue: &'static str) -> Self {
        Self { prologue: prologue.into(), separator, epilogue, ..Self::default() }
    }

    pub(super) fn picture() -> Self {
        Self { picture: Some(Sheet::default()), ..Self::default() }
    }

    #[cfg(feature = "parquet")]
    pub(super) fn parquet(schema: super::parquet::Schema) -> Self {
        Self { parquet: Some(Box::new(super::parquet::Gatherer::new(schema))), ..Self::default() }
    }

    pub fn is_parquet(&self) -> bool {
        #[cfg(feature = "parquet")]
        return self.parquet.is_some();
        #[cfg(not(feature = "parquet"))]
        false
    }

    /// The document as a later part of a file that another run began: no header, and a separator first.
    pub fn continued(self) -> Self {
        Self { prologue: Vec::new(), separator: "", ..self }
    }

    /// Writes the next piece: any number of whole records.
    pub fn write(&mut self, out: &mut (impl Write + ?Sized), piece: &Piece) -> io::Result<()> {
        if piece.is_empty() {
            return Ok(());
        }
        #[cfg(feature = "parquet")]
        if let Some(parquet) = &mut self.parquet {
            return parquet.write(out, piece);
        }
        if let Some(picture) = &mut self.picture {
            return picture.add(piece);
        }
        out.write_all(&std::mem::take(&mut self.prologue))?;
        out.write_all(piece.strip_prefix(std::mem::take(&mut self.separator).as_bytes()).unwrap_or(piece))
    }

    /// The file that holds just this piece, which is within the format's limits.
    pub fn whole(mut self, piece: &Piece) -> Vec<u8> {
        let mut file = Vec::new();
        self.write(&mut file, piece).and_then(|()| self.finish(&mut file)).expect("a Vec takes every write");
        file
    }

    /// Ends the file, which is well formed even with no record in it.
    pub fn finish(self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        #[cfg(feature = "parquet")]
        if let Some(parquet) = self.parquet {
            return parquet.finish(out);
        }
        match self.picture {
            Some(picture) => picture.write(out),
            None => out.write_all(&[&self.prologue, self.epilogue.as_bytes()].concat()),
        }
    }
}
