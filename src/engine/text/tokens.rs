//! Where YAML's tokens stand in the text. The parser counts characters, and its spans may run on past a token.

use saphyr_parser::{Marker, ScalarStyle};

/// Turns markers into byte offsets. Markers come in rising order, so the text is scanned once.
pub struct Offsets<'a> {
    text: &'a str,
    /// The characters and the bytes before the last marker.
    counted: (usize, usize),
}

impl<'a> Offsets<'a> {
    pub fn new(text: &'a str) -> Offsets<'a> {
        Offsets { text, counted: (0, 0) }
    }

    pub fn of(&mut self, marker: Marker) -> Option<usize> {
        let (characters, bytes) = self.counted;
        let passed = self.text[bytes..].chars().take(marker.index().checked_sub(characters)?);
        self.counted = (marker.index(), bytes + passed.map(char::len_utf8).sum::<usize>());
        Some(self.counted.1)
    }

    /// The scalar that starts at this offset, as it is written. That is nothing for a value that is left empty.
    pub fn scalar(&mut self, start: usize, value: &str, style: ScalarStyle, end: Marker) -> Option<&'a str> {
        let rest = self.text.get(start..)?;
        match style {
            ScalarStyle::Plain if !value.chars().next().is_some_and(|first| rest.starts_with(first)) => Some(""),
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => rest.get(..quoted_length(rest)?),
            _ => Some(self.text.get(start..self.of(end)?)?.trim_ascii_end()),
        }
    }
}

/// The length of the anchor and the tag that the text starts with, up to their value.
pub fn properties_length(text: &str) -> usize {
    let mut rest = text;
    while rest.starts_with(['&', '!', '#']) {
        let end =
            if rest.starts_with('#') { rest.find('\n') } else { rest.find([' ', '\t', '\r', '\n', ',', ']', '}']) };
        rest = rest[end.unwrap_or(rest.len())..].trim_ascii_start();
    }
    text.len() - rest.len()
}

/// The length of the quoted scalar that the text starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let quote = *bytes.first()?;
    let mut length = 1;
    loop {
        match (quote, bytes.get(length..)?) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => length += 2,
            (_, [next, ..]) if *next == quote => return Some(length + 1),
            _ => length += 1,
        }
    }
}
