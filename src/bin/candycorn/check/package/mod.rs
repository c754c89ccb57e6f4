//! What a problem package holds beside its tests.
//!
//! It is in the "legacy" version of the ICPC problem package format, which both DOMjudge and Kattis
//! import. That version has no field for the time limit: Kattis derives one from the accepted
//! solution, and DOMjudge reads its own file.

use super::process::Limits;

const NAME: &str = "Three Ways Through a Maze";
/// The learners' guide has the same text.
const STATEMENT: &str = include_str!("statement.md");

/// The name of the test with this number, counted from 1. The first is the sample.
pub fn test_folder(number: u64) -> &'static str {
    if number == 1 { "data/sample/" } else { "data/secret/" }
}

/// Each file's path and text.
pub fn files(limits: Limits) -> Vec<(String, String)> {
    let (seconds, mebibytes) = (limits.time.as_secs_f64(), limits.memory >> 20);
    let settings = format!(
        "name: {NAME}\nuuid: 6f0d1c53-3083-4c7a-9b0e-5d2a8e41c7b6\nsource: After POJ 3083, in new words\n\
         limits:\n  memory: {mebibytes}\n"
    );
    let statement = STATEMENT.replace("\r\n", "\n");
    let files = [
        ("problem.yaml", settings),
        ("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
        ("problem_statement/problem.en.tex", latex(&statement)),
        // DOMjudge shows this, since it does not compile LaTeX.
        ("problem.txt", format!("{NAME}\n\n{}", statement.replace("### ", "").replace('`', "'"))),
        ("input_validators/validate.py", include_str!("validate.py").replace("\r\n", "\n")),
        ("submissions/accepted/solution.cpp", include_str!("solution.cpp").replace("\r\n", "\n")),
    ];
    files.map(|(name, text)| (name.to_owned(), text)).into()
}

/// The statement uses no Markdown but headings and code.
fn latex(markdown: &str) -> String {
    let line = |line: &str| match line.strip_prefix("### ") {
        Some(heading) => format!("\\section*{{{heading}}}\n"),
        None => {
            let part = |(index, part): (usize, &str)| {
                if index % 2 == 1 {
                    format!("\\texttt{{{}}}", part.replace('#', "\\#"))
                } else {
                    part.to_owned()
                }
            };
            line.split('`').enumerate().map(part).collect::<String>() + "\n"
        }
    };
    format!("\\problemname{{{NAME}}}\n\n{}", markdown.lines().map(line).collect::<String>())
}
