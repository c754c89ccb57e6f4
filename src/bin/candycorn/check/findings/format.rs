//! Faults in reading the input and in printing the answers.

use anyhow::Result;

use super::finding::{Clue, Finding};
use crate::check::case::{self, Case};
use crate::check::evidence::{Evidence, Survey};
use crate::check::trial::{Trial, Verdict, words};

/// Fewer runs than this show no pattern.
const FEWEST: usize = 6;

const READING: &str = "Look first at how it reads. A leftover freopen makes it read a file or write to one. \
    With %c, getchar or getline, the newline after the sizes and after each row is taken for part of the maze; \
    reading each row with %s or cin >> skips it.";

fn finding(name: &'static str, text: impl Into<String>) -> Option<Finding> {
    Some(Finding::cause(name, text))
}

/// Every run of digits.
fn numbers(output: &[u8]) -> Vec<i64> {
    output
        .split(|byte| !byte.is_ascii_digit())
        .filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok())
        .collect()
}

fn without_spaces(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

pub fn every_input(Survey { alone, .. }: &Survey, failure: &Trial) -> Option<Clue> {
    let (count, failed) =
        (alone.len(), alone.iter().filter(|it| it.verdict != Verdict::Accepted).count());
    let seen = if failed == count {
        format!("each of {count} different mazes, even the smallest")
    } else {
        format!("{failed} of {count} different mazes")
    };
    #[rustfmt::skip]
    let of_reading = [
        "EOFError", "ValueError", "FileNotFound", "NoSuchElement", "InputMismatch", "NumberFormat",
        "ParseInt",
    ];
    let guess = match failure.verdict {
        Verdict::MemoryLimit => "Look for a very large array, or for a queue or a list that grows without end.".to_owned(),
        Verdict::OutputLimit => "Look for a loop that prints or writes without end.".to_owned(),
        Verdict::RuntimeError if failure.run.errors_mention(&of_reading) => "Look at how it reads. The mazes come on standard input, after a line with their number.".to_owned(),
        // Its own error message says more than a guess could.
        Verdict::RuntimeError if !failure.run.errors.is_empty() || failure.run.end.is_err() => String::new(),
        Verdict::RuntimeError | Verdict::TimeLimit => format!(
            "{READING} If the maze is read right, a walker never reaches E: look at the order of the \
             directions in its table, and at whether another part changes the grid first."
        ),
        _ if failure.run.output.windows(4).any(|it| it == b"None") => "Python prints None for a function that ends without `return`.".to_owned(),
        _ => READING.to_owned(),
    };
    // Up to one answer in ten may be right by chance.
    (count >= FEWEST && 10 * failed >= 9 * count).then(|| Clue {
        name: "every-input",
        seen: format!("It failed on {seen}."),
        guess: format!(" {guess}"),
    })
}

/// Whether there are three numbers that could have come from the maze, though they may be wrong.
fn has_read_maze(trial: &Trial) -> bool {
    let case = &trial.cases[0];
    let is_near = |count: &i64| case.truth.iter().any(|truth| truth.abs_diff(*count) <= 1);
    let is_possible = |count: &i64| (case.truth[2]..=4 * case.area() as i64).contains(count);
    trial.answers().is_some_and(|it| it[0].iter().any(is_near) || it[0].iter().all(is_possible))
}

pub fn count_not_read(evidence: &mut Evidence<'_, '_>, survey: &Survey) -> Result<Option<Finding>> {
    let misread: Vec<&Trial> = survey.alone.iter().filter(|it| !has_read_maze(it)).collect();
    if misread.len() < FEWEST || 2 * misread.len() <= survey.alone.len() {
        return Ok(None);
    }
    // A second mistake may make it hang or crash on some of them.
    let (mut read, mut right) = (0, 0);
    for (tried, trial) in misread.iter().take(2 * FEWEST).enumerate() {
        let trial = evidence.without_count(&trial.cases[0])?;
        read += usize::from(has_read_maze(&trial));
        right += usize::from(trial.verdict == Verdict::Accepted);
        if tried >= 2 * read + 2 {
            return Ok(None);
        }
    }
    let answers =
        if right == read { "right answers" } else { "answers, though some are still wrong," };
    let text = format!(
        "It gives {answers} once the first line of the input is taken away. \
         That line is the number of mazes: read it before the first width and height."
    );
    Ok(finding("count-not-read", text).filter(|_| read + 1 >= FEWEST))
}

pub fn of_output(Survey { alone, together, .. }: &Survey, failure: &Trial) -> Option<Finding> {
    let ended: Vec<&Trial> = alone.iter().filter(|trial| trial.has_ended_well()).collect();
    if ended.len() < FEWEST || !failure.has_ended_well() {
        return None;
    }
    let length = |trial: &Trial| words(&trial.run.output).count();
    let each = |is_so: &dyn Fn(&Trial) -> bool| ended.iter().all(|trial| is_so(trial));
    let (mazes, printed) =
        (together.cases.len(), together.has_ended_well().then(|| length(together)));

    if each(&|trial| length(trial) == 0) && printed == Some(0) {
        return finding(
            "no-output",
            format!("It printed nothing, on any of {} inputs. {READING}", ended.len() + 1),
        );
    }
    if each(&|trial| length(trial) == 3) && printed == Some(3) {
        return finding(
            "first-maze-only",
            format!(
                "Given {mazes} mazes, it printed one answer and stopped. Loop over all the mazes that the first line counts, \
                and look for a return, an exit or a break that leaves that loop."
            ),
        );
    }
    if each(&|trial| length(trial) == 0) && printed == Some(3 * mazes - 3) {
        return finding(
            "too-few-numbers",
            format!(
                "It printed {} answers for {mazes} mazes, and none for one maze. The loop over the mazes runs once too few.",
                mazes - 1
            ),
        );
    }
    let is_joined = |trial: &Trial| {
        without_spaces(&trial.run.output) == without_spaces(case::answers(&trial.cases).as_bytes())
    };
    if is_joined(failure) && each(&is_joined) {
        return finding(
            "too-few-numbers",
            "The digits are right, but numbers are run together. Print a space between the three counts, and a newline after them.",
        );
    }
    let has_extra = |trial: &Trial| {
        // These are what Python prints for a count that was never found.
        let mut text =
            words(&trial.run.output).filter(|&it| it != b"None" && it != b"inf").flatten();
        length(trial) > 3 * trial.cases.len()
            || text.any(|byte| !byte.is_ascii_digit() && *byte != b'-')
    };
    if has_extra(failure) && (each(&has_extra) || holds_answers(failure) && each(&holds_answers)) {
        let seen = if each(&holds_answers) {
            "The right numbers are there, but among other text."
        } else {
            "It prints other text as well as numbers."
        };
        return finding(
            "extra-text",
            format!(
                "{seen} The judge wants only three numbers a line, with spaces between them. Remove any labels, prompts and debugging lines."
            ),
        );
    }
    let fewest = length(ended[0]);
    if (1..3).contains(&fewest) && each(&|trial| length(trial) == fewest) {
        let seen = if fewest == 1 { "one number" } else { "two numbers" };
        return finding(
            "too-few-numbers",
            format!(
                "It prints {seen} for a maze, and the judge wants three: left, right and shortest, with spaces between them. Look at the line that prints."
            ),
        );
    }
    if each(&|trial| length(trial) == 3) && printed == Some(3 * mazes + 3)
        || each(&|trial| length(trial) == 6)
    {
        return finding(
            "extra-text",
            "It prints an answer too many. The loop over the mazes runs once too often.",
        );
    }
    None
}

/// Whether the right counts come in order among the numbers that were printed.
fn holds_answers(trial: &Trial) -> bool {
    let mut printed = numbers(&trial.run.output).into_iter();
    trial
        .cases
        .iter()
        .flat_map(|case: &Case| case.truth)
        .all(|count| printed.any(|number| number == count))
}
