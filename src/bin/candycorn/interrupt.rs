//! Putting off Ctrl-C and its like until there has been time to tidy up.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

/// Whether whoever started us asked that `signal` be ignored, as `nohup` does.
#[cfg(target_os = "linux")]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// These systems offer no safe way to ask. But `nohup` redirects both outputs, so a hang-up is left
/// alone when neither is a terminal.
#[cfg(all(unix, not(target_os = "linux")))]
fn is_ignored(signal: i32) -> bool {
    use io::IsTerminal;
    signal == signal_hook::consts::SIGHUP
        && !io::stdout().is_terminal()
        && !io::stderr().is_terminal()
}

#[cfg(not(unix))]
fn is_ignored(_signal: i32) -> bool {
    false
}

/// What the signal handlers share with the rest of the program.
#[derive(Clone)]
pub struct Interrupt {
    /// The number of the signal that has come, or 0.
    caught: Arc<AtomicUsize>,
    /// Whether a signal ends the program at once, as it does without a handler.
    is_deadly: Arc<AtomicBool>,
}

impl Interrupt {
    /// Installs the handlers, the first time that it is called.
    fn installed() -> io::Result<Self> {
        static INSTALLED: Mutex<Option<Interrupt>> = Mutex::new(None);
        let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(interrupt) = &*installed {
            return Ok(interrupt.clone());
        }
        let interrupt = Self { caught: Arc::default(), is_deadly: Arc::new(true.into()) };
        let signals = TERM_SIGNALS.iter().copied();
        #[cfg(unix)]
        let signals = signals.chain([signal_hook::consts::SIGHUP]);
        for signal in signals.filter(|&signal| !is_ignored(signal)) {
            flag::register_usize(signal, Arc::clone(&interrupt.caught), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&interrupt.is_deadly))?;
        }
        Ok(installed.insert(interrupt).clone())
    }

    /// From now on, a signal ends the program only when it calls [`Interrupt::obey`].
    pub fn catch() -> io::Result<Self> {
        let interrupt = Self::installed()?;
        interrupt.is_deadly.store(false, Ordering::SeqCst);
        Ok(interrupt)
    }

    pub fn has_come(&self) -> bool {
        self.caught.load(Ordering::Relaxed) != 0
    }

    /// Dies of the signal, if one has come, so that the shell sees the usual status.
    pub fn obey(&self) -> io::Result<()> {
        match self.caught.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}

/// Does `work` to its end, and only then obeys a signal that came meanwhile. One thread at a time
/// may call it.
pub fn postponed(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let interrupt = Interrupt::installed()?;
    if !interrupt.is_deadly.swap(false, Ordering::SeqCst) {
        return work();
    }
    // Another thread may be dying of a signal that came just now.
    interrupt.obey()?;
    let done = work();
    interrupt.is_deadly.store(true, Ordering::SeqCst);
    interrupt.obey()?;
    done
}
