//! Building a source file into a program, in a temporary folder and with no shell.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::java::JavaNames;
use super::language::{JUDGE_FLAGS, Language, WATCHFUL_FLAGS};
use super::program::{Ending, Program, run_and_capture};
use super::report::SourceLine;
use crate::input::MAX_BYTES;
use crate::runtime::Run;

/// Kotlin can take a minute on a slow machine.
const BUILD_TIME: Duration = Duration::from_secs(300);

/// A copy of a source file, in a folder that is deleted when this is dropped.
pub(super) struct SourceFile {
    path: PathBuf,
    pub(super) text: String,
    language: &'static Language,
    copy: PathBuf,
    folder: TempDir,
}

impl SourceFile {
    pub(super) fn copy(path: &Path) -> io::Result<Self> {
        let unknown = || {
            io::Error::other(
                "its extension is not one of .c, .cpp, .py, .java, .kt, .rs, .go and .js",
            )
        };
        let language = Language::of(path).ok_or_else(unknown)?;
        if fs::metadata(path)?.len() > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let bytes = fs::read(path)?;
        // Several compilers refuse a byte-order mark, or comments in CP949.
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        let names_its_coding = |line: &str| {
            let line = line.to_lowercase();
            line.starts_with('#')
                && (line.contains("coding:") || line.contains("coding="))
                && !line.contains("utf")
        };
        let is_decoded_by_python = language.is("py")
            && encoding == encoding_rs::UTF_8
            && text.lines().take(2).any(names_its_coding);

        let folder = tempfile::Builder::new().prefix("slidegraph").tempdir()?;
        let stem = if language.is("java") { JavaNames::of(&text).public_class } else { "main" };
        let copy = folder.path().join(stem).with_extension(language.extensions[0]);
        fs::write(&copy, if is_decoded_by_python { &bytes } else { text.as_bytes() })?;
        Ok(Self { path: path.to_owned(), text: text.into_owned(), language, copy, folder })
    }

    pub(super) fn is_submittable(&self) -> bool {
        !self.language.is("java") || JavaNames::of(&self.text).is_submittable()
    }

    /// Builds it as the judge does.
    pub(super) fn build(&self, run: &Run) -> io::Result<Program> {
        self.build_with(JUDGE_FLAGS, run)
    }

    /// Builds C or C++ anew with sanitizers, if the compiler has them. Other languages watch anyway.
    pub(super) fn build_for_debugging(&self, run: &Run) -> Option<Program> {
        let is_unchecked = self.language.is("c") || self.language.is("cpp");
        is_unchecked.then(|| self.build_with(WATCHFUL_FLAGS, run).ok())?
    }

    fn build_with(&self, flags: &str, run: &Run) -> io::Result<Program> {
        let mut complaint = String::new();
        for template in self.language.builds {
            let program = self.program(&template.replace("GCC_FLAGS", flags))?;
            let mut compiler = Command::new(program.name);
            compiler.args(program.args).stdin(Stdio::null());
            let output = run_and_capture(compiler, BUILD_TIME, || run.check().is_err())?;
            match output.ending {
                Ending::Exited(status) if status.success() => {
                    return self.program(self.language.run);
                }
                Ending::Cancelled | Ending::TimedOut => return Err(io::ErrorKind::TimedOut.into()),
                _ => complaint = format!("{}\n{}", output.stdout, output.stderr),
            }
        }
        Err(io::Error::other(format!(
            "it does not compile:\n{}",
            self.with_original_path(complaint.trim())
        )))
    }

    fn program(&self, template: &str) -> io::Result<Program> {
        let folder = self.folder.path();
        let filled = |word: &str| -> OsString {
            match word {
                "SOURCE" => self.copy.clone().into(),
                "OUT" => folder.join("main").with_extension(std::env::consts::EXE_EXTENSION).into(),
                "JAR" => folder.join("main.jar").into(),
                "FOLDER" => folder.into(),
                "CLASS" => JavaNames::of(&self.text).main_class().into(),
                _ => word.into(),
            }
        };
        let (tools, args) = template.split_once(' ').unwrap_or((template, ""));
        let Some(name) = tools.split('|').find_map(|tool| which::which(filled(tool)).ok()) else {
            let tool = tools.split('|').next().unwrap_or(tools);
            return Err(io::Error::other(format!("`{tool}` is not installed, or not on the PATH")));
        };
        Ok(Program {
            name: std::path::absolute(name)?.into(),
            args: args.split_whitespace().map(filled).collect(),
            platform: self.language.platform,
            scratch_folder: Some(folder.to_owned()),
        })
    }

    /// `text` with the user's name for the file in place of the copy's.
    pub(super) fn with_original_path(&self, text: &str) -> String {
        text.replace(&*self.copy.to_string_lossy(), &self.path.to_string_lossy())
    }

    /// The innermost line of this file that a stack trace names.
    pub(super) fn line_to_blame(&self, trace: &str) -> Option<SourceLine> {
        let name = self.copy.file_name()?.to_str()?;
        let number_in = |frame: &str| {
            let after = frame.split_once(name)?.1;
            let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
            after.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()
        };
        let mut lines: Vec<_> = trace.lines().collect();
        // Python alone ends with the innermost frame.
        if self.language.is("py") {
            lines.reverse();
        }
        let line = lines.iter().find_map(|frame| number_in(frame))?;
        let marks = [
            "Error",
            "Exception",
            "error: ",
            "ERROR",
            "Assertion",
            "panic: ",
            "index out of",
            "attempt to",
            "called `",
        ];
        let error =
            lines.iter().find(|line| marks.iter().any(|mark| line.contains(mark))).unwrap_or(&"");
        // Sanitizers put a process or a place before their words, and addresses after them.
        let error = error
            .rsplit("ERROR: ")
            .next()?
            .rsplit("runtime error: ")
            .next()?
            .split(" on address")
            .next()?;
        Some(SourceLine {
            file: self.path.to_string_lossy().into_owned(),
            line,
            text: self.text.lines().nth(line.checked_sub(1)?)?.trim().to_owned(),
            error: self.with_original_path(error),
        })
    }
}
