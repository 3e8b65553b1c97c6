//! Building a source file into a program, in a temporary folder and with no shell.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::Check;
use super::program::{Ending, capture};
use crate::input::MAX_BYTES;
use crate::runtime::Limits;

/// A language's extensions, how it is built, and how the result is run. `SOURCE` is a copy of the
/// file, `OUT` the program, `FOLDER` where both are, and `CLASS` the Java class that has `main`.
const LANGUAGES: [(&[&str], &str, &str); 8] = [
    (&["c"], "gcc -O2 -w -fmax-errors=3 SOURCE -o OUT -lm", "OUT"),
    (&["cpp", "cc", "cxx", "c++"], "g++ -O2 -w -fmax-errors=3 -std=gnu++17 SOURCE -o OUT", "OUT"),
    (&["py"], "python3 -m py_compile SOURCE", "python3 SOURCE"),
    (
        &["java"],
        "javac -encoding UTF-8 -Xmaxerrs 3 -d FOLDER SOURCE",
        "java -XX:+UseSerialGC -Xss64m -cp FOLDER CLASS",
    ),
    (
        &["kt"],
        "kotlinc -nowarn -include-runtime SOURCE -d JAR",
        "java -XX:+UseSerialGC -Xss64m -jar JAR",
    ),
    (&["rs"], "rustc -O -Awarnings --edition=2021 --crate-name=main SOURCE -o OUT", "OUT"),
    (&["go"], "go build -o OUT SOURCE", "OUT"),
    (&["js"], "node --check SOURCE", "node SOURCE"),
];
const BUILD_TIME: Duration = Duration::from_secs(300);

/// A program built from a source file. It is deleted when this is dropped.
#[derive(Debug)]
pub struct Build {
    command: Vec<OsString>,
    _folder: TempDir,
}

/// Why a source file could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Its extension is not that of a [known](Build::knows) language.
    #[error("its extension is not one of .c, .cpp, .py, .java, .kt, .rs, .go and .js")]
    UnknownLanguage,
    /// The compiler or interpreter of this name was not found.
    #[error("`{0}` is not installed, or not on the PATH")]
    MissingTool(String),
    /// The compiler refused it, with these words.
    #[error("it does not compile:\n{0}")]
    Compile(String),
    /// It could not be read or copied, or the build was cancelled.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn language(source: &Path) -> Option<(&'static str, &'static str, &'static str)> {
    let extension = source.extension()?.to_str()?.to_ascii_lowercase();
    let (extensions, build, run) =
        LANGUAGES.into_iter().find(|(known, ..)| known.contains(&extension.as_str()))?;
    Some((extensions[0], build, run))
}

impl Build {
    /// Whether the extension of `source` is that of C, C++, Python, Java, Kotlin, Rust, Go or
    /// JavaScript.
    pub fn knows(source: &Path) -> bool {
        language(source).is_some()
    }

    /// Builds `source`, unless the flag of `limits` cancels that.
    ///
    /// # Errors
    /// If the language is not known, its compiler is missing, or the source does not compile.
    pub fn new(source: &Path, limits: &Limits) -> Result<Self, BuildError> {
        let (extension, build, run) = language(source).ok_or(BuildError::UnknownLanguage)?;
        if fs::metadata(source)?.len() > MAX_BYTES {
            return Err(io::Error::from(io::ErrorKind::FileTooLarge).into());
        }
        // Several compilers refuse a byte-order mark, or comments in CP949.
        let text = encoding_rs::UTF_8.decode(&fs::read(source)?).0.into_owned();
        let (folder, java) =
            (tempfile::Builder::new().prefix("slidegraph").tempdir()?, JavaNames::of(&text));
        let stem = if extension == "java" { java.public_class } else { "main" };
        let copy = folder.path().join(stem).with_extension(extension);
        fs::write(&copy, &text)?;

        let filled = |template: &str| -> Vec<OsString> {
            let word = |word: &str| match word {
                "SOURCE" => copy.clone(),
                "OUT" => folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION),
                "JAR" => folder.path().join("main.jar"),
                "FOLDER" => folder.path().to_owned(),
                "CLASS" => java.main_class().into(),
                _ => PathBuf::from(word),
            };
            template.split(' ').map(word).map(OsString::from).collect()
        };
        let words = filled(build);
        let mut compiler = Command::new(&words[0]);
        compiler.args(&words[1..]).stdin(Stdio::null());
        let output =
            capture(compiler, BUILD_TIME, || limits.is_cancelled()).map_err(|error| match error
                .kind()
            {
                io::ErrorKind::NotFound => {
                    BuildError::MissingTool(words[0].to_string_lossy().into_owned())
                }
                _ => error.into(),
            })?;
        match output.ending {
            Ending::Exited(status) if status.success() => {
                Ok(Self { command: filled(run), _folder: folder })
            }
            Ending::Cancelled => Err(io::Error::from(io::ErrorKind::Interrupted).into()),
            Ending::TimedOut => Err(io::Error::from(io::ErrorKind::TimedOut).into()),
            _ => {
                let complaint = format!("{}\n{}", output.stdout, output.stderr);
                Err(BuildError::Compile(
                    complaint.trim().replace(&*copy.to_string_lossy(), &source.to_string_lossy()),
                ))
            }
        }
    }

    /// A check of the program, which must be run while this is alive.
    pub fn check(&self) -> Check {
        Check::new(&self.command[0]).args(&self.command[1..])
    }
}

/// What `javac` and `java` have to be told of a source.
struct JavaNames<'t> {
    package: Option<&'t str>,
    /// The file must be named for it.
    public_class: &'t str,
    /// The outermost class around `main`.
    with_main: &'t str,
}

impl<'t> JavaNames<'t> {
    fn of(text: &'t str) -> Self {
        let mut names = Self { package: None, public_class: "Main", with_main: "Main" };
        let (mut depth, mut class) = (0, "Main");
        for line in text.lines().map(str::trim_start).filter(|line| !line.starts_with(['*', '/'])) {
            // Only these characters can get into a name, so it is safe in a path and as an argument.
            let is_part = |c: char| c.is_alphanumeric() || "_$.".contains(c);
            for piece in line.split("//").next().unwrap_or(line).split_inclusive(['{', '}', ';']) {
                let words: Vec<_> =
                    piece.split(|c| !is_part(c)).filter(|word| !word.is_empty()).collect();
                let after = |key| words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
                if let Some(name) = after("class").filter(|name| depth == 0 && !name.contains('.'))
                {
                    class = name;
                    names.public_class =
                        if words.contains(&"public") { name } else { names.public_class };
                }
                names.package = names.package.or(after("package").filter(|_| depth == 0));
                names.with_main =
                    if after("void") == Some("main") { class } else { names.with_main };
                depth += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
            }
        }
        names
    }

    fn main_class(&self) -> String {
        self.package
            .map_or(self.with_main.to_owned(), |package| format!("{package}.{}", self.with_main))
    }
}
