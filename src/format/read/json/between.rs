//! The grids that stand between the arrays of source code, in a post or in a string of several lines.

use crate::format::read::grid::{self, Grids, Judged};
use crate::format::read::scan::Scan;
use crate::format::read::text::tidy;
use std::io;

/// A longer line is no row, and may be minified code of any length.
const MAX_ROW: usize = 512;

/// Looks at a line that begins outside all brackets, and consumes it if it is a part of a grid.
///
/// Returns whether it was one, or `None` if it has not arrived.
pub(super) fn take_line(grids: &mut Grids, scan: &mut Scan) -> io::Result<Option<bool>> {
    let rest = scan.rest();
    if rest.get(..MAX_ROW).is_none_or(|start| memchr::memchr2(b'\n', b'\r', start).is_some()) {
        let Some(line) = scan.line_at(0)? else { return Ok(None) };
        let text = tidy(line.text);
        if !text.contains(['[', '{', '(', '"', '\'', '/'])
            && let Judged::Other(piece) = grid::judge(&text)
            && (piece.is_whole_row() || grids.is_open())
        {
            grids.take(&text, piece, scan);
            scan.consume_line(line);
            return Ok(Some(true));
        }
    }
    grids.close(scan);
    Ok(Some(false))
}
