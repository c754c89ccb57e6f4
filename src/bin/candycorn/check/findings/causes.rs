//! Findings that are the whole cause of a failure, though they fit no model of a wrong answer.

use anyhow::Result;

use super::finding::Finding;
use crate::check::case::Case;
use crate::check::evidence::{Evidence, Survey};
use crate::check::source::{dropped_result, opens_file};
use crate::check::trial::{Trial, Verdict, words};

/// The program printed all its answers, and only then failed.
pub fn bad_ending(survey: &Survey, failure: &Trial) -> Option<Finding> {
    let is_late = |trial: &Trial| trial.verdict == failure.verdict && trial.is_complete();
    if failure.has_ended_well() || !is_late(failure) || !survey.alone.iter().all(is_late) {
        return None;
    }
    let then = match failure.run.end.map(|status| status.code()) {
        Ok(Some(code)) if failure.run.errors.is_empty() => format!(
            "ends with exit status {code}, which a judge takes for a crash. In C, declare `int main` \
             rather than `void main`, and end it with `return 0`."
        ),
        Ok(_) => "crashes. Look at what it does after the last maze, such as reading one more."
            .to_owned(),
        Err(_) => "does not end. Stop after as many mazes as the first line gives.".to_owned(),
    };
    let answers =
        if survey.alone.iter().all(Trial::has_right_output) { "the right" } else { "all its" };
    Some(Finding::cause("bad-ending", format!("It prints {answers} answers, and then {then}")))
}

pub fn reads_a_file(evidence: &Evidence<'_, '_>, survey: &Survey) -> Option<Finding> {
    let (submission, failure) = (evidence.submission?, evidence.failure);
    let language = submission.language?;
    // Another error may have stopped it before it came to read anything.
    let has_other_error = failure.verdict == Verdict::MemoryLimit
        || !failure.run.errors.is_empty() && !failure.run.errors_mention(&["NotFound"]);
    let text = "It never read its standard input, and it opens a file. The judge gives the mazes on \
        standard input, so remove the `freopen`, or whatever else opens the file.";
    (!has_other_error
        && survey.alone.iter().all(|trial| !trial.run.has_read_input)
        && submission.sources().any(|name| opens_file(&submission.text(name), language)))
    .then(|| Finding::cause("reads-a-file", text))
}

/// A slip in the source is named only if the failure is of a kind that it would cause.
pub fn missing_return(evidence: &Evidence<'_, '_>) -> Option<Finding> {
    let failure = evidence.failure;
    let has_none = words(&failure.run.output).any(|word| word == b"None")
        || failure.run.errors_mention(&["NoneType"]);
    // In C, what a function gives without `return` changes with the compiler's options.
    let is_undefined = evidence.sanitized.is_some_and(|it| match &it.fault {
        Some(fault) => fault.is_endless || fault.text.contains("without returning"),
        None => it.output != failure.run.output,
    });
    if !has_none
        && !is_undefined
        && !failure.has_overflowed_stack()
        && !failure.is_out_of_resources()
    {
        return None;
    }
    let submission = evidence.submission?;
    submission.sources().find_map(|name| {
        let (line, function) = dropped_result(&submission.text(name), submission.language?)?;
        let text = format!(
            "In {}, line {line}, `{function}` calls itself and drops the result. So the count is lost \
             even when E is reached, and the function may go on. Put `return` before that call.",
            candycorn::printable(&name.to_string_lossy())
        );
        Some(Finding::cause("missing-return", text))
    })
}

pub fn capped(evidence: &mut Evidence<'_, '_>) -> Result<Option<Finding>> {
    let Some(failed) = evidence.cap()? else { return Ok(None) };
    let text = format!(
        "No count gets past the width times the height. It failed on all {failed} mazes where a walk is \
         longer than that, and passed others with longer walks. A walker passes a square up to four \
         times, so remove that limit on its steps, or on the array that records them."
    );
    Ok(Some(Finding::cause("capped", text)))
}

/// Whether one door ends a row and the other begins the next.
fn are_doors_next_in_memory(case: &Case) -> bool {
    let [start, exit] =
        [case.maze.start(), case.exit()].map(|it| it.row() * case.width() + it.col());
    start.abs_diff(exit) == 1
}

fn are_doors_opposite(case: &Case) -> bool {
    let (start, exit) = (case.maze.start(), case.exit());
    let apart = (start.row().abs_diff(exit.row()), start.col().abs_diff(exit.col()));
    apart == (case.height() - 1, 0) || apart == (0, case.width() - 1)
}

/// A count of 2 is never right. It means a step from S straight to E, round the outside of the grid.
pub fn wraps_round(survey: &Survey) -> Option<Finding> {
    let has_two = |trial: &&Trial| trial.answers().is_some_and(|it| it[0].contains(&2));
    let cases: Vec<&Case> = survey.alone.iter().filter(has_two).map(|it| &it.cases[0]).collect();
    let (place, why) = if cases.iter().all(|it| are_doors_next_in_memory(it)) {
        (
            "one door ends a row and the other begins the next",
            "With a flat index, a step off the side of the grid lands in another row. Test the column, as well as the index.",
        )
    } else if cases.iter().all(|it| are_doors_opposite(it)) {
        (
            "the doors are straight opposite each other",
            "A step off the grid comes back on the other side, as an index of -1 does in Python. Test that the row and the column are at least 0, and within the grid.",
        )
    } else {
        return None;
    };
    let text = format!(
        "It gave a count of 2 on {} mazes, and in each of them {place}. {why}",
        cases.len()
    );
    (cases.len() >= 3).then(|| Finding::cause("wraps-round", text))
}
