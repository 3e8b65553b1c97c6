//! Splits source code or JSON into words, brackets and punctuation.

use crate::input::lines::split_line;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TokenKind {
    /// A number, a name or the content of a quoted string.
    Word,
    Open,
    Close,
    Comma,
    /// A sign between a key and its value: `:`, `=`, `=>` or `->`.
    KeySign,
    /// A `;` or a `|`. A list of cells or rows may not contain these signs.
    OtherSign,
    LineEnd,
    TextEnd,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub(super) kind: TokenKind,
    /// A slice of the text that is being read, so that an error can point at the token.
    pub(super) text: &'t str,
}

impl Token<'_> {
    /// Returns whether `next` follows this token with no space between them.
    pub(super) fn touches(self, next: Self) -> bool {
        self.text.as_bytes().as_ptr_range().end == next.text.as_ptr()
    }
}

pub(super) struct Tokens<'t> {
    /// The text after the last token.
    pub(super) rest: &'t str,
    /// The number of the line on which `rest` starts.
    pub(super) line: usize,
}

impl<'t> Tokens<'t> {
    /// Returns the next token. At the end of a line, returns `LineEnd` again and again until the
    /// caller calls [`Self::skip_line_end`].
    ///
    /// Inside brackets, a quoted string is one word. Outside brackets, quotes are skipped, so that
    /// a list can be found inside a quoted field of a CSV file.
    pub(super) fn next_token(&mut self, is_in_brackets: bool) -> Token<'t> {
        loop {
            let (kind, len) = match self.rest.as_bytes() {
                [] => (TokenKind::TextEnd, 0),
                [b'\n' | b'\r', ..] => (TokenKind::LineEnd, 0),
                [b',', ..] => (TokenKind::Comma, 1),
                [b'[' | b'{' | b'(', ..] => (TokenKind::Open, 1),
                [b']' | b'}' | b')', ..] => (TokenKind::Close, 1),
                [b'-' | b'=', b'>', ..] => (TokenKind::KeySign, 2),
                [b':' | b'=', ..] => (TokenKind::KeySign, 1),
                [b';' | b'|', ..] => (TokenKind::OtherSign, 1),
                [b'"' | b'\'', ..] | [b'\\', b'"', ..] if is_in_brackets => {
                    match self.take_string() {
                        Some(text) => return Token { kind: TokenKind::Word, text },
                        None => continue,
                    }
                }
                [b' ' | b'\t' | b'"' | b'\'' | b'`' | b'\\', ..] => {
                    self.rest = &self.rest[1..];
                    continue;
                }
                bytes => (TokenKind::Word, word_len(bytes)),
            };
            let (text, rest) = self.rest.split_at(len);
            self.rest = rest;
            if kind == TokenKind::Close {
                // Skip a quote that directly follows a closing bracket. That quote ends a string with a
                // list inside, such as `"[2, 4]"`, and must not open a new string.
                self.rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
            }
            return Token { kind, text };
        }
    }

    pub(super) fn skip_line_end(&mut self) {
        self.rest = split_line(self.rest).1;
        self.line += 1;
    }

    /// Advances past the quoted string at the start of the text, and returns its content. Skips
    /// only the opening quote and returns `None` if the string holds a list or is not closed.
    fn take_string(&mut self) -> Option<&'t str> {
        /// The search for the closing quote gives up after this many bytes. This limit keeps the
        /// reading time linear.
        const LONGEST_STRING: usize = 4096;
        // JSON inside a JSON string has `\"` for its quotes.
        let quote_len = if self.rest.starts_with('\\') { 2 } else { 1 };
        let (quote, content) = self.rest.split_at(quote_len);
        self.rest = content;
        if content.starts_with(['[', '{']) {
            return None;
        }
        let bytes = content.as_bytes();
        let mut offset = 0;
        while offset < bytes.len().min(LONGEST_STRING) && !matches!(bytes[offset], b'\n' | b'\r') {
            if bytes[offset..].starts_with(quote.as_bytes()) {
                self.rest = &content[offset + quote_len..];
                return Some(content[..offset].trim_ascii());
            }
            let is_escape = matches!(bytes[offset..], [b'\\', b'"' | b'\'' | b'\\', ..]);
            offset += if is_escape { 2 } else { 1 };
        }
        None
    }
}

/// Returns the length of the word at the start of `bytes`.
fn word_len(bytes: &[u8]) -> usize {
    let mut len = 1;
    loop {
        match bytes[len..] {
            [b'0'..=b'9', ..] => len += 1,
            // `::` is part of a name such as `std::vector`.
            [b':', b':', ..] => len += 2,
            [] | [b'-', b'>', ..] => return len,
            [b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' | b'=' | b';' | b'|', ..] => return len,
            [b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'"' | b'`' | b'\\', ..] => return len,
            _ => len += 1,
        }
    }
}
