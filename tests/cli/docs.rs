//! Runs every `console` block of the README and the manual, and compares what it prints.

use std::fs;
use std::path::Path;

use crate::scratch::Scratch;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs a page's commands one after another in one folder, and returns that and their number.
fn run_page(page: &Path) -> (Scratch, usize) {
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let (scratch, mut commands) = (Scratch::new(), 0);
    scratch.shell(&format!("cp -R '{ROOT}/samples' .")).ok();
    for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        for example in block.split("\n$ ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let printed = scratch.shell(&format!("exec 2>&1; {command}")).out;
            assert_eq!(printed.trim_end(), expected.trim_end(), "{}: {command}", page.display());
            commands += 1;
        }
    }
    // A drawing that the page shows, and that its commands make, is what they make.
    for name in text.split(['(', ')']).filter(|word| word.ends_with(".svg")) {
        let shown = fs::read_to_string(page.with_file_name(name)).unwrap().replace("\r\n", "\n");
        assert!(scratch.read(name.trim_start_matches("docs/")) == shown, "{name} is out of date");
    }
    (scratch, commands)
}

#[test]
fn the_readme_runs() {
    assert!(run_page(&Path::new(ROOT).join("README.md")).1 >= 2);
}

#[test]
fn the_solved_photograph_is_what_its_command_draws() {
    let (scratch, _) = run_page(&Path::new(ROOT).join("docs/pictures.md"));
    let pictures = [scratch.path("solved.png"), Path::new(ROOT).join("docs/solved.png")];
    let [drawn, shown] = pictures.map(|path| image::open(path).unwrap().into_rgb8());
    // The one that is shown has fewer colours, to keep it small.
    assert!(drawn.dimensions() == shown.dimensions());
    assert!(drawn.iter().zip(shown.iter()).all(|(a, b)| a.abs_diff(*b) < 100));
}

#[test]
fn the_manual_runs() {
    let pages =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let commands: usize = pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|page| run_page(&page).1)
        .sum();
    assert!(commands >= 10);
}
