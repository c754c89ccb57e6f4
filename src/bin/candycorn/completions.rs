//! `candycorn completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  candycorn completions bash > ~/.local/share/bash-completion/completions/candycorn
  candycorn completions zsh > ~/.zfunc/_candycorn
  candycorn completions fish > ~/.config/fish/completions/candycorn.fish")]
pub struct Args {
    /// The shell to print a script for
    shell: Shell,
}

pub fn run(args: &Args, cli: Command) -> Result<()> {
    let script = if args.shell == Shell::Zsh { zsh_script(&cli) } else { script(args.shell, cli) };
    Ok(io::stdout().write_all(script.as_bytes())?)
}

fn script(shell: Shell, mut cli: Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "candycorn", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// clap's script for zsh would take a command's name for a FILE, since `candycorn` also takes files
/// with no command. So it is generated without that argument, and then edited to offer files too.
fn zsh_script(cli: &Command) -> String {
    const COMMANDS: &str = "_describe -t commands 'candycorn commands' commands \"$@\"";
    const OPTIONS: &str = "_arguments \"${_arguments_options[@]}\"";
    const BY_COMMAND: &str = "        case $line[1] in\n";
    let without_files = Command::new("candycorn")
        .version(env!("CARGO_PKG_VERSION"))
        .args(cli.get_arguments().filter(|argument| !argument.is_positional()))
        .subcommands(cli.get_subcommands());
    let names: Vec<&str> = cli.get_subcommands().map(Command::get_name).collect();
    // A first word that is no command is a file for `solve`.
    let other_words = format!(
        "        if [[ $line[1] != ({}|help) ]]; then
            line=(solve $line) words=(solve $words) CURRENT=$(( CURRENT + 1 ))
        fi\n",
        names.join("|")
    );
    script(Shell::Zsh, without_files)
        // The options before a command must not claim those of the same name after it.
        .replacen(OPTIONS, &format!("{OPTIONS} -A '-*'"), 1)
        .replacen(COMMANDS, &format!("{COMMANDS}\n    _files"), 1)
        .replacen(BY_COMMAND, &format!("{other_words}{BY_COMMAND}"), 1)
        // Two colons would end the options at the first file.
        .replace("'*::files", "'*:files")
}
