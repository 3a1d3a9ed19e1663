//! Reads YAML as `kubectl` does.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Span, Tag};
use serde_json::Value;

use super::builder::Builder;
use super::tokens::{Offsets, properties_length};
use crate::document::limits::{Limit, MAX_ALIAS_BYTES, MAX_DEPTH};
use crate::document::{Position, empty_object, plain_text};
use crate::engine::{Format, Parsed, QuirkKind, SyntaxError, TextError, scalar};

/// The values that aliases may refer to, and how much has been copied for them.
#[derive(Default)]
struct Anchors {
    values: BTreeMap<usize, Value>,
    copied_bytes: usize,
}

impl Anchors {
    fn remember(&mut self, anchor: usize, value: &Value, position: Position) -> Result<(), TextError> {
        if anchor != 0 {
            self.charge(measure(value).0, position)?;
            self.values.insert(anchor, value.clone());
        }
        Ok(())
    }

    fn recall(&mut self, anchor: usize, depth: usize, position: Position) -> Result<Value, TextError> {
        let unfinished = || TextError::Syntax(SyntaxError::BadAlias, position);
        let (bytes, levels) = measure(self.values.get(&anchor).ok_or_else(unfinished)?);
        if depth + levels > MAX_DEPTH {
            return Err(TextError::Limit(Limit::Depth, position));
        }
        self.charge(bytes, position)?;
        self.values.get(&anchor).cloned().ok_or_else(unfinished)
    }

    fn charge(&mut self, bytes: usize, position: Position) -> Result<(), TextError> {
        self.copied_bytes += bytes;
        if self.copied_bytes > MAX_ALIAS_BYTES {
            return Err(TextError::Limit(Limit::AliasBytes, position));
        }
        Ok(())
    }
}

/// The same on every target, so that native code and wasm refuse the same texts.
const BYTES_PER_VALUE: usize = 64;

/// The bytes and the levels of nesting in a value.
fn measure(value: &Value) -> (usize, usize) {
    let add = |(bytes, levels): (usize, usize), key_bytes: usize, child: &Value| {
        let (child_bytes, child_levels) = measure(child);
        (bytes + key_bytes + child_bytes, levels.max(child_levels + 1))
    };
    match value {
        Value::String(text) => (BYTES_PER_VALUE + text.len(), 0),
        Value::Array(items) => items.iter().fold((BYTES_PER_VALUE, 1), |sum, item| add(sum, 0, item)),
        Value::Object(map) => map.iter().fold((BYTES_PER_VALUE, 1), |sum, (key, member)| add(sum, key.len(), member)),
        _ => (BYTES_PER_VALUE, 0),
    }
}

pub fn read(text: &str) -> Result<Parsed, TextError> {
    let mut builder = Builder::new();
    let mut anchors = Anchors::default();
    let mut open_anchors = Vec::new();
    let mut offsets = Offsets::new(text);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| reword(&error, text))?;
        let position = position_of(&span.start);
        if let Some(end) = end_of_token(&event, span, text, &mut offsets) {
            builder.reach(end);
        }
        let opens_object = matches!(event, Event::MappingStart(..));
        match event {
            // kubectl reads each document by itself.
            Event::DocumentStart(_) => anchors.values.clear(),
            Event::Scalar(written, ScalarStyle::Plain, _, None) if written == "<<" && builder.expects_key() => {
                builder.merge_key(position);
            }
            Event::Scalar(written, style, _, tag)
                if is_typed(style, tag.as_deref()) && scalar::is_not_finite(&written) && !builder.expects_key() =>
            {
                return Err(TextError::Limit(Limit::NotFinite, position));
            }
            Event::Scalar(written, style, anchor, tag) => {
                let (value, quirk) = resolve(&written, style, tag.as_deref());
                anchors.remember(anchor, &value, position)?;
                place(&mut builder, value, quirk.map(|kind| (kind, written.as_ref())), position)?;
            }
            Event::Alias(anchor) => {
                let value = anchors.recall(anchor, builder.depth(), position)?;
                place(&mut builder, value, None, position)?;
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if builder.expects_key() => {
                return Err(TextError::Syntax(SyntaxError::CollectionAsKey, position));
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                builder.begin(position);
                builder.open(if opens_object { empty_object() } else { Value::Array(Vec::new()) }, position)?;
                open_anchors.push(anchor);
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let value = builder.close();
                anchors.remember(open_anchors.pop().unwrap_or_default(), &value, position)?;
                builder.value(value)?;
            }
            _ => {}
        }
    }
    Ok(builder.into_parsed(Format::Yaml))
}

