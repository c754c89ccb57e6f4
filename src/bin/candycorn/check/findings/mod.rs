//! What can be said of a failure whatever its cause.

mod columns;
mod features;
mod finding;
mod format;
mod only_when;

use anyhow::Result;

use super::evidence::Evidence;
pub use finding::Finding;

/// `is_named` means that a mistake was recognised, and then `every-input` would add nothing.
pub fn find(evidence: &mut Evidence<'_, '_>, is_named: bool) -> Result<Vec<Finding>> {
    let survey = evidence.survey()?;
    let mut findings = Vec::from_iter(format::find(evidence, &survey)?);
    if findings.iter().any(|finding| finding.name != "first-maze-only") {
        return Ok(findings);
    }
    let columns = columns::find(&survey);
    if columns.is_none() && !is_named {
        findings.extend(format::every_input(&survey));
    }
    let is_multiple = findings.is_empty() && evidence.failure.cases.len() > 1;
    findings.extend(columns);
    findings.extend(only_when::find(&survey, is_multiple));
    Ok(findings)
}
