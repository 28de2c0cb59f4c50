//! Keeps text from the input as text, wherever it is written.

use std::borrow::Cow;

/// For a terminal or a log: one line, with no escape sequence and no command to a CI runner.
pub fn terminal(text: &str) -> Cow<'_, str> {
    let mut safe = replace(text, |found| is_hidden(found).then(|| spelled(found)));
    // Runners obey `##[` and `##vso[` anywhere in a line, and `::` at its start.
    if safe.contains("##") {
        safe = safe.replace("##[", "##\\[").replace("##vso[", "##vso\\[").into();
    }
    if safe.trim_start().starts_with("::") {
        safe.to_mut().insert(0, '\\');
    }
    safe
}

/// For XML and HTML, between tags or in a quoted attribute.
pub fn markup(text: &str) -> Cow<'_, str> {
    replace(text, |found| match found {
        '&' => Some("&amp;".into()),
        '<' => Some("&lt;".into()),
        '>' => Some("&gt;".into()),
        '"' => Some("&quot;".into()),
        '\'' | '\t' | '\n' | '\r' => Some(format!("&#{};", u32::from(found))),
        // XML cannot hold these even as references.
        _ => (is_hidden(found) || matches!(found, '\u{fffe}' | '\u{ffff}')).then(|| spelled(found)),
    })
}

/// Appends a cell of CSV or TSV, and returns whether it reads back the same. It does not if it gets an apostrophe before
/// what a spreadsheet would run as a formula, or has a hidden character spelled out. Bytes that are not UTF-8 pass.
#[inline]
pub fn delimited(out: &mut Vec<u8>, text: &[u8], delimiter: u8) -> bool {
    if is_plain(text) && !text.starts_with(b"-") {
        out.extend_from_slice(text);
        return true;
    }
    delimited_with_care(out, text, delimiter)
}

fn delimited_with_care(out: &mut Vec<u8>, text: &[u8], delimiter: u8) -> bool {
    // In CSV, spreadsheets also split at semicolons and tabs, and the next cell could then be a formula. Readers of
    // both may take a row that begins with `#` for a comment.
    let splits =
        |byte: &u8| matches!(byte, b'"' | b'\t' | b'\n' | b'\r') || (delimiter == b',' && b",;".contains(byte));
    let is_quoted = text.iter().any(splits) || text.starts_with(b"#") || text.starts_with(b"//");
    let (mut safe, mut is_unchanged) = (Vec::new(), !is_formula(&String::from_utf8_lossy(text)));
    let cell = if is_quoted { &mut safe } else { &mut *out };
    if !is_unchanged {
        cell.push(b'\'');
    }
    for chunk in text.utf8_chunks() {
        let spell = |found| (is_hidden(found) && !matches!(found, '\t' | '\n' | '\r')).then(|| spelled(found));
        let valid = replace(chunk.valid(), spell);
        is_unchanged &= matches!(valid, Cow::Borrowed(_));
        cell.extend_from_slice(valid.as_bytes());
        cell.extend_from_slice(chunk.invalid());
    }
    if is_quoted {
        let mut builder = csv::WriterBuilder::new();
        let mut quoting = builder.quote_style(csv::QuoteStyle::Always).buffer_capacity(256).from_writer(&mut *out);
        quoting.write_record([safe]).expect("a Vec takes every write");
        drop(quoting);
        // The cell was written as a row of its own.
        out.pop();
    }
    is_unchanged
}

/// Appends what is JSON already. Only its strings can hold a hidden character, so each can be escaped.
pub fn within_json(out: &mut Vec<u8>, json: &str) {
    let escape = |found: char| (is_hidden(found) && found >= ' ').then(|| format!("\\u{:04x}", u32::from(found)));
    out.extend_from_slice(replace(json, escape).as_bytes());
}

/// Appends a JSON string, with its quotes.
pub fn json(out: &mut Vec<u8>, text: &str) {
    let escape = |found| match found {
        '"' | '\\' | '\n' | '\r' | '\t' => Some(char::escape_default(found).to_string()),
        _ => is_hidden(found).then(|| format!("\\u{:04x}", u32::from(found))),
    };
    let text = if is_plain(text.as_bytes()) { Cow::Borrowed(text) } else { replace(text, escape) };
    out.push(b'"');
    out.extend_from_slice(text.as_bytes());
    out.push(b'"');
}

/// A quick test that passes most words, numbers and paths.
#[inline]
pub fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |plain, byte| plain & (byte.is_ascii_alphanumeric() | matches!(byte, b'-'..=b'/' | b'_')))
}

fn is_formula(text: &str) -> bool {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['\t', '\r']) || (text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number)
}

/// Control characters, and those that break a line or reorder it.
fn is_hidden(found: char) -> bool {
    found.is_control() || matches!(found, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spelled(found: char) -> String {
    found.escape_default().to_string()
}

fn replace(text: &str, replacement: impl Fn(char) -> Option<String>) -> Cow<'_, str> {
    if text.chars().all(|found| replacement(found).is_none()) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for found in text.chars() {
        match replacement(found) {
            Some(escaped) => safe.push_str(&escaped),
            None => safe.push(found),
        }
    }
    Cow::Owned(safe)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn csv(out: &mut Vec<u8>, text: &str) {
        delimited(out, text.as_bytes(), b',');
    }

    fn written(escape: fn(&mut Vec<u8>, &str), text: &str) -> String {
        let mut out = Vec::new();
        escape(&mut out, text);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_csv_cell_is_never_a_formula() {
        assert_eq!(written(csv, "=1+1"), "'=1+1");
        assert_eq!(written(csv, " @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(written(csv, "-A1"), "'-A1");
        assert_eq!(written(csv, "+f(\"a\",1)"), "\"'+f(\"\"a\"\",1)\"");
        assert_eq!(written(csv, "a;=1"), "\"a;=1\"");
        assert_eq!(written(csv, "-1.5"), "-1.5");
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn a_csv_cell_is_what_the_csv_crate_writes(text in "[a-z0-9][a-z0-9 ,\"\n\r./_'é-]{0,300}") {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record([&text]).unwrap();
            proptest::prop_assert_eq!((written(csv, &text) + "\n").into_bytes(), writer.into_inner().unwrap());
        }
    }

    #[test]
    fn no_escape_sequence_gets_through() {
        let text = "a\u{1b}[2J\u{9b}\u{202e}é";
        for safe in [terminal(text).into_owned(), markup(text).into_owned(), written(csv, text)] {
            assert_eq!(safe, "a\\u{1b}[2J\\u{9b}\\u{202e}é");
        }
        assert_eq!(terminal("a\n::error::b"), "a\\n::error::b");
        assert_eq!(terminal(" ::error::a ##[error]b"), "\\ ::error::a ##\\[error]b");
        assert_eq!(markup("<a b='c'>&\""), "&lt;a b=&#39;c&#39;&gt;&amp;&quot;");
    }

    #[test]
    fn json_strings_read_back() {
        let text: String = ('\0'..'\u{100}').chain(['\u{2028}', '🙂']).collect();
        let safe = written(json, &text);
        assert!(!safe.contains(is_hidden));
        assert_eq!(serde_json::from_str::<String>(&safe).unwrap(), text);
    }
}
