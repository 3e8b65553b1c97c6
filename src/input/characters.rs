//! Replaces the characters that editors, web pages and terminals add to a text.

use std::borrow::Cow;

/// This character starts a terminal's colour code, such as `ESC[1;33m`.
const ESCAPE: char = '\x1b';
/// DOS programs end a file with this character.
const END_OF_FILE: char = '\x1a';

/// Returns whether [`normalise`] can return `text` without copying it.
pub(super) fn is_plain(text: &str) -> bool {
    text.is_ascii() && !text.contains(ESCAPE) && !text.contains(END_OF_FILE)
}

/// Removes terminal colour codes, and replaces each look-alike character with its ASCII equivalent.
/// One character replaces one character, so the column numbers in messages match the user's editor.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == ESCAPE
            && let Some(rest) = skip_colour_code(characters.as_str())
        {
            characters = rest.chars();
        } else {
            plain.push(ascii_equivalent(character));
        }
    }
    plain.into()
}

/// Returns the text after a colour code such as `[1;33m`, if `text` starts with a colour code.
fn skip_colour_code(text: &str) -> Option<&str> {
    let is_parameter = |character: char| character.is_ascii_digit() || character == ';';
    text.strip_prefix('[')?.trim_start_matches(is_parameter).strip_prefix('m')
}

/// Returns the ASCII character that looks like `character`, or `character` itself if there is none.
fn ascii_equivalent(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    match character {
        END_OF_FILE => ' ',
        _ if character.is_ascii() => character,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '‐'..='―' | '−' | '─' | '━' | '═' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '→' | '⇒' | '➡' => '=',
        '·' => '.',
        '│' | '┃' | '║' => '|',
        // This range holds the corners and joints of a grid that is drawn with box characters.
        '┄'..='╿' => '+',
        // These characters have no width, so the user cannot see them.
        '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}
