//! The part of what a program or a compiler printed that is worth showing.

use candycorn::printable;

/// The lines that are shown from each end.
const SHOWN: usize = 8;
/// The longest cycle of lines that is looked for in the trace of a recursion.
const LONGEST_CYCLE: usize = 12;

pub fn lines(output: &[u8]) -> Vec<String> {
    let line =
        |line: &str| printable(&line.chars().take(200).collect::<String>().replace('\t', "    "));
    String::from_utf8_lossy(output).trim_end().lines().map(line).collect()
}

pub fn beginning(output: &[u8]) -> String {
    let mut lines = lines(output);
    if lines.len() > 2 * SHOWN {
        lines.splice(2 * SHOWN.., ["(and more)".to_owned()]);
    }
    lines.join("\n")
}

/// Java names its exception first, and Python last.
pub fn both_ends(output: &[u8]) -> String {
    let mut lines = folded(&lines(output));
    if lines.len() > 2 * SHOWN + 1 {
        lines.splice(SHOWN..lines.len() - SHOWN, ["(more lines)".to_owned()]);
    }
    lines.join("\n")
}

/// Gives only once any run of lines that repeats three times or more in a row.
fn folded(mut lines: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    while !lines.is_empty() {
        let repeats = |round: usize| {
            lines.chunks(round).take_while(|it| Some(*it) == lines.get(..round)).count()
        };
        let round = (1..=LONGEST_CYCLE).find(|&round| repeats(round) >= 3);
        let (length, times) = round.map_or((1, 1), |round| (round, repeats(round)));
        kept.extend_from_slice(&lines[..length]);
        match round {
            Some(1) => kept.push("(that line repeats)".to_owned()),
            Some(round) => kept.push(format!("(those {round} lines repeat)")),
            None => {}
        }
        lines = &lines[length * times..];
    }
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_trace_keeps_its_first_line_and_folds_its_recursion() {
        let trace = format!("StackOverflowError\n{}end", "at a\nat b\n".repeat(500));
        assert_eq!(
            super::both_ends(trace.as_bytes()),
            "StackOverflowError\nat a\nat b\n(those 2 lines repeat)\nend"
        );
    }
}
