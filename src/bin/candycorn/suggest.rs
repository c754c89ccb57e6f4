//! Guessing the command that was meant, when none was given.

use std::ffi::OsString;
use std::path::Path;

use candycorn::draw::Medium;
use clap::Command;

use crate::values::quoted;

/// The commands that may have been left out, the likeliest first.
const CANDIDATES: [&str; 4] = ["show", "convert", "rank", "generate"];

fn line(command: &str, rest: &[OsString]) -> String {
    let words = rest.iter().map(|word| format!(" {}", quoted(word)));
    format!("did you mean `candycorn {command}{}`?", words.collect::<String>())
}

/// Suggests a command whose name is within a typing error or two of the first word, unless that
/// word names a file.
pub fn misspelt(cli: &Command, words: &[OsString]) -> Option<String> {
    let (first, rest) = words.split_first()?;
    if Path::new(first).exists() {
        return None;
    }
    let typed = first.to_str()?.to_lowercase();
    let errors = |name: &&str| strsim::damerau_levenshtein(name, &typed);
    let names = cli.get_subcommands().map(Command::get_name).chain(["help"]);
    let nearest = names.min_by_key(errors)?;
    (3 * errors(&nearest) <= nearest.len()).then(|| line(nearest, rest))
}

/// Suggests a command that takes all the options given, where `solve` does not.
pub fn left_out(cli: &Command, words: &[OsString]) -> Option<String> {
    let fits = |name: &&str| {
        let line = ["candycorn", name].map(OsString::from).into_iter().chain(words.iter().cloned());
        let Ok(matches) = cli.clone().try_get_matches_from(line) else { return false };
        // Both `show` and `convert` take any `-o`, so its ending decides.
        let output = matches.subcommand_matches("show").and_then(|show| show.get_raw("output"));
        output.into_iter().flatten().all(|path| Medium::for_path(path).is_ok())
    };
    CANDIDATES.into_iter().find(fits).map(|name| line(name, words))
}
