//! Collecting what a program writes to a pipe, in bounded memory.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Instant;

#[derive(Default)]
struct Collected {
    kept: Vec<u8>,
    total: u64,
}

/// Reads a pipe on a thread of its own.
pub struct Capture {
    collected: Arc<Mutex<Collected>>,
    ended: mpsc::Receiver<()>,
}

fn lock(collected: &Mutex<Collected>) -> MutexGuard<'_, Collected> {
    collected.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Capture {
    /// Keeps at least the first and the last `each_end` bytes.
    pub fn start(pipe: Option<impl Read + Send + 'static>, each_end: usize) -> io::Result<Self> {
        let (collected, (alive, ended)) = (Arc::default(), mpsc::channel());
        let (shared, mut pipe) = (Arc::clone(&collected), pipe.ok_or(io::ErrorKind::NotConnected)?);
        thread::Builder::new().spawn(move || {
            let (_alive, mut chunk) = (alive, [0; 16 << 10]);
            while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                let Collected { kept, total } = &mut *lock(&shared);
                *total += count as u64;
                kept.extend_from_slice(&chunk[..count]);
                if kept.len() > 3 * each_end {
                    kept.drain(each_end..kept.len() - each_end);
                }
            }
        })?;
        Ok(Self { collected, ended })
    }

    /// How many bytes have been read so far.
    pub fn total(&self) -> u64 {
        lock(&self.collected).total
    }

    /// An unconfined process may leave its group and hold the pipe open, so the wait has a limit.
    pub fn finish(self, deadline: Instant) -> Vec<u8> {
        let _ = self.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        std::mem::take(&mut lock(&self.collected).kept)
    }
}
