//! Reads the stack trace that a crashed program printed on standard error.

use std::cmp::Reverse;

/// Whether `stderr` says that the program ran out of stack, which endless recursion causes.
pub(super) fn is_stack_overflow(stderr: &str) -> bool {
    const MESSAGES: [&str; 5] = [
        "stack-overflow",                   // C and C++, built with sanitizers
        "stack overflow",                   // Rust and Go
        "StackOverflowError",               // Java and Kotlin
        "RecursionError",                   // Python
        "Maximum call stack size exceeded", // JavaScript
    ];
    MESSAGES.iter().any(|message| stderr.contains(message))
}

/// Returns the number of the line in `file_name` that is to blame for a crash. `trace` holds the
/// lines of the stack trace, with the innermost call first.
///
/// The innermost call is usually to blame. After a stack overflow, the innermost call is often an
/// innocent helper function, so the line that occurs most often is returned instead.
pub(super) fn line_to_blame(trace: &[&str], file_name: &str) -> Option<usize> {
    let numbers: Vec<_> = trace.iter().filter_map(|frame| line_number(frame, file_name)).collect();
    if !trace.iter().any(|line| is_stack_overflow(line)) {
        return numbers.first().copied();
    }
    let occurrences = |number: usize| numbers.iter().filter(|&&other| other == number).count();
    numbers.iter().copied().min_by_key(|&number| Reverse(occurrences(number)))
}

/// Returns the line number in a stack frame such as `main.cpp:12` or `"main.py", line 12`.
fn line_number(frame: &str, file_name: &str) -> Option<usize> {
    let (_, rest) = frame.split_once(file_name)?;
    let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Returns the first error message among the lines of `trace`, or an empty string.
pub(super) fn error_message<'t>(trace: &[&'t str]) -> &'t str {
    /// Words that mark a line as an error message in at least one supported language.
    const ERROR_WORDS: [&str; 9] = [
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
    let is_error = |line: &&str| ERROR_WORDS.iter().any(|word| line.contains(word));
    let mut message = trace.iter().copied().find(is_error).unwrap_or_default();
    // Sanitizers print a process id or a position before the message, and addresses after it.
    for prefix_end in ["ERROR: ", "runtime error: "] {
        message = message.rsplit_once(prefix_end).map_or(message, |(_, rest)| rest);
    }
    message.split_once(" on address").map_or(message, |(start, _)| start)
}
