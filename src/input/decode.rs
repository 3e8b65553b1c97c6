//! From bytes to plain text.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE};

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(encoding) = utf16(bytes) {
        return encoding.decode_with_bom_removal(bytes).0;
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    // Line by line, since pasted text mixes encodings. This `EUC_KR` is the whole of CP949.
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| {
            str::from_utf8(line)
                .map_or_else(|_| EUC_KR.decode_without_bom_handling(line).0, Cow::from)
        })
        .collect::<String>()
        .into()
}

/// Without a byte-order mark, UTF-16 shows by the zero byte that every ASCII character has.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes.as_chunks::<2>().0;
    let zeros_at = |half: usize| {
        units.iter().take(4096).filter(|unit| unit[half] == 0 && unit[1 - half] != 0).count()
    };
    let enough = units.len().min(4096) / 4;
    match bytes {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if zeros_at(1) > enough => Some(UTF_16LE),
        _ if zeros_at(0) > enough => Some(UTF_16BE),
        _ => None,
    }
}

/// Replaces the look-alikes that editors and web pages bring, one character for one, so that
/// columns stay true.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.chars().all(|c| plain(c) == c) {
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
        // The end-of-file mark of DOS, and marks of no width.
        '\u{1a}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
