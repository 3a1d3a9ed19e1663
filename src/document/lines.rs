//! Between byte offsets and positions in a text.

use std::ops::Range;

use super::{Position, TextRange};

/// A minified file is one line, which must not be counted from its start for each finding.
const LANDMARK_BYTES: usize = 4096;

/// The positions of each line's start, and of places along a long line.
pub struct Lines(Vec<(usize, Position)>);

impl Lines {
    pub fn of(text: &str) -> Lines {
        let (mut landmarks, mut at, mut last) = (vec![(0, Position::START)], Position::START, 0);
        for (offset, character) in text.char_indices() {
            let next = offset + character.len_utf8();
            let ends_line = character == '\n' || (character == '\r' && !text[next..].starts_with('\n'));
            at = if ends_line {
                Position { line: at.line + 1, column: 1 }
            } else {
                Position { column: at.column + 1, ..at }
            };
            if ends_line || next - last > LANDMARK_BYTES {
                landmarks.push((next, at));
                last = next;
            }
        }
        Lines(landmarks)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let (start, at) = self.0[self.0.partition_point(|(start, _)| *start <= offset) - 1];
        Position { column: at.column + text.get(start..offset).map_or(0, |passed| passed.chars().count()), ..at }
    }

    pub fn offset(&self, text: &str, wanted: Position) -> usize {
        let passed = self.0.partition_point(|(_, at)| *at <= wanted);
        let (start, at) = self.0[passed.saturating_sub(1)];
        let mut rest = text[start..].char_indices();
        rest.nth(wanted.column.saturating_sub(at.column)).map_or(text.len(), |(offset, _)| start + offset)
    }

    pub fn range(&self, text: &str, bytes: &Range<usize>) -> TextRange {
        let start = self.position(text, bytes.start);
        if bytes.is_empty() { TextRange::at(start) } else { TextRange { start, end: self.position(text, bytes.end) } }
    }

    /// The lines from `first` to `last`. Nothing if one of them is too long to show.
    pub fn lines<'a>(&self, text: &'a str, first: usize, last: usize) -> Option<&'a str> {
        let [start, end] = [first, last + 1].map(|line| self.0.partition_point(|(_, at)| at.line < line));
        let end_offset = self.0.get(end).map_or(text.len(), |(offset, _)| *offset);
        (end - start == last + 1 - first).then(|| text[self.0[start].0..end_offset].trim_end_matches(['\n', '\r']))
    }
}
