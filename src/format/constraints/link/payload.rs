//! A link's payload: text in the Base64 of lz-string.

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The limit of a record, in units of UTF-16.
const MAX_UNPACKED: usize = 1 << 20;
const DAMAGED: &str = "the link is cut short or damaged";

pub fn pack(text: &str) -> String {
    // The crate pads with one sign too many.
    let packed = lz_str::compress_to_base64(text);
    let packed = packed.trim_end_matches('=');
    let padding = packed.len().next_multiple_of(4) - packed.len();
    packed.to_owned() + &"=".repeat(padding)
}

pub fn unpack(payload: &str) -> Result<String, &'static str> {
    let mut payload = payload.replace(' ', "+");
    for (escape, sign) in [("%2B", "+"), ("%20", "+"), ("%2F", "/"), ("%3D", "=")] {
        payload = payload.replace(escape, sign).replace(&escape.to_ascii_lowercase(), sign);
    }
    // Padding and further parameters may follow.
    let sextets: Vec<_> = payload.bytes().map_while(|sign| ALPHABET.iter().position(|&known| known == sign)).collect();
    if unpacked_length(&sextets).ok_or(DAMAGED)? > MAX_UNPACKED {
        return Err("the link unpacks to more than the limit of 1 MiB");
    }
    // The crate reads one sign ahead.
    let units = lz_str::decompress_from_base64(&format!("{}A", &payload[..sextets.len()])).ok_or(DAMAGED)?;
    Ok(String::from_utf16_lossy(&units))
}

/// How long the text is, or some length beyond the limit. The crate has no bound, and a megabyte can unpack to 100 GB.
///
/// Each code stands for a word of the dictionary, which then gains the word before it with one more unit.
fn unpacked_length(sextets: &[usize]) -> Option<usize> {
    let mut bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read = |count: u32| (0..count).try_fold(0, |code, bit| Some(code | bits.next()? << bit));
    // The first three codes say that a unit of 8 bits follows, or one of 16, or nothing more.
    let (mut lengths, mut last, mut total) = (vec![0; 3], None, 0);
    while total <= MAX_UNPACKED {
        let length = match read(lengths.len().ilog2() + 1)? {
            code @ (0 | 1) => {
                read(8 << code)?;
                lengths.push(1);
                1
            }
            2 => break,
            code if code == lengths.len() => last? + 1,
            code => *lengths.get(code)?,
        };
        lengths.extend(last.map(|last| last + 1));
        (last, total) = (Some(length), total + length);
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_payload_may_be_longer_than_a_format_can_pad() {
        let text: String = (0..50_000).map(|number| number.to_string()).collect();
        let packed = pack(&text);
        assert!(packed.len() > usize::from(u16::MAX) && packed.len().is_multiple_of(4));
        assert_eq!(unpack(&packed), Ok(text));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn the_measure_is_the_length_of_the_text(text in "[ab{é数🙂]{0,300}") {
            let packed = pack(&text);
            let sextets: Vec<_> = packed.bytes().filter_map(|sign| ALPHABET.iter().position(|&it| it == sign)).collect();
            prop_assert_eq!(unpacked_length(&sextets), Some(text.encode_utf16().count()));
            prop_assert_eq!(unpack(&packed), Ok(text));
        }
    }
}
