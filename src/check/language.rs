//! How the judge builds and times each language.

use std::path::Path;
use std::time::Duration;

/// What a program runs on, which decides the time that it gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Platform {
    Native,
    Jvm,
    Script,
}

impl Platform {
    /// That of a command, by the name of its program.
    pub(super) fn of_program(program: &Path) -> Self {
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "java" | "kotlin" => Self::Jvm,
            "python" | "pypy" | "py" | "node" | "nodejs" => Self::Script,
            _ => Language::of(program).map_or(Self::Native, |language| language.platform),
        }
    }

    /// The problem allows a second. The JVM gets twice that plus one, and a script thrice plus two.
    pub(super) fn time_limit(self) -> Duration {
        Duration::from_secs(match self {
            Self::Native => 1,
            Self::Jvm => 3,
            Self::Script => 5,
        })
    }

    /// A run on the JVM or of a script takes about a tenth of a second. The boards that tell most
    /// come first, and 200 hold those for every known mistake.
    pub(super) fn default_runs(self) -> usize {
        if self == Self::Native { 600 } else { 200 }
    }
}

/// In a command, `SOURCE` is a copy of the file, `OUT` the program, `FOLDER` where both are, and
/// `CLASS` the Java class that has `main`. Its first word may list several names for the tool.
#[derive(Debug)]
pub(super) struct Language {
    /// The usual one comes first.
    pub(super) extensions: &'static [&'static str],
    /// The first of these that succeeds builds it.
    pub(super) builds: &'static [&'static str],
    pub(super) run: &'static str,
    pub(super) platform: Platform,
}

const LANGUAGES: [Language; 8] = [
    Language {
        extensions: &["c"],
        builds: &["gcc|cc|clang GCC_FLAGS -std=gnu99 SOURCE -o OUT -lm"],
        run: "OUT",
        platform: Platform::Native,
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++"],
        // The judge offers both standards, and each refuses some programs that the other takes.
        builds: &[
            "g++|c++|clang++ GCC_FLAGS -std=gnu++17 SOURCE -o OUT",
            "g++|c++|clang++ GCC_FLAGS -std=gnu++20 SOURCE -o OUT",
        ],
        run: "OUT",
        platform: Platform::Native,
    },
    Language {
        extensions: &["py"],
        // On Windows, `python3` is often a stub that opens the Store.
        builds: &[if cfg!(windows) {
            "py|python|python3 -m py_compile SOURCE"
        } else {
            "python3|python -m py_compile SOURCE"
        }],
        run: if cfg!(windows) { "py|python|python3 SOURCE" } else { "python3|python SOURCE" },
        platform: Platform::Script,
    },
    Language {
        extensions: &["java"],
        builds: &["javac -encoding UTF-8 -Xmaxerrs 3 -d FOLDER SOURCE"],
        run: "java -XX:+UseSerialGC -XX:-UsePerfData -Xss512m -DONLINE_JUDGE=1 -DBOJ=1 -cp FOLDER CLASS",
        platform: Platform::Jvm,
    },
    Language {
        extensions: &["kt"],
        builds: &["kotlinc -nowarn -include-runtime SOURCE -d JAR"],
        run: "java -XX:+UseSerialGC -XX:-UsePerfData -Xss512m -DONLINE_JUDGE=1 -DBOJ=1 -jar JAR",
        platform: Platform::Jvm,
    },
    Language {
        extensions: &["rs"],
        builds: &["rustc -O -Awarnings --edition=2021 --crate-name=main SOURCE -o OUT"],
        run: "OUT",
        platform: Platform::Native,
    },
    Language {
        extensions: &["go"],
        builds: &["go build -o OUT SOURCE"],
        run: "OUT",
        platform: Platform::Native,
    },
    Language {
        extensions: &["js"],
        builds: &["node --check SOURCE"],
        // Node.js crashes if it is told of more stack than the system gave it.
        run: if cfg!(target_os = "linux") {
            "node --stack-size=65536 SOURCE"
        } else {
            "node SOURCE"
        },
        platform: Platform::Script,
    },
];

/// What `GCC_FLAGS` stands for. On Windows the linker sets the size of the stack.
pub(super) const JUDGE_FLAGS: &str = if cfg!(windows) {
    "-O2 -DONLINE_JUDGE -DBOJ -w -fmax-errors=3 -Wl,--stack,536870912"
} else {
    "-O2 -DONLINE_JUDGE -DBOJ -w -fmax-errors=3"
};
/// What it stands for in a build that names the line of a bad access.
pub(super) const WATCHFUL_FLAGS: &str = "-g -DONLINE_JUDGE -DBOJ -w -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all";

impl Language {
    pub(super) fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    pub(super) fn is(&self, extension: &str) -> bool {
        self.extensions[0] == extension
    }
}
