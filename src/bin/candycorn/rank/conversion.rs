//! The command that converts mazes of mixed units to squares, and then ranks them.

use std::ffi::OsString;

use clap::{Args, Command};

use crate::input::ReadArgs;
use crate::values::quoted;

/// Shares the `words` that followed `rank` between the two halves of a pipeline. The files and the
/// options for reading them go to `convert`.
pub fn command(mut words: impl Iterator<Item = OsString>) -> String {
    let reading = ReadArgs::augment_args(Command::new("convert"));
    let all = super::Args::augment_args(Command::new("rank"));
    let (mut convert, mut rank) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        let Some(option) = text.strip_prefix("--") else {
            convert.push(word);
            continue;
        };
        if option.is_empty() {
            convert.extend([word].into_iter().chain(&mut words));
            break;
        }
        let name = option.split('=').next();
        let is_named = |argument: &&clap::Arg| argument.get_long() == name;
        let takes_value =
            all.get_arguments().find(is_named).is_some_and(|it| it.get_action().takes_values());
        // A grid cannot store a heading, so `--facing` must be given to `rank`.
        let is_for_reading =
            reading.get_arguments().any(|it| is_named(&it)) && name != Some("facing");
        let half = if is_for_reading { &mut convert } else { &mut rank };
        half.push(word);
        if takes_value && !option.contains('=') {
            half.extend(words.next());
        }
    }
    let spelt =
        |words: &[OsString]| words.iter().map(|it| format!(" {}", quoted(it))).collect::<String>();
    format!("candycorn convert --to grid{} | candycorn rank{}", spelt(&convert), spelt(&rank))
}
