//! Finds the class names that `javac` and `java` need.
//!
//! The names come from the compiler's messages and from the class files that it writes. The source
//! is never parsed here, so comments and strings cannot be mistaken for code.

use std::path::Path;
use std::{fs, io};

/// The name that the judge gives the source file, and the class that the judge starts.
pub(super) const JUDGE_CLASS: &str = "Main";

/// Returns the name of the public class, if `javac` complained that the source file must be named
/// after that class.
pub(super) fn required_file_stem(compiler_message: &str) -> Option<&str> {
    let (_, rest) =
        compiler_message.split_once(" is public, should be declared in a file named ")?;
    let (name, _) = rest.split_once(".java")?;
    // The name becomes part of a path, so only the characters of an identifier are accepted.
    let is_identifier = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$');
    if is_identifier { Some(name) } else { None }
}

/// Returns the full name of the class to start, such as `boj.gold.Main`, among the class files in
/// `folder`. If several classes have a `main` method, the class named `file_stem` is preferred.
pub(super) fn main_class(folder: &Path, file_stem: &str) -> io::Result<String> {
    let mut classes = Vec::new();
    collect_classes(folder, "", &mut classes)?;
    let best = classes.into_iter().min_by_key(|class| {
        let is_named_like_file = class.name.rsplit('.').next() == Some(file_stem);
        (!class.has_main, !is_named_like_file, class.name.clone())
    });
    Ok(best.map_or(JUDGE_CLASS.to_owned(), |class| class.name))
}

/// A class that `javac` has written.
struct CompiledClass {
    /// The name of the class, with its package.
    name: String,
    /// Whether the class declares or calls a method `void main(String[])`.
    has_main: bool,
}

/// Adds the classes in `folder` and its subfolders to `classes`. `package` is the prefix of their
/// names, such as `boj.gold.`.
fn collect_classes(
    folder: &Path,
    package: &str,
    classes: &mut Vec<CompiledClass>,
) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            collect_classes(&path, &format!("{name}."), classes)?;
        } else if path.extension().is_some_and(|extension| extension == "class") {
            classes.push(CompiledClass { name, has_main: mentions_main(&fs::read(&path)?) });
        }
    }
    Ok(())
}

/// Whether a class file has the name and the signature of `main` among its constants.
fn mentions_main(class_file: &[u8]) -> bool {
    // A class file stores a text constant as the tag 1, a length of two bytes, and the text.
    let constants: [&[u8]; 2] = [b"\x01\x00\x04main", b"\x01\x00\x16([Ljava/lang/String;)V"];
    constants
        .iter()
        .all(|constant| class_file.windows(constant.len()).any(|part| part == *constant))
}
