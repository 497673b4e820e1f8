//! Bytes to text, in whichever encoding a file was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The detector takes its hint as an internet domain.
const SIMPLIFIED: &[u8] = b"cn";
const SIMPLIFIED_OR_TRADITIONAL: &[u8] = b"sg";
/// The first bytes of Big5's punctuation and everyday characters.
const COMMON_IN_BIG5: std::ops::RangeInclusive<u8> = 0xa1..=0xc6;

/// `None` if the bytes are not whole text in the encoding that they seem to have.
/// Line ends become `\n`.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?;
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    Some(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector knows no UTF-16, where every other byte of plain text is zero.
    for (encoding, first) in [(UTF_16LE, 1), (UTF_16BE, 0)] {
        let zeros = bytes.iter().skip(first).step_by(2).filter(|&&it| it == 0);
        if zeros.count() * 8 > bytes.len() {
            return encoding;
        }
    }
    // The usual case, and far quicker than the detector, which would agree.
    if str::from_utf8(bytes).is_ok() {
        return encoding_rs::UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(hint(bytes), Utf8Detection::Deny)
}

/// Without a hint the detector misreads a few characters of GBK, and with the wrong one it misreads
/// everything else. The system's locale will not do, since a mod must read alike on every computer.
fn hint(bytes: &[u8]) -> Option<&'static [u8]> {
    if is_mostly_accents(bytes) {
        return None;
    }
    let mut first_bytes = Vec::new();
    let mut rest = bytes.iter();
    while let Some(first) = rest.find(|byte| !byte.is_ascii()) {
        first_bytes.push(first);
        rest.next();
    }
    let common = first_bytes
        .iter()
        .filter(|&&byte| COMMON_IN_BIG5.contains(byte));
    let could_be_big5 = common.count() * 4 >= first_bytes.len() * 3;
    Some(if could_be_big5 {
        SIMPLIFIED_OR_TRADITIONAL
    } else {
        SIMPLIFIED
    })
}

fn is_mostly_accents(bytes: &[u8]) -> bool {
    let runs: Vec<&[u8]> = bytes
        .chunk_by(|a, b| a.is_ascii() == b.is_ascii())
        .collect();
    // A Chinese character has two bytes, and seldom stands within a Latin word.
    let accents_in = |three: &[&[u8]]| match (three[0].last(), three[1], three[2].first()) {
        (Some(before), [_], _) if before.is_ascii_alphabetic() => 1,
        (Some(b'a'..=b'z'), [_, _], Some(b'a'..=b'z')) => 2,
        _ => 0,
    };
    let accents: usize = runs.windows(3).map(accents_in).sum();
    let non_ascii = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    accents * 2 >= non_ascii
}

#[cfg(test)]
mod tests {
    use super::decode;
    use encoding_rs::{BIG5, Encoding, GB18030, WINDOWS_1252};

    fn assert_survives(encoding: &'static Encoding, name: &str) {
        let text = format!("(name: \"{name}\", base: \"expert\")");
        assert_eq!(decode(&encoding.encode(&text).0).as_ref(), Some(&text));
    }

    #[test]
    fn western_and_traditional_files_are_not_taken_for_gbk() {
        for name in [
            "Enchérir",
            "Français",
            "Müller",
            "José",
            "Über größere Züge",
        ] {
            assert_survives(WINDOWS_1252, name);
        }
        for name in ["鬥地主", "老王", "家裡的規則"] {
            assert_survives(BIG5, name);
        }
    }

    #[test]
    fn even_one_line_of_gbk_still_opens() {
        let lines = include_str!("../../../assets/languages/zh.ron").lines();
        for name in lines.chain(["農民", "開", "開始遊戲", "A级", "𠮷"]) {
            // A few are also UTF-8 as they stand, which has always come first.
            if str::from_utf8(&GB18030.encode(name).0).is_ok() {
                continue;
            }
            assert_survives(GB18030, name);
        }
    }
}
