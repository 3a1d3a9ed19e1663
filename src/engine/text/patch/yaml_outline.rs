//! The outline of YAML. The parser tells the structure, but not where dashes, colons and comments stand.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle, Span, StrInput};

use super::outline::{Key, Outline, OutlineEntry, OutlineNode, Style};
use crate::document::plain_text;
use crate::engine::text::tokens::Offsets;
use crate::engine::text::yaml;

struct OutlineReader<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    /// The end of what has been walked over.
    at: usize,
    offsets: Offsets<'a>,
    comments: BTreeMap<usize, usize>,
}

pub fn of_yaml(text: &str) -> Option<Outline> {
    let mut walker = OutlineReader {
        text,
        events: Parser::new_from_str(text),
        at: 0,
        offsets: Offsets::new(text),
        comments: BTreeMap::new(),
    };
    let mut documents = Vec::new();
    while let Some((event, span)) = walker.next_event() {
        if let Event::DocumentStart(is_marked) = event {
            walker.at = walker.offsets.of(if is_marked { span.end } else { span.start })?;
            let root = walker.next_event()?;
            documents.push(walker.node(root)?.1);
            walker.past_gap();
        }
    }
    Some(Outline { documents, comments: walker.comments })
}

impl<'a> OutlineReader<'a> {
    fn next_event(&mut self) -> Option<(Event<'a>, Span)> {
        self.events.next()?.ok()
    }

    /// Where the next token starts. Notes the comments on the way.
    fn past_gap(&mut self) -> usize {
        let mut rest = &self.text[self.at..];
        loop {
            rest = rest.trim_start_matches([' ', '\t', '\r', '\n']);
            let start = self.text.len() - rest.len();
            if !rest.starts_with('#') {
                return start;
            }
            let length = rest.find(['\r', '\n']).unwrap_or(rest.len());
            self.comments.insert(start, start + length);
            rest = &rest[length..];
        }
    }

    /// Walks over the sign if it comes next, and returns its place.
    fn sign(&mut self, sign: char) -> Option<usize> {
        let start = self.past_gap();
        self.text[start..].starts_with(sign).then(|| {
            self.at = start + 1;
            start
        })
    }

    /// Walks over an anchor, a tag or an alias.
    fn word(&mut self) -> usize {
        let start = self.past_gap();
        let rest = &self.text[start..];
        self.at = start + rest.find([' ', '\t', '\r', '\n', ',', ']', '}']).unwrap_or(rest.len());
        start
    }

    /// Also returns where its anchor and its tag end.
    fn node(&mut self, (event, span): (Event, Span)) -> Option<(usize, OutlineNode)> {
        if let Event::Scalar(_, _, anchor, tag) | Event::SequenceStart(anchor, tag) | Event::MappingStart(anchor, tag) =
            &event
        {
            for _ in 0..usize::from(*anchor != 0) + usize::from(tag.is_some()) {
                self.word();
            }
        }
        let head_end = self.at;
        let start = match event {
            Event::Scalar(written, style, ..) => self.scalar(&written, style, span)?,
            Event::Alias(_) => self.word(),
            Event::SequenceStart(..) => return Some((head_end, self.collection('[', ']')?)),
            Event::MappingStart(..) => return Some((head_end, self.collection('{', '}')?)),
            _ => return None,
        };
        Some((head_end, OutlineNode { range: start..self.at, style: Style::Scalar, entries: Vec::new() }))
    }

    /// Walks over it, and returns its start.
    fn scalar(&mut self, written: &str, style: ScalarStyle, span: Span) -> Option<usize> {
        let start = self.past_gap();
        let scalar = self.offsets.scalar(start, written, style, span.end)?;
        if scalar.is_empty() && style == ScalarStyle::Plain {
            return Some(self.at);
        }
        self.at = start + scalar.len();
        Some(start)
    }

    fn collection(&mut self, open: char, close: char) -> Option<OutlineNode> {
        let start = self.past_gap();
        let style = if self.sign(open).is_some() { Style::Flow } else { Style::Block };
        let mut entries = Vec::new();
        loop {
            if style == Style::Flow {
                self.sign(',');
            }
            match self.next_event()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => break,
                event if open == '{' => entries.push(self.member(event)?),
                event => entries.push(self.item(event, style)?),
            }
        }
        if style == Style::Flow {
            self.sign(close)?;
        }
        Some(OutlineNode { range: start..self.at, style, entries })
    }

    fn item(&mut self, event: (Event, Span), style: Style) -> Option<OutlineEntry> {
        let start = if style == Style::Block { self.sign('-')? } else { self.past_gap() };
        let (head_end, value) = self.node(event)?;
        Some(OutlineEntry { start, key: None, head_end, value })
    }

    fn member(&mut self, event: (Event, Span)) -> Option<OutlineEntry> {
        let start = self.past_gap();
        if self.text[start..].starts_with("? ") {
            self.at = start + 1;
        }
        let name = match &event.0 {
            Event::Scalar(written, style, _, tag) => plain_text(&yaml::resolve(written, *style, tag.as_deref()).0),
            _ => String::new(),
        };
        let key = Key { name, range: self.node(event)?.1.range };
        self.sign(':');
        let value = self.next_event()?;
        let (head_end, value) = self.node(value)?;
        Some(OutlineEntry { start, key: Some(key), head_end, value })
    }
}
