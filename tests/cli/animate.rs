//! `show --animate` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};

use crate::scratch::Scratch;

struct Terminal {
    keyboard_and_screen: File,
    child: Child,
    modes_before: LocalModes,
}

impl Terminal {
    /// Returns once the first frame is up.
    fn playing(scratch: &Scratch) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let ours = pty::openpt(flags).unwrap();
        pty::unlockpt(&ours).unwrap();
        let theirs = pty::ioctl_tiocgptpeer(&ours, flags).unwrap();
        let modes_before = tcgetattr(&ours).unwrap().local_modes;
        let mut command = scratch.command("show sample.in --maze 1 --animate");
        let child = command.stdin(theirs.try_clone().unwrap()).stdout(theirs).spawn().unwrap();
        drop(command);
        let mut terminal = Self { keyboard_and_screen: ours.into(), child, modes_before };
        terminal.wait_for("q quit");
        assert!(!terminal.modes().contains(LocalModes::ECHO));
        terminal
    }

    fn modes(&self) -> LocalModes {
        tcgetattr(&self.keyboard_and_screen).unwrap().local_modes
    }

    fn press(&mut self, keys: &str) {
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
    }

    /// Fails if the program ends without printing `text`.
    fn wait_for(&mut self, text: &str) {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(text.as_bytes()) {
            let read = self.keyboard_and_screen.read_exact(&mut byte);
            assert!(read.is_ok(), "no {text:?} in {:?}", String::from_utf8_lossy(&shown));
            shown.extend(byte);
        }
    }

    /// The cursor, line wrapping, the main screen and the modes must all be back.
    fn restored(mut self) -> ExitStatus {
        self.wait_for("\x1b[?25h\x1b[?7h\x1b[?1049l");
        let status = self.child.wait().unwrap();
        assert_eq!(self.modes(), self.modes_before);
        status
    }
}

#[test]
fn the_terminal_is_restored_after_q_and_ctrl_c() {
    let scratch = Scratch::new();
    for key in ["q", "\x03"] {
        let mut terminal = Terminal::playing(&scratch);
        terminal.press(key);
        assert!(terminal.restored().success());
    }
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    let scratch = Scratch::new();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let terminal = Terminal::playing(&scratch);
        kill_process(Pid::from_child(&terminal.child), signal).unwrap();
        assert_eq!(terminal.restored().signal(), Some(signal.as_raw()));
    }
}
