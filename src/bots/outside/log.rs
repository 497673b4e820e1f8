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
        // The rules come last in a request, and are the same in each.
        let gist = text
            .split(",\"rules\":")
            .next()
            .filter(|_| stream == Stream::Request);
        let text = excerpt(gist.unwrap_or(text), LONGEST_LINE);
        let mut lines = self.lock();
        let number = lines.back().map_or(0, |line| line.number) + 1;
        // Splits are asked for by the dozen, and would push out the plays. Of a run of them the last stays.
        let is_split = |text: &str| text.starts_with(r#"{"ask":"split""#);
        if stream == Stream::Request
            && is_split(&text)
            && lines
                .iter()
                .nth_back(1)
                .is_some_and(|line| is_split(&line.text))
        {
            let kept = lines.len() - 2;
            lines.truncate(kept);
        }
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
