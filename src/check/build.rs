//! Builds a source file into a program. The build runs in a temporary folder and uses no shell.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::language::{Debugging, JUDGE_FLAGS, Language, SANITIZER_FLAGS};
use super::program::{Ending, Program, run_and_capture};
use super::report::{SourceLine, Verdict};
use super::{encoding, java, stack_trace};
use crate::input::MAX_BYTES;
use crate::runtime::Run;

/// The time limit for one compiler run. `kotlinc` can take a minute on a slow machine.
const BUILD_TIMEOUT: Duration = Duration::from_secs(300);

/// The user's source file, and the temporary folder in which a copy of it is built. Dropping this
/// value deletes the folder.
pub(super) struct SourceFile {
    /// The path that the user gave.
    path: PathBuf,
    /// The text of the file, for quoting and searching only. Bytes that are not UTF-8 are lost.
    pub(super) text: String,
    language: &'static Language,
    /// The name of the temporary copy, without its extension.
    file_stem: String,
    /// The class that `java` must start. Other languages do not use this field.
    java_class: String,
    folder: TempDir,
}

/// The result of running a compiler.
enum Compilation {
    Succeeded,
    /// The compiler refused the source and printed this message.
    Failed(String),
}

impl SourceFile {
    /// Copies the file at `path` to a temporary folder and builds it as the judge does.
    pub(super) fn build(path: &Path, run: &Run) -> io::Result<(Self, Program)> {
        let Some(language) = Language::of(path) else {
            return Err(io::Error::other(
                "the extension must be one of .c, .cpp, .py, .java, .kt, .rs, .go and .js",
            ));
        };
        if fs::metadata(path)?.len() > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let bytes = fs::read(path)?;
        let mut source = Self {
            path: path.to_owned(),
            text: String::from_utf8_lossy(&bytes).replace('\u{feff}', ""),
            language,
            file_stem: if language.is("java") { java::JUDGE_CLASS } else { "main" }.to_owned(),
            java_class: java::JUDGE_CLASS.to_owned(),
            folder: tempfile::Builder::new().prefix("slidegraph").tempdir()?,
        };
        source.compile_faithfully(&bytes, run)?;
        if language.is("java") {
            source.java_class = java::main_class(source.folder.path(), &source.file_stem)?;
        }
        let program = source.command(language.run)?;
        Ok((source, program))
    }

    /// Compiles the user's source, `bytes`, or a copy of it that behaves in the same way. A copy may be
    /// needed if the source is not UTF-8. If nothing compiles, the error says why.
    fn compile_faithfully(&mut self, bytes: &[u8], run: &Run) -> io::Result<()> {
        const SAVE_AS_UTF8: &str = "the file must be saved as UTF-8. \
            Choose that encoding in your editor, and save the file again";
        let mut message = String::new();
        for contents in encoding::faithful_copies(bytes, self.language.encoding) {
            match self.write_and_compile(&contents, run)? {
                Compilation::Succeeded => return Ok(()),
                Compilation::Failed(failure) => message = failure,
            }
        }
        if encoding::is_utf8(bytes) {
            return Err(io::Error::other(format!("the file does not compile:\n{message}")));
        }
        // A copy without the non-ASCII text shows whether the encoding is the only problem. This
        // copy is a different program, so it is never run.
        let ascii_only = encoding::replace_non_ascii(bytes, "x");
        Err(io::Error::other(match self.write_and_compile(&ascii_only, run)? {
            Compilation::Succeeded => SAVE_AS_UTF8.to_owned(),
            Compilation::Failed(message) => format!(
                "the file does not compile:\n{message}\n\
                 The file is not UTF-8. If these errors make no sense, {SAVE_AS_UTF8}"
            ),
        }))
    }

    /// Writes `contents` to the temporary copy and compiles the copy with the judge's flags.
    fn write_and_compile(&mut self, contents: &[u8], run: &Run) -> io::Result<Compilation> {
        fs::write(self.copy_path(), contents)?;
        let compilation = self.compile(JUDGE_FLAGS, run)?;
        // A Java file must be named after its public class, and `javac` says which name that is.
        if self.language.is("java")
            && let Compilation::Failed(message) = &compilation
            && let Some(file_stem) = java::required_file_stem(message)
        {
            let old_path = self.copy_path();
            self.file_stem = file_stem.to_owned();
            fs::rename(old_path, self.copy_path())?;
            return self.compile(JUDGE_FLAGS, run);
        }
        Ok(compilation)
    }

