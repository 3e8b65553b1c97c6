//! The commands that build and run each language, and the judge's limits.

use std::path::Path;
use std::time::Duration;

use super::encoding::SourceEncoding;

/// The memory that the judge allows a program, in bytes. The problem statement gives 512 MB.
pub(super) const JUDGE_MEMORY: u64 = 512 << 20;

/// The kind of runtime that a program needs. The judge gives slower runtimes more time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Platform {
    /// Machine code, built from C, C++, Rust or Go.
    Native,
    /// The Java virtual machine, which runs Java and Kotlin.
    Jvm,
    /// An interpreter of Python or JavaScript.
    Script,
}

impl Platform {
    /// Infers the platform from the name of a command's program, such as `java` or `python3.12`.
    pub(super) fn of_program(program: &Path) -> Self {
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "java" | "kotlin" => Self::Jvm,
            "python" | "pypy" | "py" | "node" | "nodejs" => Self::Script,
            _ => Language::of(program).map_or(Self::Native, |language| language.platform),
        }
    }

    /// Returns the CPU time that the judge allows for one run. The problem's limit is 1 second.
    /// The judge raises that limit to 3 seconds for the JVM and to 5 seconds for scripts.
    pub(super) fn time_limit(self) -> Duration {
        Duration::from_secs(match self {
            Self::Native => 1,
            Self::Jvm => 3,
            Self::Script => 5,
        })
    }

    /// Returns how many boards a check tries by default.
    ///
    /// The JVM and the interpreters take about a tenth of a second to start, so they get fewer
    /// boards. The first 200 boards already include a board for every known mistake.
    pub(super) fn default_runs(self) -> usize {
        if self == Self::Native { 600 } else { 200 }
    }
}

/// The commands that build and run the source files of one programming language.
///
/// A command is a template whose words are separated by spaces. The first word lists alternative
/// names of the tool, separated by `|`. These words are placeholders:
///
/// | Word | Replaced by |
/// | --- | --- |
/// | `SOURCE` | the temporary copy of the source file |
/// | `OUT`, `JAR` | the executable or the Java archive that is built |
/// | `FOLDER` | the temporary folder that holds these files |
/// | `CLASS` | the Java class that has the `main` method |
/// | `GCC_FLAGS` | [`JUDGE_FLAGS`] or [`SANITIZER_FLAGS`] |
#[derive(Debug)]
pub(super) struct Language {
    /// The file extensions of the language. The temporary copy gets the first extension.
    pub(super) extensions: &'static [&'static str],
    /// The build commands, which are tried in order until one succeeds.
    pub(super) builds: &'static [&'static str],
    /// The command that runs the built program.
    pub(super) run: &'static str,
    pub(super) platform: Platform,
    pub(super) encoding: SourceEncoding,
    pub(super) debugging: Debugging,
}

/// How to run a failing program once more, so that a stack trace names the faulty line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Debugging {
    /// An ordinary run already prints the best stack trace that is available.
    NotNeeded,
    /// Build the program again with [`SANITIZER_FLAGS`].
    Sanitizers,
    /// Run the program with this command, which allows only a small stack. Endless recursion then
    /// crashes at once. With the judge's large stack, the run would time out first.
    SmallStack(&'static str),
}

/// Builds a command template that starts Python with the given arguments. On Windows, `python3` is
/// often a stub that only opens the Microsoft Store, so `py` is tried first there.
macro_rules! python {
    ($arguments:literal) => {
        if cfg!(windows) {
            concat!("py|python|python3 ", $arguments)
        } else {
            concat!("python3|python ", $arguments)
        }
    };
}

/// Builds a command template that starts the JVM with the given arguments. `-Xmn32m` makes the JVM
/// collect garbage early, so that garbage is not counted as the program's memory.
macro_rules! java {
    ($arguments:literal) => {
        concat!(
            "java -XX:+UseSerialGC -XX:-UsePerfData -Xmn32m -Dfile.encoding=UTF-8 ",
            "-DONLINE_JUDGE=1 -DBOJ=1 ",
            $arguments
        )
    };
}

