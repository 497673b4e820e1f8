//! The encoding that release a0c19f7 took a file to have.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The detector takes its hint as an internet domain.
const SIMPLIFIED: &[u8] = b"cn";
const SIMPLIFIED_OR_TRADITIONAL: &[u8] = b"sg";
/// The first bytes of Big5's punctuation and everyday characters.
const COMMON_IN_BIG5: std::ops::RangeInclusive<u8> = 0xa1..=0xc6;

pub fn guess(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // The detector knows no UTF-16, where every other byte of plain text is zero.
    for (encoding, first) in [(UTF_16LE, 1), (UTF_16BE, 0)] {
        let zeros = bytes.iter().skip(first).step_by(2).filter(|&&it| it == 0);
        if zeros.count() * 8 > bytes.len() {
            return encoding;
        }
    }
    if str::from_utf8(bytes).is_ok() {
        return encoding_rs::UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(hint(bytes), Utf8Detection::Deny)
}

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
