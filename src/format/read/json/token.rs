//! The tokens that JSON shares with the array literals of programming languages.

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Open(u8),
    /// Holds the bracket that it closes.
    Close(u8),
    /// A string or a word, and the colon after it.
    Key(&'a [u8]),
    /// Without its quotes. One that is not closed ends with its line.
    String(&'a [u8]),
    /// A number, a name, or anything else.
    Word(&'a [u8]),
    Comma,
    /// `=`, which JSON does not have.
    Assign,
    LineEnd,
    /// Spaces, comments and stray punctuation.
    Nothing,
}

/// The first token of `bytes` and its length, unless more bytes could change it.
pub(super) fn next(bytes: &[u8], ended: bool) -> Option<(Token<'_>, usize)> {
    let or_end = |length: Option<usize>| length.or(ended.then_some(bytes.len()));
    let single = |token| Some((token, 1));
    match *bytes {
        [] => None,
        [bracket @ (b'[' | b'{' | b'('), ..] => single(Token::Open(bracket)),
        [b']', ..] => single(Token::Close(b'[')),
        [b'}', ..] => single(Token::Close(b'{')),
        [b')', ..] => single(Token::Close(b'(')),
        [b',', ..] => single(Token::Comma),
        [b'=', ..] => single(Token::Assign),
        [b'\r' | b'/'] if !ended => None,
        [b'\r', b'\n', ..] => Some((Token::LineEnd, 2)),
        [b'\n' | b'\r', ..] => single(Token::LineEnd),
        [b'#', ..] | [b'/', b'/', ..] => Some((Token::Nothing, or_end(memchr::memchr2(b'\n', b'\r', bytes))?)),
        [b'/', b'*', ..] => Some((Token::Nothing, or_end(memchr::memmem::find(&bytes[2..], b"*/").map(|at| at + 4))?)),
        [quote @ (b'"' | b'\''), ..] => {
            let end = or_end(string_end(bytes, quote))?;
            let length = end + usize::from(bytes.get(end) == Some(&quote));
            scalar(bytes, ended, Token::String, &bytes[1..end], length)
        }
        [first, ..] if is_word(first) => {
            let length = or_end(bytes.iter().position(|&byte| !is_word(byte)))?;
            scalar(bytes, ended, Token::Word, &bytes[..length], length)
        }
        _ => single(Token::Nothing),
    }
}

/// Bytes outside ASCII are left out, for they are unusual spaces more often than letters.
fn is_word(byte: u8) -> bool {
    byte.is_ascii_graphic()
        && !matches!(
            byte,
            b'"' | b'#' | b'\''..=b')' | b',' | b'/' | b':' | b';' | b'=' | b'[' | b']' | b'`' | b'{' | b'}'
        )
}

/// Where the string at the start of `bytes` has its closing quote or its line's end.
fn string_end(bytes: &[u8], quote: u8) -> Option<usize> {
    let mut ends = memchr::memchr3_iter(quote, b'\n', b'\r', bytes).skip(1);
    ends.find(|&end| {
        bytes[end] != quote || bytes[..end].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0
    })
}

/// A value, or a key if a colon follows.
fn scalar<'a>(
    bytes: &[u8],
    ended: bool,
    value: fn(&'a [u8]) -> Token<'a>,
    text: &'a [u8],
    length: usize,
) -> Option<(Token<'a>, usize)> {
    match bytes[length..].iter().position(|&byte| !matches!(byte, b' ' | b'\t')).map(|spaces| length + spaces) {
        Some(next) if bytes[next] == b':' => Some((Token::Key(text), next + 1)),
        Some(next) => Some((value(text), next)),
        None => ended.then_some((value(text), bytes.len())),
    }
}