const LANGUAGES: [Language; 8] = [
    Language {
        extensions: &["c"],
        builds: &["gcc|cc|clang GCC_FLAGS -std=gnu99 SOURCE -o OUT -lm"],
        run: "OUT",
        platform: Platform::Native,
        encoding: SourceEncoding::AnyBytes,
        debugging: Debugging::Sanitizers,
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++"],
        // The judge offers both C++17 and C++20, and some programs compile under only one of them.
        builds: &[
            "g++|c++|clang++ GCC_FLAGS -std=gnu++17 SOURCE -o OUT",
            "g++|c++|clang++ GCC_FLAGS -std=gnu++20 SOURCE -o OUT",
        ],
        run: "OUT",
        platform: Platform::Native,
        encoding: SourceEncoding::AnyBytes,
        debugging: Debugging::Sanitizers,
    },
    Language {
        extensions: &["py"],
        builds: &[python!("-m py_compile SOURCE")],
        run: python!("SOURCE"),
        platform: Platform::Script,
        encoding: SourceEncoding::Utf8OrDeclared,
        // Many solutions raise the recursion limit, so this command disables `setrecursionlimit`.
        debugging: Debugging::SmallStack(python!(
            "-c sys=__import__('sys');sys.setrecursionlimit=id;\
             __import__('runpy').run_path(sys.argv[1],None,'__main__') SOURCE"
        )),
    },
    Language {
        extensions: &["java"],
        // The messages must be in English, because the name of the public class is read from them.
        builds: &["javac -J-Duser.language=en -encoding UTF-8 -Xmaxerrs 3 -d FOLDER SOURCE"],
        run: java!("-Xss512m -cp FOLDER CLASS"),
        platform: Platform::Jvm,
        encoding: SourceEncoding::Utf8,
        debugging: Debugging::SmallStack(java!("-Xss2m -cp FOLDER CLASS")),
    },
    Language {
        extensions: &["kt"],
        builds: &["kotlinc -nowarn -include-runtime SOURCE -d JAR"],
        run: java!("-Xss512m -jar JAR"),
        platform: Platform::Jvm,
        encoding: SourceEncoding::Utf8,
        debugging: Debugging::SmallStack(java!("-Xss2m -jar JAR")),
    },
    Language {
        extensions: &["rs"],
        builds: &["rustc -O -Awarnings --edition=2021 --crate-name=main SOURCE -o OUT"],
        run: "OUT",
        platform: Platform::Native,
        encoding: SourceEncoding::Utf8,
        debugging: Debugging::NotNeeded,
    },
    Language {
        extensions: &["go"],
        builds: &["go build -o OUT SOURCE"],
        run: "OUT",
        platform: Platform::Native,
        encoding: SourceEncoding::Utf8,
        debugging: Debugging::NotNeeded,
    },
    Language {
        extensions: &["js"],
        builds: &["node --check SOURCE"],
        // Node.js crashes if `--stack-size` exceeds the real stack. Only Linux is known to give
        // the process a stack that is large enough.
        run: if cfg!(target_os = "linux") {
            "node --stack-size=65536 SOURCE"
        } else {
            "node SOURCE"
        },
        platform: Platform::Script,
        encoding: SourceEncoding::Utf8,
        debugging: Debugging::SmallStack("node SOURCE"),
    },
];

/// The C and C++ compiler flags of the judge. On Windows, the linker must also set the stack size.
pub(super) const JUDGE_FLAGS: &str = if cfg!(windows) {
    "-O2 -DONLINE_JUDGE -DBOJ -w -fmax-errors=3 -Wl,--stack,536870912"
} else {
    "-O2 -DONLINE_JUDGE -DBOJ -w -fmax-errors=3"
};

/// The C and C++ compiler flags that make a program stop at a bad memory access and name its line.
pub(super) const SANITIZER_FLAGS: &str = "-g -DONLINE_JUDGE -DBOJ -w -D_GLIBCXX_ASSERTIONS \
    -fsanitize=address,undefined -fno-sanitize-recover=all";

impl Language {
    /// Returns the language of a source file, according to its extension.
    pub(super) fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// Whether `extension` is the usual file extension of this language.
    pub(super) fn is(&self, extension: &str) -> bool {
        self.extensions[0] == extension
    }
}
