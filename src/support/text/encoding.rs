//! Bytes to text, in whichever encoding a file was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use std::sync::atomic::{AtomicBool, Ordering};

static READS_TRADITIONAL: AtomicBool = AtomicBool::new(false);

/// A few characters can be GBK as well as Big5, and the user's language then decides.
pub fn prefer_traditional(is_preferred: bool) {
    READS_TRADITIONAL.store(is_preferred, Ordering::Relaxed);
}

/// For bytes that are not UTF-8.
pub fn older_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The detector takes its hint as an internet domain.
    let hint = if READS_TRADITIONAL.load(Ordering::Relaxed) {
        b"tw"
    } else {
        b"cn"
    };
    detector.guess(Some(hint), Utf8Detection::Deny)
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => older_encoding(bytes),
    }
}

/// `None` if the bytes are not whole text in the encoding that they seem to have, as UTF-16
/// without its mark is not. Line ends become `\n`.
pub fn decode(bytes: &[u8]) -> Option<String> {
    decode_as(encoding_of(bytes), bytes)
}

pub fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{BIG5, GB18030};

    fn assert_survives(encoding: &'static Encoding, name: &str) {
        let text = format!("(name: \"{name}\", base: \"expert\")");
        assert_eq!(decode(&encoding.encode(&text).0).as_ref(), Some(&text));
    }

    /// One test, since the preference is the whole program's.
    #[test]
    fn one_line_opens_in_the_older_encoding_of_the_users_language() {
        prefer_traditional(true);
        ["測試", "鬥地主", "老王", "家裡的規則"]
            .into_iter()
            .for_each(|name| assert_survives(BIG5, name));
        prefer_traditional(false);
        let lines = include_str!("../../../assets/languages/zh.ron").lines();
        for name in lines.chain(["農民", "開", "開始遊戲", "A级", "𠮷"]) {
            // A few are also UTF-8 as they stand, which comes first.
            if str::from_utf8(&GB18030.encode(name).0).is_err() {
                assert_survives(GB18030, name);
            }
        }
    }

    #[test]
    fn utf_16_needs_its_mark() {
        let bytes =
            |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
        assert_eq!(
            decode(&bytes("\u{feff}(name: \"牌\")")).unwrap(),
            "(name: \"牌\")"
        );
        assert_eq!(decode(&bytes("(name: \"牌\")")), None);
    }
}
