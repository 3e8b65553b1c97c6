//! The names in a Java source.

/// What `javac` and `java` have to be told of a source.
pub(super) struct JavaNames<'t> {
    package: Option<&'t str>,
    /// The file must be named for it.
    pub(super) public_class: &'t str,
    /// The outermost class around `main`.
    with_main: &'t str,
}

impl<'t> JavaNames<'t> {
    pub(super) fn of(text: &'t str) -> Self {
        let mut names = Self { package: None, public_class: "Main", with_main: "Main" };
        let mut depth = 0;
        let mut class = "Main";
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

    pub(super) fn is_submittable(&self) -> bool {
        self.package.is_none() && self.public_class == "Main" && self.with_main == "Main"
    }

    pub(super) fn main_class(&self) -> String {
        self.package
            .map_or(self.with_main.to_owned(), |package| format!("{package}.{}", self.with_main))
    }
}
