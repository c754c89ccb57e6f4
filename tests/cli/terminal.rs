//! A program on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};

pub struct Terminal {
    keyboard_and_screen: File,
    pub child: Child,
    pub modes_before: LocalModes,
}

impl Terminal {
    pub fn running(mut command: Command) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let ours = pty::openpt(flags).unwrap();
        pty::unlockpt(&ours).unwrap();
        let theirs = pty::ioctl_tiocgptpeer(&ours, flags).unwrap();
        let modes_before = tcgetattr(&ours).unwrap().local_modes;
        let end = || theirs.try_clone().unwrap();
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        Self { keyboard_and_screen: ours.into(), child, modes_before }
    }

    pub fn modes(&self) -> LocalModes {
        tcgetattr(&self.keyboard_and_screen).unwrap().local_modes
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
    }

    /// What is shown up to `text`. Fails if the program ends without printing it.
    pub fn wait_for(&mut self, text: &str) -> String {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(text.as_bytes()) {
            let read = self.keyboard_and_screen.read_exact(&mut byte);
            assert!(read.is_ok(), "no {text:?} in {:?}", String::from_utf8_lossy(&shown));
            shown.extend(byte);
        }
        String::from_utf8_lossy(&shown).into_owned()
    }
}
