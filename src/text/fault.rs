//! What is wrong with a file, and where.

use super::Document;
use crate::rules::narrow;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::{fmt, ops::Range};

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub file: String,
    pub problem: String,
    pub place: Option<Box<Place>>,
    /// A warning leaves the file in force.
    pub is_warning: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Both count from 1, and the column counts characters.
    pub line: usize,
    pub column: usize,
    pub text: String,
    /// The bytes of `text` to underline.
    pub span: Range<usize>,
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let scored = candidates.into_iter().map(|candidate| {
        (
            strsim::jaro_winkler(&word, &candidate.to_lowercase()),
            candidate,
        )
    });
    scored
        .filter(|scored| scored.0 > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|scored| scored.1)
}

fn ascii_twin(character: char) -> Option<char> {
    match character {
        '“' | '”' | '„' | '「' | '」' | '‘' | '’' => Some('"'),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        '\u{a0}' => Some(' '),
        '−' | '–' | '—' => Some('-'),
        other => Some(narrow(other)).filter(|&twin| twin != other),
    }
}

impl Fault {
    pub fn in_file(file: impl Into<String>, problem: impl Into<String>) -> Fault {
        Fault {
            file: file.into(),
            problem: problem.into(),
            place: None,
            is_warning: false,
        }
    }

    pub(super) fn at(document: &Document, span: Range<usize>, problem: impl Into<String>) -> Fault {
        let text = &document.text;
        let line_start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let place = Place {
            line: text[..line_start].matches('\n').count() + 1,
            column: text[line_start..span.start].chars().count() + 1,
            text: line.to_string(),
            span: span.start - line_start..(span.end - line_start).min(line.len()),
        };
        Fault {
            place: Some(Box::new(place)),
            ..Fault::in_file(&document.name, problem)
        }
    }

    pub(super) fn from_ron(document: &Document, error: ron::error::SpannedError) -> Fault {
        let text = &document.text;
        let offset = |position: ron::error::Position| {
            let line_start: usize = text
                .split_inclusive('\n')
                .take(position.line.saturating_sub(1))
                .map(str::len)
                .sum();
            text[line_start..]
                .char_indices()
                .nth(position.col.saturating_sub(1))
                .map_or(text.len(), |(at, _)| line_start + at)
        };
        let end = offset(error.span.end);
        let start = offset(error.span.start).min(end);
        let start = end - text[start..end].trim_start().len();
        // The parser stops at or just before punctuation typed in Chinese mode.
        let wide = document
            .code()
            .find_map(|(at, character)| Some((at, character, ascii_twin(character)?)));
        if let Some((at, character, twin)) =
            wide.filter(|&(at, ..)| at <= end || text[end..at].trim().is_empty())
        {
            let problem = format!(
                "`{character}` (U+{:04X}) is full-width or typographic; type the plain `{twin}` instead",
                u32::from(character)
            );
            return Fault::at(document, at..at + character.len_utf8(), problem);
        }
        let problem = match &error.code {
            ron::Error::NoSuchStructField {
                expected, found, ..
            } => unknown("field", found, expected),
            ron::Error::NoSuchEnumVariant {
                expected, found, ..
            } => unknown("choice", found, expected),
            ron::Error::ExpectedNamedStructLike(_) => {
                "expected `(`, which opens a list of fields".into()
            }
            ron::Error::IntegerOutOfBounds => "this number is out of range".into(),
            other => other.to_string(),
        };
        Fault::at(document, start..end, problem)
    }

    pub fn warning(self) -> Fault {
        Fault {
            is_warning: true,
            ..self
        }
    }

    /// `file:line:column`.
    pub fn location(&self) -> String {
        self.place.as_ref().map_or(self.file.clone(), |place| {
            format!("{}:{}:{}", self.file, place.line, place.column)
        })
    }
}

fn unknown(what: &str, found: &str, expected: &[&str]) -> String {
    let hint = nearest(found, expected.iter().copied())
        .map_or(String::new(), |name| format!(" did you mean `{name}`?"));
    format!(
        "unknown {what} `{found}`;{hint} expected one of: {}",
        expected.join(", ")
    )
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = if self.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let group = Group::with_title(level.primary_title(&self.problem));
        let group = match &self.place {
            None => group.element(Origin::path(&self.file)),
            Some(place) => {
                let line = Snippet::source(&place.text)
                    .path(&self.file)
                    .line_start(place.line);
                group.element(line.annotation(AnnotationKind::Primary.span(place.span.clone())))
            }
        };
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Fault {}
