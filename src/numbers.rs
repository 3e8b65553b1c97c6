//! Formats large counts so that people can read them.

/// Formats a count with a comma between the thousands, such as `1,234,567`.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Formats a count in about four characters, such as `999`, `1.2k`, `35M` or `2G`.
pub(crate) fn abbreviated(count: u64) -> String {
    const UNITS: [&str; 7] = ["", "k", "M", "G", "T", "P", "E"];
    let mut value = count as f64;
    let mut unit = 0;
    while value.round() >= 1000.0 {
        value /= 1000.0;
        unit += 1;
    }
    let rounded = if value < 10.0 { (value * 10.0).round() / 10.0 } else { value.round() };
    format!("{rounded}{}", UNITS[unit])
}
