//! From bytes to plain text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// So much after the first character that is not ASCII is enough to tell the encoding by.
const SAMPLE: usize = 1 << 16;

/// A byte-order mark decides, and without one the detector, which expects Korean where in doubt.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // The detector does not know UTF-16, which alone has a zero byte beside each digit.
    let wide = bytes.as_chunks().0.iter().take(SAMPLE).find_map(|unit| match unit {
        [b'0'..=b'9', 0] => Some(UTF_16LE),
        [0, b'0'..=b'9'] => Some(UTF_16BE),
        _ => None,
    });
    wide.unwrap_or_else(|| detector.guess(Some(b"kr"), Utf8Detection::Allow)).decode(bytes).0
}

/// Replaces the look-alikes that editors and web pages bring, one character for one, so that
/// columns stay true.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    let is_plain = |byte| matches!(byte, b'\t' | b'\n' | b'\r' | b' '..=b'~');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        text.into()
    } else {
        text.chars().map(plain).collect()
    }
}

fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    match c {
        '\t' | '\n' | '\r' | ' '..='~' => c,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
        '‐'..='―' | '−' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '·' => '.',
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '-',
        // The corners and joints of a drawn grid.
        '┄'..='╿' => '+',
        // The end-of-file mark of DOS, and marks of no width.
        '\u{1a}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
