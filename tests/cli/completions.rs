use crate::scratch::Scratch;
use crate::terminal::Terminal;

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(Scratch::new().run(&format!("completions {shell}")).ok().contains("validate"));
    }
}

#[test]
#[ignore = "needs zsh"]
fn a_real_zsh_completes_commands_options_values_and_files() {
    let scratch = Scratch::new();
    scratch.write("functions/_candycorn", scratch.run("completions zsh").ok());
    let setup = "fpath=($PWD/functions $fpath); autoload -U compinit; compinit -u -D; bindkey -e
        candycorn() { print -r -- \"ran<$*>\" }; PS1='ready:'";
    scratch.write(".zshrc", setup);
    let mut zsh = scratch.program("zsh");
    zsh.arg("-di").env("ZDOTDIR", scratch.path("")).env("TERM", "xterm");
    let mut terminal = Terminal::running(zsh);
    for (typed, completed) in [
        ("gen", "generate"),
        ("sam", "sample.in"),
        ("sample.in sam", "sample.in sample.in"),
        ("--mov", "--moves"),
        ("sample.in --to js", "sample.in --to json"),
        ("solve --mov", "solve --moves"),
        ("show sam", "show sample.in"),
        ("show sample.in --anim", "show sample.in --animate"),
        ("generate --algorithm wi", "generate --algorithm wilson"),
        ("rank --by was", "rank --by wasted"),
        ("convert --to gri", "convert --to grid"),
        ("validate sam", "validate sample.in"),
        ("check --rou", "check --rounds"),
        ("completions fi", "completions fish"),
    ] {
        terminal.wait_for("ready:");
        terminal.press(&format!("candycorn {typed}\t\n"));
        terminal.wait_for("ran<");
        assert_eq!(terminal.wait_for(">").trim_end_matches(['>', '=']), completed);
    }
    terminal.press("exit\n");
    terminal.child.wait().unwrap();
}