    /// Tries the build commands of the language in order, until one succeeds.
    fn compile(&self, gcc_flags: &str, run: &Run) -> io::Result<Compilation> {
        let mut message = String::new();
        for template in self.language.builds {
            let program = self.command(&template.replace("GCC_FLAGS", gcc_flags))?;
            let mut compiler = Command::new(program.name);
            compiler.args(program.args).stdin(Stdio::null());
            let output = run_and_capture(compiler, BUILD_TIMEOUT, || run.check().is_err())?;
            match output.ending {
                Ending::Exited(status) if status.success() => return Ok(Compilation::Succeeded),
                Ending::Cancelled | Ending::TimedOut => return Err(io::ErrorKind::TimedOut.into()),
                _ => message = format!("{}\n{}", output.stdout, output.stderr),
            }
        }
        Ok(Compilation::Failed(self.with_original_path(message.trim())))
    }

    /// Returns a debugging version of the program, which may crash with a stack trace. It is for use
    /// when the ordinary version failed with `verdict` and named no faulty line. Returns `None` if no
    /// debugging version suits this language and verdict, or if the version cannot be built.
    pub(super) fn build_for_debugging(&self, verdict: Verdict, run: &Run) -> Option<Program> {
        match self.language.debugging {
            Debugging::Sanitizers => match self.compile(SANITIZER_FLAGS, run).ok()? {
                Compilation::Succeeded => self.command(self.language.run).ok(),
                Compilation::Failed(_) => None,
            },
            Debugging::SmallStack(template) if verdict != Verdict::WrongAnswer => {
                self.command(template).ok()
            }
            Debugging::SmallStack(_) | Debugging::NotNeeded => None,
        }
    }

    /// Whether the judge would build and start this source. For Java, the judge needs a class
    /// `Main` that is in no package, and allows no other public class.
    pub(super) fn is_submittable(&self) -> bool {
        !self.language.is("java")
            || (self.file_stem == java::JUDGE_CLASS && self.java_class == java::JUDGE_CLASS)
    }

    fn copy_name(&self) -> String {
        format!("{}.{}", self.file_stem, self.language.extensions[0])
    }

    fn copy_path(&self) -> PathBuf {
        self.folder.path().join(self.copy_name())
    }

    /// Turns a command template of [`Language`] into a program with its arguments.
    fn command(&self, template: &str) -> io::Result<Program> {
        let (tools, args) = template.split_once(' ').unwrap_or((template, ""));
        let installed = tools.split('|').find_map(|tool| which::which(self.fill_in(tool)).ok());
        let Some(name) = installed else {
            let tool = tools.split('|').next().unwrap_or(tools);
            return Err(io::Error::other(format!("`{tool}` is not installed, or not on the PATH")));
        };
        Ok(Program {
            name: std::path::absolute(name)?.into(),
            args: args.split_whitespace().map(|word| self.fill_in(word)).collect(),
            platform: self.language.platform,
            scratch_folder: Some(self.folder.path().to_owned()),
        })
    }

    /// Returns the value of `word` if it is a placeholder in a command template, or else `word`.
    fn fill_in(&self, word: &str) -> OsString {
        let folder = self.folder.path();
        match word {
            "SOURCE" => self.copy_path().into(),
            "OUT" => folder.join("main").with_extension(std::env::consts::EXE_EXTENSION).into(),
            "JAR" => folder.join("main.jar").into(),
            "FOLDER" => folder.into(),
            "CLASS" => self.java_class.clone().into(),
            _ => word.into(),
        }
    }

    /// Replaces the path of the temporary copy in `text` with the path that the user gave.
    pub(super) fn with_original_path(&self, text: &str) -> String {
        text.replace(&*self.copy_path().to_string_lossy(), &self.path.to_string_lossy())
    }

    /// Returns the line of this file that the stack trace in `stderr` blames for a crash.
    pub(super) fn line_to_blame(&self, stderr: &str) -> Option<SourceLine> {
        let mut trace: Vec<_> = stderr.lines().collect();
        // Python prints the innermost call last. The other languages print it first.
        if self.language.is("py") {
            trace.reverse();
        }
        let line = stack_trace::line_to_blame(&trace, &self.copy_name())?;
        Some(SourceLine {
            file: self.path.to_string_lossy().into_owned(),
            line,
            text: self.text.lines().nth(line.checked_sub(1)?)?.trim().to_owned(),
            error: self.with_original_path(stack_trace::error_message(&trace)),
        })
    }
}
