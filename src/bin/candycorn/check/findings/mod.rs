//! What can be said of a failure whatever its cause. A finding states only what was seen, with its
//! numbers, and then what to look at.

mod columns;
mod features;
mod format;
mod only_when;

use anyhow::Result;

use super::evidence::Evidence;

#[derive(Clone, serde::Serialize)]
pub struct Finding {
    pub name: &'static str,
    pub text: String,
}

impl Finding {
    /// Whether the fault is in reading or printing, so that no route would help.
    pub fn is_of_format(&self) -> bool {
        !["column", "only-when", "every-input"].contains(&self.name)
    }
}

/// `is_named` if a mistake has been recognised, which says more than that everything fails.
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
