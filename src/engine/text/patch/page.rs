//! A text by its lines, and the replacements that are to be made in it.

use std::collections::BTreeMap;
use std::ops::Range;

pub struct SplicedText<'a> {
    /// It ends with a line end.
    pub text: &'a str,
    pub line_end: &'static str,
    /// From each comment's start to its end.
    pub comments: BTreeMap<usize, usize>,
    splices: Vec<(Range<usize>, String)>,
}

pub fn line_end_of(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n")
}

impl<'a> SplicedText<'a> {
    pub fn new(text: &'a str, comments: BTreeMap<usize, usize>) -> SplicedText<'a> {
        SplicedText { text, line_end: line_end_of(text), comments, splices: Vec::new() }
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)
    }

    /// Before the line end.
    pub fn line_stop(&self, at: usize) -> usize {
        self.text[at..].find(['\n', '\r']).map_or(self.text.len(), |length| at + length)
    }

    pub fn next_line(&self, at: usize) -> usize {
        let stop = self.line_stop(at);
        (stop + if self.text[stop..].starts_with("\r\n") { 2 } else { 1 }).min(self.text.len())
    }

    /// The white space before `at`, if its line has nothing else there.
    pub fn indentation_before(&self, at: usize) -> Option<&'a str> {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| &self.text[before.len()..at])
    }

    pub fn indentation_of_line(&self, at: usize) -> &'a str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Spaces up to the column of `at`.
    pub fn column(&self, at: usize) -> String {
        " ".repeat(at - self.line_start(at))
    }

    pub fn is_one_line(&self, range: Range<usize>) -> bool {
        !self.text[range].contains(['\n', '\r'])
    }

    /// Where the next token starts.
    pub fn past_gap(&self, mut at: usize) -> usize {
        loop {
            at = self.text.len() - self.text[at..].trim_ascii_start().len();
            match self.comments.get(&at) {
                Some(end) => at = *end,
                None => return at,
            }
        }
    }

    /// The start of the line of `at`, or of the lines of comment right above it.
    pub fn start_with_comments(&self, at: usize) -> usize {
        let mut start = self.line_start(at);
        for (comment, end) in self.comments.range(..start).rev() {
            match self.indentation_before(*comment) {
                Some(indentation) if self.next_line(*end) == start => start = comment - indentation.len(),
                _ => break,
            }
        }
        start
    }

    /// Each line feed in `text` becomes the page's line end.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.splices.push((range, text.replace('\n', self.line_end)));
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.replace(at..at, text);
    }

    /// Puts each comment that a replacement would take on a line of its own, above that replacement.
    pub fn rescue_comments(&mut self) {
        let ranges: Vec<_> = self.splices.iter().map(|(range, _)| range.clone()).collect();
        for range in ranges {
            let lost: Vec<_> =
                self.comments.range(range.clone()).map(|(start, end)| &self.text[*start..*end]).collect();
            for comment in lost {
                let line = [self.indentation_of_line(range.start), comment, self.line_end].concat();
                let at = self.line_start(range.start);
                self.splices.push((at..at, line));
            }
        }
    }

    /// Nothing where two replacements overlap.
    pub fn finish(mut self) -> Option<String> {
        self.splices.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut patched, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (range, replacement) in &self.splices {
            patched.extend([self.text.get(copied..range.start)?, replacement]);
            copied = range.end;
        }
        Some(patched + self.text.get(copied..)?)
    }
}

/// The lines after the first move right by `indentation`.
pub fn indented(text: &str, indentation: &str) -> String {
    let mut lines = text.trim_end_matches('\n').split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |joined, line| joined + "\n" + if line.is_empty() { "" } else { indentation } + line)
}
