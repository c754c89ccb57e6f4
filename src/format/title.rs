//! Telling the words above a maze from the maze.

use super::source;
use super::stream::{Line, Source};
use super::symbol::Symbol;
use crate::message::{Error, Result};

/// The most lines of titles and notes above one maze. Endless prose is refused, not read.
const MOST_LINES: usize = 1000;

/// Enough of a line to tell what it is. A whole maze may be one line of any length.
pub(super) const GLANCE: usize = 4096;

/// Comes before a quoted name that would not read as one by itself, such as `1984`.
pub(super) const NAME_LABEL: &str = "Maze name: ";

/// The name on a line that [`labelled`] wrote.
fn labelled_name(text: &str) -> Option<String> {
    unquoted(trimmed(text).strip_prefix(NAME_LABEL)?)
}

/// A line that gives `name`, whatever that looks like.
pub(super) fn labelled(name: &str) -> String {
    format!("{NAME_LABEL}\"{}\"", name.replace('"', "\"\""))
}

/// The text inside quotes, which a spreadsheet doubles within it.
fn unquoted(text: &str) -> Option<String> {
    Some(text.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""))
}

/// Whether `text` reads as words rather than as part of a drawing. `walls` are a user's own.
pub(super) fn is_heading(text: &str, walls: &[Symbol]) -> bool {
    let (mut drawn, mut written, mut previous) = (0, 0, ' ');
    for c in text.chars() {
        let c = if walls.iter().any(|it| it.is_like(Symbol::Char(c))) { '#' } else { c };
        let c = c.to_ascii_lowercase();
        // Letters that are squares may stand together, but those of S and E never with A and B.
        let pair = [previous, c];
        let among = |letters: &str| pair.iter().all(|&c| letters.contains(c));
        if pair.iter().all(|c| c.is_alphabetic()) && !among("segxo") && !among("abxo") {
            return true;
        }
        match c {
            '#' | '.' | '-' | '+' | '|' | '0' | '1' | '\u{2500}'..='\u{259F}' => drawn += 1,
            's' | 'e' | 'g' | 'a' | 'b' | 'x' | 'o' => drawn += 1,
            _ if c.is_alphanumeric() => written += 1,
            _ => {}
        }
        previous = c;
    }
    let is_formula =
        text.trim_start().starts_with(|c| "=@".contains(c) && !walls.contains(&Symbol::Char(c)))
            && text.contains(char::is_alphanumeric);
    written > 0 && written >= drawn || is_formula || is_size(text)
}

/// Whether `text` says what one symbol means, as `# = wall` and `Open space: 0` do.
pub(super) fn is_legend(text: &str) -> bool {
    const LONGEST: usize = 40;
    if text.len() > LONGEST || !text.contains(['a', 'e', 'i', 'o', 'u']) {
        return false;
    }
    let text = source::uncommented(text, &["#", ";", "%", "*"])
        .filter(|it| it.contains(' '))
        .unwrap_or(text);
    let is_word = |part: &&str| part.chars().filter(|c| c.is_alphabetic()).nth(2).is_some();
    let parts = text.split(|c| " \t-=:>|,'\"".contains(c)).filter(|part| !part.is_empty());
    let (words, symbols): (Vec<&str>, Vec<&str>) = parts.partition(is_word);
    let is_phrase = words.len() == 1 || words.len() == 2 && text.contains(&words.join(" "));
    is_phrase
        && words.concat().chars().all(char::is_alphabetic)
        && symbols.concat().chars().count() <= 1
        && text.trim() != words.join(" ")
}

/// A line such as `11 10`, which is all ones and zeros but no row of them.
pub(super) fn is_size(text: &str) -> bool {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let is_side = |word: Option<&str>| {
        word.is_some_and(|word| {
            word.parse::<u16>().is_ok_and(|side| side > 1) && !word.starts_with('0')
        })
    };
    is_side(words.next()) && is_side(words.next()) && words.next().is_none()
}

/// Whether `text` numbers the columns below it, from 0, from 1 or from A.
pub(super) fn is_ruler(text: &str) -> bool {
    const LEAST_COLUMNS: usize = 3;
    let is_between = |c: char| " \t,;\"'".contains(c);
    let words = text.split(is_between).filter(|word| !word.is_empty());
    let counts_up = |numbers: Vec<Option<usize>>, modulus: usize| {
        let from = |first: usize| (first..).zip(&numbers).all(|(n, &it)| it == Some(n % modulus));
        numbers.len() >= LEAST_COLUMNS && (from(0) || from(1))
    };
    // Letters that leave no room for the rows' numbers may be a title.
    let firsts = if text.starts_with(is_between) { &['0', '1', 'A', 'a'][..] } else { &['0', '1'] };
    if !trimmed(text).trim_start_matches(is_between).starts_with(firsts) {
        return false;
    }
    let digits = words.clone().flat_map(str::chars).map(|c| c.to_digit(10).map(|it| it as usize));
    let number = |word: &str| match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => word.parse().ok(),
    };
    counts_up(words.map(number).collect(), usize::MAX) || counts_up(digits.collect(), 10)
}

