//! Putting numbers, lists and other people's text into a message.

/// `text` with nothing left in it that a terminal would act on or that XML forbids.
///
/// Names and excerpts come straight from files, so pass them through this before printing them. A
/// tab, or a line or paragraph separator, becomes a space. Other control characters, and those that
/// reorder text, become U+FFFD.
///
/// ```
/// assert_eq!(candycorn::printable("a\tb\x1b[2J"), "a b\u{FFFD}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    text.replace(['\t', '\u{2028}', '\u{2029}'], " ").replace(is_unsafe, "\u{FFFD}")
}

/// "1 row", "2 rows".
pub(crate) fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => items.concat(),
    }
}
