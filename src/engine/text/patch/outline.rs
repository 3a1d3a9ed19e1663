//! Where each value, key and comment of a text stands, in bytes.

use std::collections::BTreeMap;
use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ast};

use crate::engine::text::json;

pub struct Outline {
    pub documents: Vec<OutlineNode>,
    /// From each comment's start to its end.
    pub comments: BTreeMap<usize, usize>,
}

pub struct OutlineNode {
    /// Without its anchor and its tag. It is empty where YAML leaves a `null` unwritten.
    pub range: Range<usize>,
    pub style: Style,
    pub entries: Vec<OutlineEntry>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// An alias too.
    Scalar,
    /// In brackets or braces, as all of JSON is.
    Flow,
    Block,
}

/// A member or an item.
pub struct OutlineEntry {
    /// At its key, its dash or, in flow style, its value.
    pub start: usize,
    pub key: Option<Key>,
    /// After its colon or its dash, and after the value's anchor and tag.
    pub head_end: usize,
    pub value: OutlineNode,
}

pub struct Key {
    /// As it is read: YAML's `on` is `true`.
    pub name: String,
    pub range: Range<usize>,
}

impl OutlineEntry {
    pub fn end(&self) -> usize {
        self.value.range.end
    }
}

pub fn of_json(text: &str) -> Option<Outline> {
    let collect = CollectOptions { comments: CommentCollectionStrategy::Separate, tokens: false };
    let parsed = jsonc_parser::parse_to_ast(text, &collect, &json::WITH_COMMENTS).ok()?;
    let comments = parsed.comments.iter().flat_map(|by_place| by_place.values()).flat_map(|comments| comments.iter());
    Some(Outline {
        comments: comments.map(|comment| (comment.start(), comment.end())).collect(),
        documents: parsed.value.iter().map(json_node).collect(),
    })
}

fn json_node(value: &ast::Value) -> OutlineNode {
    let item = |item: &ast::Value| OutlineEntry {
        start: item.start(),
        key: None,
        head_end: item.start(),
        value: json_node(item),
    };
    let member = |member: &ast::ObjectProp| {
        let key = Key { name: member.name.as_str().to_owned(), range: member.name.start()..member.name.end() };
        OutlineEntry { start: member.start(), key: Some(key), ..item(&member.value) }
    };
    let (style, entries) = match value {
        ast::Value::Array(array) => (Style::Flow, array.elements.iter().map(item).collect()),
        ast::Value::Object(object) => (Style::Flow, object.properties.iter().map(member).collect()),
        _ => (Style::Scalar, Vec::new()),
    };
    OutlineNode { range: value.start()..value.end(), style, entries }
}
