//! Which part of a model's reply is its answer. A score may be a reward, so thoughts and second tries earn nothing.

use crate::board::Grid;
use crate::format::boards_in;
use crate::variant::Notation;

/// The values of the last board that `counts`, in the part of a reply that is its answer. An empty cell is 0.
pub fn last_answer(reply: &[u8], notation: Notation, counts: impl Fn(&[u8]) -> bool) -> Option<Vec<u8>> {
    if let Some(grid) = reply.as_array().filter(|_| notation.is_classic()).and_then(Grid::from_ascii) {
        return counts(grid.values()).then(|| grid.values().to_vec());
    }
    let said = without_thoughts(&String::from_utf8_lossy(reply));
    boards_in(marked_answer(&said).unwrap_or(&said).as_bytes(), notation).into_iter().rfind(|values| counts(values))
}

/// A thought may never end. One that has no start began in the prompt.
fn without_thoughts(reply: &str) -> String {
    let lower = reply.to_ascii_lowercase();
    let (mut said, mut from) = (String::new(), Some(0));
    for (at, _) in lower.match_indices('<') {
        let tag = lower[at + 1..].split_inclusive(['<', '>']).next().and_then(|tag| tag.strip_suffix('>'));
        match (tag.and_then(|tag| tag.split_whitespace().next()), from) {
            (Some("think" | "thinking"), Some(start)) => (said, from) = (said + &reply[start..at] + "\n", None),
            (Some("/think" | "/thinking"), Some(_)) => (said, from) = (String::new(), Some(at)),
            (Some("/think" | "/thinking"), None) => from = Some(at),
            _ => {}
        }
    }
    said + from.map_or("", |start| &reply[start..])
}

/// What stands in the last `<answer>` or `\boxed{}`, closed or not.
fn marked_answer(text: &str) -> Option<&str> {
    let (lower, mut depth) = (text.to_ascii_lowercase(), 1);
    let inside = |opening: &str| Some(lower.rfind(opening)? + opening.len());
    let start = inside("<answer>").max(inside("\\boxed{"))?;
    let is_last_brace = |byte: u8| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth == 0
    };
    let (before, rest) = lower.split_at(start);
    let length = if before.ends_with('{') { rest.bytes().position(is_last_brace) } else { rest.find("</answer>") };
    Some(&text[start..][..length.unwrap_or(rest.len())])
}
