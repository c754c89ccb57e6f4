//! A drawing of thin walls among other text, as a program has it in a comment or a string.

use crate::format::ends::Draft;
use crate::format::lines::{self, COMMENT_MARKS};
use crate::format::options::Options;
use crate::format::source;
use crate::format::stream::{Line, Source};
use crate::message::Result;

/// The lines that may be a drawing, and what they come to.
pub(super) struct Attempt {
    pub last: Line,
    /// `None` if they are no drawing.
    pub draft: Option<Result<Draft>>,
}

/// Tries the lines from `top` on as a drawing, if `top` could begin one. Consumes nothing.
pub(super) fn attempt(
    input: &mut Source<'_>,
    top: &Line,
    options: &Options,
) -> Result<Option<Attempt>> {
    let is_comment = source::uncommented(&top.text, COMMENT_MARKS).is_some_and(lines::may_be_top);
    let inner = |text: &'_ str| -> String {
        let comment = source::uncommented(text, COMMENT_MARKS).filter(|_| is_comment);
        comment.unwrap_or_else(|| source::unwrapped(text)).to_owned()
    };
    if !top.text.contains(['-', '_', '=', '─', '━', '═']) || !lines::may_be_top(&inner(&top.text))
    {
        return Ok(None);
    }
    let (mut rows, mut last, mut line) = (vec![inner(&top.text)], top.clone(), top.clone());
    while input.next_line(&mut line)? && lines::may_be_part(&inner(&line.text)) {
        rows.push(inner(&line.text));
        last.clone_from(&line);
    }
    // The line that opens a string lacks the indentation of the others.
    if let (Some(_), [first, _, .., bottom]) = (source::first_row(&top.text), &mut rows[..]) {
        first.insert_str(0, &" ".repeat(bottom.len() - bottom.trim_start().len()));
    }
    let draft = lines::read_text(&(rows.join("\n") + "\n"), top.number, options);
    Ok(Some(Attempt { last, draft }))
}
