//! Finds every fault of a file, where a parser stops at the first: the faulty part is left out or
//! put right in a copy, and the copy is read again.

use super::fault::{Remedy, ascii_twin};
use super::{Document, Fault, problem};
use std::ops::Range;

const MOST_ATTEMPTS: usize = 60;
/// Nobody reads more than this many at once, so the search for more stops there.
pub const MOST_FAULTS: usize = 100;
/// The largest number of each type that fields have. One that is too large for its type is tried as
/// these in turn, so that the field's own check can state its range.
const LARGEST: [u64; 5] = [
    u64::MAX,
    u32::MAX as u64,
    i32::MAX as u64,
    u16::MAX as u64,
    u8::MAX as u64,
];

/// `attempt` reads a document as far as it can. The faults come in the order of the file.
pub fn all_faults(
    original: &Document,
    mut attempt: impl FnMut(&Document) -> Vec<Fault>,
) -> Vec<Fault> {
    let mut copy = Copy {
        original,
        edits: Vec::new(),
    };
    let mut faults: Vec<Fault> = Vec::new();
    for _ in 0..MOST_ATTEMPTS {
        let document = copy.document();
        let found = attempt(&document);
        let mut goes_on = found.iter().any(|fault| !fault.is_warning);
        let placed: Vec<_> = found
            .into_iter()
            .map(|fault| (copy.field_of(&fault, &document), copy.placed(fault)))
            .collect();
        for (field, fault) in placed {
            let is_news = match fault.remedy {
                Remedy::Shrink => false,
                Remedy::LeaveOutIncomplete => copy.edits.is_empty(),
                _ => !faults.contains(&fault),
            };
            goes_on &= fault.is_warning || copy.mend(&fault, field).is_some();
            faults.extend(is_news.then_some(fault));
        }
        if !goes_on || faults.len() > MOST_FAULTS {
            break;
        }
    }
    for (span, text) in &copy.edits {
        if let Ok(largest) = text.parse::<u64>() {
            let problem = problem!("fault.range", low = 0, high = largest);
            faults.push(Fault::at(original, span.clone(), problem));
        }
    }
    faults.sort_by_key(|fault| fault.place.as_ref().map(|place| place.in_file.start));
    faults
}

struct Copy<'a> {
    original: &'a Document,
    /// Bytes of the original and what stands in for them, in order.
    edits: Vec<(Range<usize>, String)>,
}

impl Copy<'_> {
    fn document(&self) -> Document {
        let mut text = self.original.text.clone();
        for (span, replacement) in self.edits.iter().rev() {
            text.replace_range(span.clone(), replacement);
        }
        Document {
            name: self.original.name.clone(),
            text,
            is_salvaged: !self.edits.is_empty(),
        }
    }

    fn offset_in_original(&self, mut offset: usize) -> usize {
        for (span, replacement) in &self.edits {
            if offset >= span.start + replacement.len() {
                offset = offset + span.len() - replacement.len();
            } else {
                return offset.min(span.start);
            }
        }
        offset
    }

    fn field_of(&self, fault: &Fault, copy: &Document) -> Option<Range<usize>> {
        let field = field_around(copy, fault.place.as_ref()?.in_file.start)?;
        Some(self.offset_in_original(field.start)..self.offset_in_original(field.end))
    }

    fn placed(&self, fault: Fault) -> Fault {
        let Some(span) = fault.place.as_ref().map(|place| &place.in_file) else {
            return fault;
        };
        let start = self.offset_in_original(span.start);
        let end = self.offset_in_original(span.end).max(start);
        Fault {
            place: Fault::at(self.original, start..end, "").place,
            ..fault
        }
    }

    /// `None` if what follows cannot be read with any confidence.
    fn mend(&mut self, fault: &Fault, field: Option<Range<usize>>) -> Option<()> {
        let text = &self.original.text;
        let start = fault.place.as_ref()?.in_file.start;
        match fault.remedy {
            Remedy::None => return None,
            Remedy::LeaveOut | Remedy::LeaveOutIncomplete => {
                {
                    let field = field?;
                    // A comma that was put in after it goes with it.
                    self.edits
                        .retain(|(span, _)| *span != (field.end..field.end));
                    self.edit(field, "");
                }
            }
            Remedy::InsertComma => self.edit(start..start, ","),
            Remedy::NarrowLine => {
                let rest = text[start..].lines().next()?;
                for (at, character) in rest.char_indices() {
                    if let Some(twin) = ascii_twin(character) {
                        self.edit(start + at..start + at + character.len_utf8(), twin);
                    }
                }
            }
            Remedy::Shrink => {
                let is_part = |character: char| {
                    character.is_ascii_alphanumeric() || "-+_".contains(character)
                };
                let first = text[..start].trim_end_matches(is_part).len();
                let number = first..text.len() - text[first..].trim_start_matches(is_part).len();
                let tried = self.edits.iter().find(|edit| edit.0 == number);
                let tried = tried.and_then(|edit| edit.1.parse::<u64>().ok());
                let next = LARGEST
                    .into_iter()
                    .find(|&it| tried.is_none_or(|tried| it < tried))?;
                self.edit(number, next);
            }
        }
        Some(())
    }

    fn edit(&mut self, span: Range<usize>, replacement: impl ToString) {
        let is_within = |inner: &Range<usize>, outer: &Range<usize>| {
            outer.start <= inner.start && inner.end <= outer.end && !inner.is_empty()
        };
        if self
            .edits
            .iter()
            .any(|edit| edit.0 != span && is_within(&span, &edit.0))
        {
            return;
        }
        self.edits
            .retain(|(old, _)| old.end <= span.start || span.end <= old.start);
        self.edits.push((span, replacement.to_string()));
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
    }
}

/// The innermost `name: value,` that has this byte in it.
fn field_around(document: &Document, offset: usize) -> Option<Range<usize>> {
    // For each open bracket: where its present item began, and whether that has a name.
    let mut items: Vec<(usize, bool)> = Vec::new();
    for (at, character) in document.code() {
        let ended = match character {
            '(' | '[' | '{' => {
                items.push((at + 1, false));
                continue;
            }
            ':' => {
                items.last_mut()?.1 = true;
                continue;
            }
            ',' => (
                std::mem::replace(items.last_mut()?, (at + 1, false)),
                at + 1,
            ),
            ')' | ']' | '}' => (items.pop()?, at),
            _ => continue,
        };
        if let ((start, true), end) = ended
            && (start..end).contains(&offset)
        {
            return Some(start..end);
        }
    }
    None
}
