//! Splitting text into words and signs.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A number, or anything else that is no sign. Two quotes together make an empty one.
    Word,
    Open,
    Close,
    /// A comma, a semicolon or a tab. Two in a row have a blank cell between them.
    Separator,
    Bar,
    /// What leads from a name to its value: a colon, an equals sign or an arrow.
    Pointer,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub(super) kind: Kind,
    /// A slice of the text being read, so that an error can say where it is.
    pub(super) text: &'t str,
}

impl Token<'_> {
    /// Whether `next` follows with nothing between.
    pub(super) fn touches(self, next: Self) -> bool {
        self.text.as_bytes().as_ptr_range().end == next.text.as_ptr()
    }
}

/// Takes the first token off `text`. Spaces, quotes and Markdown's bold only part tokens.
pub(super) fn next_token<'t>(text: &mut &'t str) -> Option<Token<'t>> {
    loop {
        let (kind, len) = match text.as_bytes() {
            [] => return None,
            [b'"', b'"', ..] | [b'\'', b'\'', ..] => {
                let empty = &text[1..1];
                *text = &text[2..];
                return Some(Token { kind: Kind::Word, text: empty });
            }
            [b'*', b'*', ..] => (None, 2),
            [byte, ..] if is_space(*byte) => (None, 1),
            [b'[' | b'{' | b'(', ..] => (Some(Kind::Open), 1),
            [b']' | b'}' | b')', ..] => (Some(Kind::Close), 1),
            [b',' | b';' | b'\t', ..] => (Some(Kind::Separator), 1),
            [b'|', ..] => (Some(Kind::Bar), 1),
            [b'-' | b'=', b'>', ..] => (Some(Kind::Pointer), 2),
            [b':' | b'=', ..] => (Some(Kind::Pointer), 1),
            bytes => (Some(Kind::Word), word_len(bytes)),
        };
        let (token, rest) = text.split_at(len);
        *text = rest;
        if let Some(kind) = kind {
            return Some(Token { kind, text: token });
        }
    }
}

/// 0x1a is the mark with which DOS ends a file.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'"' | b'\'' | b'`' | b'\\' | 0x0b | 0x0c | 0x1a)
}

fn word_len(bytes: &[u8]) -> usize {
    let ends_at = |at: usize| match bytes[at] {
        b'0'..=b'9' => false,
        b'*' => bytes.get(at + 1) == Some(&b'*'),
        b'-' => bytes.get(at + 1) == Some(&b'>'),
        byte => is_space(byte) || b"[]{}(),;\t|:=".contains(&byte),
    };
    let len = (1..bytes.len()).find(|&at| ends_at(at)).unwrap_or(bytes.len());
    grouped_len(bytes, len).unwrap_or(len)
}

/// The length of a tile written as `1,024`, whose first group takes `len` bytes. This cannot be a
/// list of tiles too: no power of two up to 2^50 has groups that are all powers of two.
fn grouped_len(bytes: &[u8], mut len: usize) -> Option<usize> {
    if len > 3 || bytes.get(len) != Some(&b',') {
        return None;
    }
    let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse::<u64>().ok();
    let mut value = number(&bytes[..len])?;
    while let [b',', group @ ..] = &bytes[len..]
        && group.iter().take_while(|byte| byte.is_ascii_digit()).count() == 3
        && value > 0
    {
        value = value.checked_mul(1000)?.checked_add(number(&group[..3])?)?;
        len += 4;
        if value.is_power_of_two() {
            return Some(len);
        }
    }
    None
}
