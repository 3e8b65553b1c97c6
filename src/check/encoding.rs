//! Builds a source file that is not UTF-8 without changing what the program does.
//!
//! Korean editors often save a file as CP949. Most compilers refuse such a file, and some silently
//! turn different strings into the same string. `check` never guesses the encoding. It gives the
//! compiler either the original bytes, or a copy that compiles only if all the non-ASCII text was
//! in comments.

/// Which bytes a language's compiler reads correctly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SourceEncoding {
    /// The compiler keeps any bytes as they are, as C and C++ compilers do.
    AnyBytes,
    /// The compiler needs UTF-8 unless the file declares another encoding, as Python does.
    Utf8OrDeclared,
    /// The compiler needs UTF-8.
    Utf8,
}

/// Text that compiles inside a comment, and is a syntax error anywhere else. `check` writes it in place
/// of non-ASCII text, so a successful build proves that all such text was in comments.
///
/// A backslash followed by a space is a syntax error in the code of every supported language. Inside a
/// string, that pair may be legal. So the text also contains every kind of closing quote, to end the
/// string, and repeats the backslash and space after each quote.
const LEGAL_ONLY_IN_COMMENTS: &str = r#####" \ " \ ' \ """ \ ''' \ ` \ "#### \ ] / \ x"#####;

/// Whether `bytes` are valid UTF-8.
pub(super) fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok()
}

/// Returns the versions of the source file `bytes` to give the compiler, in the order in which to try
/// them. Any version that compiles behaves as the user's file does.
pub(super) fn faithful_copies(bytes: &[u8], encoding: SourceEncoding) -> Vec<Vec<u8>> {
    // A byte-order mark is not part of the program, and `javac` refuses it.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if is_utf8(bytes) {
        return vec![bytes.to_vec()];
    }
    let comments_replaced = replace_non_ascii(bytes, LEGAL_ONLY_IN_COMMENTS);
    match encoding {
        SourceEncoding::AnyBytes => vec![bytes.to_vec()],
        SourceEncoding::Utf8OrDeclared => vec![comments_replaced, bytes.to_vec()],
        SourceEncoding::Utf8 => vec![comments_replaced],
    }
}

/// Returns `bytes` with each run of non-ASCII bytes replaced by `replacement`. Line numbers stay
/// the same.
pub(super) fn replace_non_ascii(bytes: &[u8], replacement: &str) -> Vec<u8> {
    let mut replaced = Vec::with_capacity(bytes.len());
    for run in bytes.chunk_by(|first, second| first.is_ascii() == second.is_ascii()) {
        replaced.extend(if run.is_ascii() { run } else { replacement.as_bytes() });
    }
    replaced
}
