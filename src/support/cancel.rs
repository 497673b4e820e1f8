//! A flag that tells long work that nobody wants its result any more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Work that takes one checks it every few milliseconds. Once it is set, the work returns early
/// with whatever it has, which the caller throws away.
#[derive(Clone, Debug)]
pub struct Cancel(Option<Arc<AtomicBool>>);

impl Cancel {
    /// For work that always runs to its end.
    pub const NEVER: Cancel = Cancel(None);

    pub fn new() -> Cancel {
        Cancel(Some(Arc::default()))
    }

    pub fn set(&self) {
        if let Some(flag) = &self.0 {
            flag.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_set(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

impl Default for Cancel {
    fn default() -> Cancel {
        Cancel::new()
    }
}
