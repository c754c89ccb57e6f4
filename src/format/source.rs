//! What a program's source puts round the lines of a maze: quotes, brackets and comment marks.

/// The quotes that open a string of several lines, and those that close one.
const OPENING_QUOTES: [&str; 7] = ["\"\"\"", "'''", "`", "R\"(", "r#\"", "@\"", "\""];
const CLOSING_QUOTES: [&str; 6] = ["\"\"\"", "'''", "`", ")\"", "\"#", "\""];

/// The first row of a string of several lines, if `text` opens one, as in `maze = """#####`.
pub(super) fn first_row(text: &str) -> Option<&str> {
    let value = text.split_once(['=', ':'])?.1.trim_start_matches(['=', ' ']);
    let value = value
        .strip_prefix(['r', 'f', 'b'])
        .filter(|it| it.starts_with(['"', '\'']))
        .unwrap_or(value);
    let row = OPENING_QUOTES.iter().find_map(|quotes| value.strip_prefix(quotes))?;
    let row = without_ending(row.trim_end_matches([' ', '+']).strip_suffix("\\n\"").unwrap_or(row));
    (!row.trim().is_empty() && !row.contains(['"', '\'', '`'])).then_some(row)
}

/// Without the escapes that end a line inside a string.
fn without_ending(row: &str) -> &str {
    let row =
        row.strip_suffix('\\').filter(|it| it.is_empty() || it.ends_with("\\n")).unwrap_or(row);
    row.strip_suffix("\\n").unwrap_or(row)
}

/// The text after the mark of a comment and its space. `marks` are those that may begin one.
pub(super) fn uncommented<'a>(text: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks.iter().find_map(|mark| text.trim_start().strip_prefix(mark)?.strip_prefix(' '))
}

/// The part of `text` that is inside a comment, quotes or brackets, or else all of it.
pub(super) fn unwrapped(text: &str) -> &str {
    if !text.contains(['"', '\'', '[', '{', '`', '/', '\\']) {
        return text;
    }
    if let Some(row) = uncommented(text, &["///", "//!", "//"]).or_else(|| first_row(text)) {
        return row;
    }
    let bare = text.trim_start_matches(['+', ' ', '\t']).trim_end_matches([',', ';', '+', ' ']);
    for (open, close) in [('"', '"'), ('\'', '\''), ('[', ']'), ('{', '}')] {
        if let Some(inner) = bare.strip_prefix(open).and_then(|rest| rest.strip_suffix(close))
            && !inner.contains([open, close])
            && inner.chars().nth(1).is_some()
        {
            return without_ending(inner);
        }
    }
    let last = text.trim_end_matches([' ', ';', ',']);
    let closed = |quotes: &&str| {
        last.strip_suffix(quotes).or_else(|| last.strip_suffix(')')?.strip_suffix(quotes))
    };
    let is_row = |row: &&str| !row.trim().is_empty() && !row.contains(['"', '\'', '`', '=', '(']);
    without_ending(CLOSING_QUOTES.iter().find_map(closed).filter(is_row).unwrap_or(text))
}

/// A row inside a statement, as in `rows.add("#..#");` or `<row>#..#</row>`.
pub(super) struct Statement<'a> {
    before: &'a str,
    pub row: &'a str,
}

impl<'a> Statement<'a> {
    /// Takes the longest part of `text` that is in quotes, in brackets or between tags.
    pub fn of(text: &'a str) -> Option<Self> {
        const ENCLOSURES: [(char, char); 6] =
            [('"', '"'), ('\'', '\''), ('[', ']'), ('{', '}'), ('>', '<'), ('(', ')')];
        let enclosed = |(open, close): (char, char)| {
            let (before, row) = text[..text.rfind(close)?].rsplit_once(open)?;
            // Round brackets after most names hold a call's arguments.
            let is_list =
                |name: String| name.is_empty() || name.contains("array") || name.contains("list");
            (open != '(' || is_list(before.trim().to_lowercase())).then_some(Self { before, row })
        };
        let longest = ENCLOSURES.into_iter().filter_map(enclosed).max_by_key(|it| it.row.len())?;
        let is_code =
            |c: char| c.is_ascii() && c != '#' && c != ',' || longest.before.contains('(');
        (longest.row.len() > 3 && longest.before.chars().all(is_code)).then_some(longest)
    }

    /// Whether the two have the same name before their rows.
    pub fn is_like(&self, other: &Self) -> bool {
        let name =
            |it: &Self| it.before.rsplit(|c: char| !c.is_alphabetic()).find(|it| !it.is_empty());
        name(self) == name(other)
    }
}
