//! Where a value was written.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::fingerprint::Fingerprint;
use crate::document::{Lines, Position, TextRange};
use crate::engine::Parsed;
use crate::report::Finding;
use crate::source::secrets;

pub struct File {
    pub path: PathBuf,
    pub text: String,
    lines: OnceCell<Lines>,
    /// For code within a JSON string or on the command line, the place that stands for all of it.
    stand_in: Option<Place>,
    /// The real first character of each object key that the parser was given under another name, by the key's offset.
    pub repeated_keys: RefCell<HashMap<usize, char>>,
}

#[derive(Clone, Default)]
pub enum Place {
    #[default]
    Nowhere,
    /// A literal is the value itself, written out, so that it can be edited.
    Code { file: Rc<File>, span: Range<usize>, is_literal: bool },
    /// Within JSON or YAML text.
    Member { document: Rc<EmbeddedDocument>, pointer: Rc<str> },
}

/// A string, and where its parts come from.
#[derive(Default)]
pub struct Text {
    pub content: String,
    /// By their offsets in `content`. A literal one is a copy of its span.
    pub pieces: Vec<(usize, Place)>,
    pub fingerprint: OnceCell<Fingerprint>,
}

pub struct EmbeddedDocument {
    pub text: Rc<Text>,
    pub parsed: Rc<Parsed>,
    /// Where the string as a whole was written.
    place: Place,
    lines: OnceCell<Lines>,
}

pub struct Spot {
    pub file: Rc<File>,
    pub range: TextRange,
}

impl File {
    pub fn new(path: &Path, text: String) -> Rc<File> {
        Rc::new(File {
            path: path.to_owned(),
            text,
            lines: OnceCell::new(),
            stand_in: None,
            repeated_keys: RefCell::default(),
        })
    }

    pub fn within(place: &Place) -> Rc<File> {
        Rc::new(File {
            path: PathBuf::new(),
            text: String::new(),
            lines: OnceCell::new(),
            stand_in: Some(place.clone()),
            repeated_keys: RefCell::default(),
        })
    }

    pub fn place(self: &Rc<File>, span: Option<Range<usize>>, is_literal: bool) -> Place {
        match (&self.stand_in, span) {
            (Some(place), _) => place.as_whole(),
            (None, Some(span)) => Place::Code { file: self.clone(), span, is_literal },
            (None, None) => Place::Nowhere,
        }
    }

    /// The whole file as a string.
    pub fn as_text(self: &Rc<File>) -> Rc<Text> {
        let pieces = vec![(0, self.place(Some(0..self.text.len()), true))];
        Rc::new(Text { content: self.text.clone(), pieces, ..Text::default() })
    }

    pub fn is_json(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "json")
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(&self.text))
    }
}

impl Place {
    pub fn is_nowhere(&self) -> bool {
        matches!(self, Place::Nowhere)
    }

    /// The same place for something that is only made from what stands there.
    pub fn as_whole(&self) -> Place {
        match self {
            Place::Nowhere => Place::Nowhere,
            Place::Code { file, span, .. } => Place::Code { file: file.clone(), span: span.clone(), is_literal: false },
            Place::Member { document, pointer } => document.place_at(document.parsed.spans.range(pointer)),
        }
    }

    pub fn spot(&self) -> Option<Spot> {
        match self {
            Place::Nowhere => None,
            Place::Code { file, span, .. } => {
                Some(Spot { file: file.clone(), range: file.lines().range(&file.text, span) })
            }
            Place::Member { .. } => self.as_whole().spot(),
        }
    }
}

impl Text {
    pub fn push(&mut self, part: &str, place: Place) {
        self.pieces.push((self.content.len(), place));
        self.content += part;
    }

    /// The file and the bytes in it that this range is a copy of.
    pub fn source_of(&self, range: &Range<usize>) -> Option<(Rc<File>, Range<usize>)> {
        match &self.pieces[self.piece_at(range.start)?] {
            (start, Place::Code { file, span, is_literal: true }) if range.end - start <= span.len() => {
                Some((file.clone(), span.start + range.start - start..span.start + range.end - start))
            }
            _ => None,
        }
    }

    fn piece_at(&self, offset: usize) -> Option<usize> {
        self.pieces.partition_point(|(start, _)| *start <= offset).checked_sub(1)
    }

    /// A member whose value is interpolated is edited where that value comes from.
    fn place_at(&self, Range { start: offset, end }: Range<usize>) -> Option<Place> {
        let index = self.piece_at(offset)?;
        let is_this_value = |(start, _): &&(usize, Place)| {
            let between = self.content.get(offset..*start).unwrap_or_default();
            between.contains(':') && !between.contains([',', '\n', '{', '['])
        };
        let interpolated = self.pieces.get(index + 1).filter(is_this_value).map(|(_, place)| place.as_whole());
        let copied = || {
            let (file, Range { start, .. }) = self.source_of(&(offset..offset))?;
            let end = self.source_of(&(end..end)).filter(|(own, span)| Rc::ptr_eq(own, &file) && span.end > start);
            Some(file.place(Some(start..end.map_or(start, |(_, span)| span.end)), false))
        };
        interpolated.or_else(copied).or_else(|| Some(self.pieces[index].1.as_whole())).filter(|it| !it.is_nowhere())
    }
}

impl EmbeddedDocument {
    pub fn new(text: Rc<Text>, parsed: Rc<Parsed>, place: Place) -> Rc<EmbeddedDocument> {
        Rc::new(EmbeddedDocument { text, parsed, place, lines: OnceCell::new() })
    }

    fn place_at(&self, range: TextRange) -> Place {
        place_in(&self.text, self.lines.get_or_init(|| Lines::of(&self.text.content)), range, &self.place)
    }
}

/// The place of a range in a string. `whole` is that of the string itself.
pub fn place_in(text: &Text, lines: &Lines, range: TextRange, whole: &Place) -> Place {
    let [start, end] = [range.start, range.end].map(|position| lines.offset(&text.content, position));
    text.place_at(start..end).unwrap_or_else(|| whole.as_whole())
}

impl Spot {
    pub fn mark(&self, finding: &mut Finding) {
        finding.file = Some(self.file.path.display().to_string());
        finding.range = Some(self.range);
    }

    /// The lines of a finding that it has marked. A line of JSON may be a whole plan, so it has none.
    pub fn excerpt(&self, finding: &Finding, is_among_secrets: bool) -> Option<String> {
        let lines = finding.excerpt_from(&self.file.text, self.file.lines())?;
        let is_json = self.file.is_json() || self.file.text.trim_start().starts_with('{');
        (!is_json && secrets::may_show(lines, is_among_secrets)).then(|| lines.to_owned())
    }

    /// For a block: its header, without the arguments in it.
    pub fn first_line(self) -> Spot {
        let TextRange { start, end } = self.range;
        let line = self.file.lines().lines(&self.file.text, start.line, start.line);
        let end = line.map_or(end, |line| end.min(Position { line: start.line, column: line.chars().count() + 1 }));
        Spot { range: TextRange { start, end }, ..self }
    }
}