/// An underline, a Markdown fence, or an empty row of a spreadsheet.
pub(super) fn is_rule(text: &str) -> bool {
    const LONGEST: usize = 400;
    let text = trimmed(text);
    text.is_empty()
        || text.starts_with("```")
        || text.len() <= LONGEST
            && text.chars().next().is_some_and(|first| {
                "-=~_*─═".contains(first) && text.chars().all(|c| c == first || c == ' ')
            })
}

/// Whether `text` is a line across a table, such as `|:--|--:|` or `--+---+--`, that crosses each
/// bar of the `row` above it.
pub(super) fn is_table_rule(text: &str, row: &str) -> bool {
    let is_dashes =
        |part: &str| part.trim().len() > 1 && part.trim().chars().all(|c| "-:".contains(c));
    let parts = || text.trim().trim_matches('|').split(['|', '+']);
    text.trim_start().starts_with(['|', '-', ':'])
        && parts().all(is_dashes)
        && parts().count() > 2
        && parts().count() == row.trim().trim_matches('|').split('|').count()
}

/// The length of the Markdown fence at the cursor, if there is one.
pub(super) fn fence_length(input: &mut Source<'_>) -> Result<usize> {
    for fence in ["```json", "```"] {
        if input.has_ahead(fence.as_bytes())? {
            return Ok(fence.len());
        }
    }
    Ok(0)
}

/// Without the blanks, and the empty fields that a spreadsheet adds, on either side.
fn trimmed(text: &str) -> &str {
    text.trim_matches([' ', '\t', ',', ';'])
}

/// The lines above a maze. The first that has words is its name.
#[derive(Clone, Default)]
pub(super) struct Title {
    name: Option<String>,
    lines: usize,
}

impl Title {
    pub fn push(&mut self, line: &Line) -> Result<()> {
        self.name_after(line);
        self.pass(line)
    }

    /// Takes the name from `line`, unless there is one already.
    pub fn name_after(&mut self, line: &Line) {
        let text = trimmed(&line.text);
        // `sep=;` tells Excel the separator.
        if self.name.is_none() && !is_rule(text) && !text.starts_with("sep=") {
            let name = labelled_name(text).or_else(|| unquoted(text));
            self.name = Some(name.unwrap_or_else(|| text.to_owned()));
        }
    }

    /// Counts a line that is no name towards the limit.
    pub fn pass(&mut self, line: &Line) -> Result<()> {
        self.lines += 1;
        if self.lines > MOST_LINES {
            let message = format!("no maze in {MOST_LINES} lines of text, which is the limit");
            return Err(Error::invalid(message).at(line.place()));
        }
        Ok(())
    }

    /// Whether there is more text than a title and a few notes, as in a program or an article.
    pub fn is_long(&self) -> bool {
        self.lines > 5
    }

    pub fn into_name(self) -> Option<String> {
        self.name
    }
}

/// Looks at the start of the line after `line`, or at the whole of `line` if only its start has
/// been seen. False past the lines that a title may take.
pub(super) fn glance(input: &mut Source<'_>, line: &mut Line) -> Result<bool> {
    if line.is_cut() {
        input.complete(line)?;
        return Ok(true);
    }
    Ok(line.number < 2 * MOST_LINES as u64 && input.look_at_line(line, GLANCE)?)
}

/// The start of the first line that is no title, or that `wanted` picks out. Consumes nothing.
pub(super) fn first_line(
    input: &mut Source<'_>,
    walls: &[Symbol],
    wanted: impl Fn(&str) -> bool,
) -> Result<Option<Line>> {
    let mut line = input.lines();
    while glance(input, &mut line)? {
        if wanted(&line.text) || !is_rule(&line.text) && !is_heading(&line.text, walls) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// Consumes the lines before the one numbered `first`, and returns the name among them.
pub(super) fn take_until(input: &mut Source<'_>, first: u64) -> Result<Option<String>> {
    let (mut title, mut line) = (Title::default(), input.lines());
    while line.number + 1 < first && input.take_line(&mut line)? {
        title.push(&line)?;
    }
    Ok(title.into_name())
}