/// Nothing where the text has no token for the event, as at the end of a block.
fn end_of_token(event: &Event, span: Span, text: &str, offsets: &mut Offsets) -> Option<Position> {
    let bracket = match event {
        Event::Alias(_) => return Some(position_of(&span.end)),
        Event::Scalar(value, style, ..) => {
            let start = offsets.of(span.start)?;
            let own_start = start + properties_length(&text[start..]);
            let written = offsets.scalar(own_start, value, *style, span.end)?;
            return (!written.is_empty())
                .then(|| position_of(&span.start).after(&text[start..own_start]).after(written));
        }
        Event::SequenceEnd => "]",
        Event::MappingEnd => "}",
        _ => return None,
    };
    text[offsets.of(span.start)?..].starts_with(bracket).then(|| position_of(&span.start).after(bracket))
}

fn is_typed(style: ScalarStyle, tag: Option<&Tag>) -> bool {
    tag.map_or(style == ScalarStyle::Plain, |tag| tag.is_yaml_core_schema() && tag.suffix != "str")
}

pub fn resolve(written: &str, style: ScalarStyle, tag: Option<&Tag>) -> (Value, Option<QuirkKind>) {
    is_typed(style, tag).then(|| scalar::resolve(written)).flatten().unwrap_or_else(|| (written.into(), None))
}

/// Hands a finished value to the builder, as a key if one is due.
fn place(
    builder: &mut Builder,
    value: Value,
    quirk: Option<(QuirkKind, &str)>,
    position: Position,
) -> Result<(), TextError> {
    if builder.expects_key() {
        builder.key(plain_text(&value), position);
        if let Some((QuirkKind::Ambiguous, written)) = quirk {
            builder.quirk(QuirkKind::AmbiguousKey, written);
        }
        return Ok(());
    }
    builder.begin(position);
    if let Some((kind, written)) = quirk {
        builder.quirk(kind, written);
    }
    builder.value(value)
}

fn position_of(marker: &Marker) -> Position {
    Position { line: marker.line(), column: marker.col() + 1 }
}

fn reword(error: &ScanError, text: &str) -> TextError {
    let position = position_of(error.marker());
    if error.info().contains("recursion limit") {
        return TextError::Limit(Limit::Depth, position);
    }
    // The parser may notice a tab only at the value before it, so the next line is looked at too.
    let nearby = text.lines().enumerate().skip(position.line.saturating_sub(1)).take(2);
    for (index, line) in nearby {
        let indentation = &line[..line.len() - line.trim_start().len()];
        let culprit = indentation.chars().enumerate().find(|(_, character)| *character != ' ');
        if let Some((column, character)) = culprit
            && !line.trim().is_empty()
        {
            let error = if character == '\t' {
                SyntaxError::IndentedWithTab
            } else {
                SyntaxError::IndentedWithNonBreakingSpace
            };
            return TextError::Syntax(error, Position { line: index + 1, column: column + 1 });
        }
    }
    // Such a colon makes no key, which the parser notices a line later.
    for (index, line) in text.lines().enumerate().skip(position.line.saturating_sub(2)).take(2) {
        if let Some((key, _)) = line.split_once(":\u{a0}") {
            return TextError::Syntax(
                SyntaxError::NonBreakingSpaceAfterColon,
                Position { line: index + 1, column: key.chars().count() + 2 },
            );
        }
    }
    if text.trim_start().starts_with("```") {
        return TextError::Syntax(SyntaxError::CodeFence, position);
    }
    TextError::Syntax(SyntaxError::Yaml(error.info().to_owned()), position)
}
