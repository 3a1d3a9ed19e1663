//! The piece of source text around each finding.

use std::collections::{BTreeMap, BTreeSet};

use cluster_forms::Position;

/// Characters shown on each side of the column. A minified file is one long line.
const REACH: usize = 70;

/// The line before a position and from it on.
pub struct Excerpts<'a>(BTreeMap<(usize, usize), (&'a str, &'a str)>);

impl<'a> Excerpts<'a> {
    /// Goes through the text once, however many positions share a line.
    pub fn new(text: &'a str, positions: impl Iterator<Item = Position>) -> Excerpts<'a> {
        let wanted: BTreeSet<_> = positions.map(|at| (at.line, at.column)).collect();
        let (mut lines, mut found) = (text.lines().flat_map(|line| line.split('\r')), BTreeMap::new());
        let (mut line, mut at_line, mut offset, mut at_column) = ("", 0, 0, 1);
        for (number, column) in wanted {
            if number > at_line {
                (line, at_line, offset, at_column) =
                    (lines.nth(number - at_line - 1).unwrap_or_default(), number, 0, 1);
            }
            offset += length_of(&line[offset..], column.saturating_sub(at_column));
            at_column = column;
            let (before, after) = line.split_at(offset);
            let start = before.char_indices().nth_back(REACH).map_or(0, |(index, _)| index);
            found.insert((number, column), (&before[start..], &after[..length_of(after, REACH)]));
        }
        Excerpts(found)
    }

    pub fn at(&self, position: Position) -> (&'a str, &'a str) {
        self.0.get(&(position.line, position.column)).copied().unwrap_or_default()
    }
}

fn length_of(text: &str, characters: usize) -> usize {
    text.char_indices().nth(characters).map_or(text.len(), |(index, _)| index)
}
