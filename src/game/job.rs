//! Work on a thread of its own, so that it never stalls a frame or queues behind other work.

use super::clock::Clock;
use std::sync::{Mutex, mpsc};

/// Dropping a job discards its result.
pub struct Job<T>(Mutex<mpsc::Receiver<T>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()));
        Job(Mutex::new(receiver))
    }

    /// The result, once. Frames keep coming until then.
    pub fn poll(&self, clock: &Clock) -> Option<T> {
        let result = self.0.lock().ok()?.try_recv();
        if !matches!(result, Err(mpsc::TryRecvError::Disconnected)) {
            clock.stay_awake();
        }
        result.ok()
    }
}
