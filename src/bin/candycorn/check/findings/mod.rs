//! What can be said of a failure whatever its cause.

mod causes;
mod columns;
mod features;
mod finding;
mod format;
mod only_when;

use anyhow::Result;

use super::evidence::Evidence;
pub use finding::Finding;

/// `is_named` means that a mistake was recognised.
pub fn find(evidence: &mut Evidence<'_, '_>, is_named: bool) -> Result<Vec<Finding>> {
    if let Some(finding) = causes::capped(evidence)? {
        return Ok(vec![finding]);
    }
    let (survey, failure) = (evidence.survey()?, evidence.failure);
    let mut findings = Vec::from_iter(
        format::count_not_read(evidence, &survey)?
            .or_else(|| causes::bad_ending(&survey, failure))
            .or_else(|| causes::missing_return(evidence).filter(|_| !is_named))
            .or_else(|| format::of_output(&survey, failure))
            .or_else(|| causes::reads_a_file(evidence, &survey)),
    );
    // Only a program that stops after one maze still gives answers that can be studied.
    if findings.iter().any(|finding| finding.name != "first-maze-only") {
        return Ok(findings);
    }
    let is_multiple = findings.is_empty() && failure.cases.len() > 1;
    let wraps_round = causes::wraps_round(&survey).filter(|_| !is_named);
    let has_fault = evidence.sanitized.is_some_and(|it| it.fault.is_some());
    let is_known = is_named || has_fault || wraps_round.is_some();
    findings.extend(wraps_round);

    let columns = columns::find(&survey)
        .or_else(|| format::every_input(&survey, failure).filter(|_| !is_named));
    let clues = columns.into_iter().chain(only_when::find(&survey, failure, is_multiple));
    findings.extend(clues.map(|clue| clue.into_finding(is_known)));
    Ok(findings)
}
