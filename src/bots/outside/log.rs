//! The last lines that passed between the game and an outside bot.

use super::failure::excerpt;
use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Request,
    Answer,
    StandardError,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Counts all lines so far, from 1.
    pub number: u64,
    pub stream: Stream,
    pub text: String,
}

#[derive(Default)]
pub struct Log(Mutex<VecDeque<Line>>);

impl Log {
    fn lock(&self) -> MutexGuard<'_, VecDeque<Line>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, stream: Stream, text: &str) {
        let text = excerpt(text, LONGEST_LINE);
        let mut lines = self.lock();
        let number = lines.back().map_or(0, |line| line.number) + 1;
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        lines.push_back(Line {
            number,
            stream,
            text,
        });
    }

    pub fn count(&self) -> u64 {
        self.lock().back().map_or(0, |line| line.number)
    }

    /// Oldest first.
    pub fn lines(&self) -> Vec<Line> {
        self.lock().iter().cloned().collect()
    }
}
