//! Work off the main thread, so that it never stalls a frame.

use super::clock::{Clock, Waker};
use crate::cancel::Cancel;
use bevy::prelude::*;
use std::sync::{Mutex, mpsc};

/// No screen keeps more jobs going than this, so a short one never queues behind a long one.
/// Bevy's own pool has a single thread on a small machine.
const THREADS: usize = 4;

pub fn plugin(app: &mut App) {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(THREADS)
        .thread_name(|number| format!("job {number}"))
        // The panic has been printed. Without a handler it would also end the game.
        .panic_handler(drop)
        .build()
        .expect("a few threads can be started");
    let waker = app.world().resource::<Waker>().clone();
    app.insert_resource(Jobs { pool, waker });
}

#[derive(Resource)]
pub struct Jobs {
    pool: rayon::ThreadPool,
    waker: Waker,
}

impl Jobs {
    /// `work` must check its flag every few milliseconds.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> Job<T> {
        let (sender, receiver) = mpsc::channel();
        let cancel = Cancel::new();
        let flag = cancel.clone();
        let waker = self.waker.clone();
        self.pool.spawn_fifo(move || {
            if !flag.is_set() && sender.send(work(&flag)).is_ok() {
                waker.wake();
            }
        });
        Job {
            result: Mutex::new(receiver),
            cancel,
        }
    }
}

/// Dropping a job stops it.
pub struct Job<T> {
    result: Mutex<mpsc::Receiver<T>>,
    cancel: Cancel,
}

impl<T> Job<T> {
    /// The result, once. The window sleeps until it is there.
    pub fn poll(&self, clock: &Clock) -> Option<T> {
        let result = self.result.lock().ok()?.try_recv();
        if matches!(result, Err(mpsc::TryRecvError::Empty)) {
            clock.expect_waking();
        }
        result.ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.set();
    }
}
