//! `show --animate` on a pseudo-terminal.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::LocalModes;

use crate::scratch::{BINARY, Scratch};
use crate::terminal::Terminal;

/// Returns once the first frame is up.
fn playing(scratch: &Scratch) -> Terminal {
    // The tests themselves may run with signals ignored, as a background job does.
    let mut command = scratch.program("env");
    command.args(["--default-signal", BINARY, "show", "sample.in", "--maze", "1", "--animate"]);
    let mut terminal = Terminal::running(command);
    terminal.wait_for("q quit");
    assert!(!terminal.modes().contains(LocalModes::ECHO));
    terminal
}

/// The cursor, line wrapping, the main screen and the modes must all be back.
fn restored(mut terminal: Terminal) -> ExitStatus {
    terminal.wait_for("\x1b[?25h\x1b[?7h\x1b[?1049l");
    let status = terminal.child.wait().unwrap();
    assert_eq!(terminal.modes(), terminal.modes_before);
    status
}

#[test]
fn the_terminal_is_restored_after_q_and_ctrl_c() {
    let scratch = Scratch::new();
    for key in ["q", "\x03"] {
        let mut terminal = playing(&scratch);
        terminal.press(key);
        assert!(restored(terminal).success());
    }
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    let scratch = Scratch::new();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let terminal = playing(&scratch);
        kill_process(Pid::from_child(&terminal.child), signal).unwrap();
        assert_eq!(restored(terminal).signal(), Some(signal.as_raw()));
    }
}
