//! The list of commands in `--help`, grouped by what people come to do.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve a maze", &["solve", "show", "route"]),
    ("Make puzzles and mazes", &["puzzles", "generate"]),
    ("Choose and improve a design", &["rank", "simulate", "improve"]),
    ("Learn or teach POJ 3083", &["check", "validate"]),
    ("Work with files and shells", &["convert", "completions"]),
];

/// clap has one heading for all commands, so they are hidden from its list and given in our own.
pub fn grouped(cli: Command) -> Command {
    let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut list = String::new();
    for (title, names) in GROUPS {
        let _ = write!(list, "\n{heading}{title}:{heading:#}");
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().cloned().unwrap_or_default();
            let _ = write!(list, "\n  {literal}{:13}{literal:#}{about}", command.get_name());
        }
        list.push('\n');
    }
    cli.before_help(list.trim_end().to_owned())
        .override_usage("candycorn [OPTIONS] [FILE]...\n       candycorn <COMMAND>")
        .help_template("{about}\n\n{usage-heading} {usage}\n{before-help}{all-args}{after-help}")
        .mut_subcommands(|command| command.hide(true))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_in_one_group() {
        let cli = crate::definition();
        let mut all = Vec::from_iter(cli.get_subcommands().map(|command| command.get_name()));
        let mut listed = Vec::from_iter(super::GROUPS.iter().flat_map(|it| it.1.iter().copied()));
        all.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, all);
    }
}
