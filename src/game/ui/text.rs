//! The sizes and colours of text.

use super::element::El;
use super::parts::Typeface;
use super::view::Ui;
use std::cmp::Ordering;

impl Ui<'_> {
    pub fn text(&self, text: impl Into<String>) -> El {
        El::lettering(text.into(), 18.0, Typeface::Text).colour(self.colours.text)
    }

    pub fn small(&self, text: impl Into<String>) -> El {
        El::lettering(text.into(), 15.0, Typeface::Text).colour(self.colours.text)
    }

    pub fn tiny(&self, text: impl Into<String>) -> El {
        El::lettering(text.into(), 13.0, Typeface::Text).colour(self.colours.text)
    }

    pub fn note(&self, text: impl Into<String>) -> El {
        self.small(text).colour(self.colours.dim_text)
    }

    pub fn bold(&self, text: impl Into<String>, size: f32) -> El {
        El::lettering(text.into(), size, Typeface::Bold).colour(self.colours.text)
    }

    /// Bold, in the theme's accent.
    pub fn accented(&self, text: impl Into<String>, size: f32) -> El {
        self.bold(text, size).colour(self.colours.accent)
    }

    pub fn heading(&self, key: &str) -> El {
        self.accented(self.say(key), 18.0)
    }

    /// Signed, so that it never depends on colour alone.
    pub fn points(&self, points: i64, size: f32) -> El {
        let number = self.words.number(points);
        let (text, colour) = match points.cmp(&0) {
            Ordering::Less => (number, self.colours.bad),
            Ordering::Equal => (number, self.colours.text),
            Ordering::Greater => (format!("+{number}"), self.colours.good),
        };
        self.bold(text, size).colour(colour).one_line()
    }
}
