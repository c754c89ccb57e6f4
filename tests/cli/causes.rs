//! What `check` says of slips in real C, Java and Python, and what it must not say.

use serde_json::Value;

use crate::programs::{C, JAVA, PYTHON, check, edited, says};
use crate::scratch::Scratch;

fn findings(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

/// The report as a learner reads it, on one line.
fn explained(options: &str, name: &str, source: &str) -> String {
    let scratch = Scratch::new();
    scratch.write(name, source);
    scratch.run(&format!("check {options} --rounds 0 {name}")).out.replace('\n', " ")
}

#[test]
fn an_error_that_names_its_cause_gets_no_guess() {
    let report = explained("--time-limit 0.5", "a.py", "import no_such_module");
    assert!(report.starts_with("RE") && report.contains("ModuleNotFoundError"), "{report}");
    assert!(["freopen", "Look", "walk"].iter().all(|it| !report.contains(it)), "{report}");
}

#[test]
fn a_negative_index_in_python_wraps_round() {
    let report = check("", "a.py", &edited(PYTHON, &[("0 <= r <", "r <"), ("0 <= c <", "c <")]));
    assert!(
        findings(&report)[0] == "wraps-round" && says(&report["findings"][0], "index of -1"),
        "{report}"
    );
    assert!(!says(&report, "Look") && !says(&report, "limit"), "{report}");
}

#[test]
#[ignore = "needs gcc with its sanitizers"]
fn by_tools_void_main_and_a_missing_return_are_named() {
    let void = explained(
        "--time-limit 5",
        "a.c",
        &edited(
            C,
            &[
                ("int main", "void main"),
                ("    }\n    return 0;", "    }\n    fflush(stdout); strlen(grid[1]); getchar();"),
            ],
        ),
    );
    assert!(
        void.contains("prints the right answers")
            && void.contains("int main")
            && !void.contains("walk"),
        "{void}"
    );
    let dropped =
        explained("--time-limit 5", "a.c", &edited(C, &[("return follow(r +", "follow(r +")]));
    assert!(
        dropped.contains("missing-return In a.c, line 11") && !dropped.contains("Follow"),
        "{dropped}"
    );
}

#[test]
#[ignore = "needs g++ with its sanitizers"]
fn by_tools_no_guess_leads_away_from_the_sanitizer() {
    let report = check("", "a.cpp", &edited(C, &[("queue[1600]", "*queue")]));
    assert!(report["verdict"] != "AC" && report["sanitizer"]["line"] == 17, "{report}");
    assert!(!says(&report["findings"], "Look"), "{report}");
}

#[test]
#[ignore = "needs javac"]
fn by_tools_java_that_marks_late_is_told_so() {
    let source = edited(JAVA, &[("                seen[r][c] = true;\n", "")]);
    let report = check("--time-limit 1 --memory-limit 128", "a.java", &source);
    assert_eq!(report["diagnosis"], "search-repeats-squares", "{report}");
}

#[test]
#[ignore = "needs gcc"]
fn by_tools_a_leftover_freopen_is_named() {
    let opening =
        "int n, r, c; freopen(\"in.txt\", \"r\", stdin); n = 1; if (getchar() < 0) return 3;";
    let report = check("", "a.c", &edited(C, &[("int n, r, c;", opening)]));
    assert_eq!(findings(&report), ["reads-a-file"], "{report}");
}
