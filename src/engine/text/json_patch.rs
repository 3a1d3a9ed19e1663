//! Edits JSON text in place.

use jsonc_parser::cst::{CstContainerNode, CstInputValue, CstLeafNode, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::Value;

use super::json::OPTIONS;
use crate::document::{Edit, pointer};

pub fn apply(text: &str, edits: &[Edit]) -> Option<String> {
    let root = CstRootNode::parse(text, &OPTIONS).ok()?;
    for edit in edits {
        apply_one(&root, edit)?;
    }
    Some(root.to_string())
}

fn apply_one(root: &CstRootNode, edit: &Edit) -> Option<()> {
    let (parent, key) = pointer::split(edit.path())?;
    if let ("", Edit::Replace { value, .. }) = (parent, edit) {
        root.set_value(input(value));
        return Some(());
    }
    let parent = pointer::steps(parent).skip(1).try_fold(root.value()?, |node, step| match node.as_object() {
        Some(object) => property(&object, &step)?.value(),
        None => node.as_array()?.elements().into_iter().nth(step.parse().ok()?),
    })?;
    if let Some(object) = parent.as_object() {
        match (edit, property(&object, &key)) {
            (Edit::Add { value, .. } | Edit::Replace { value, .. }, Some(found)) => found.set_value(input(value)),
            (Edit::Add { value, .. }, None) => drop(object.append(&key, input(value))),
            (Edit::Remove { .. }, Some(_)) => {
                while let Some(found) = property(&object, &key) {
                    found.remove();
                }
            }
            (Edit::Move { from, .. }, None) => {
                let name = property(&object, &pointer::last(from))?.name()?.as_string_lit()?;
                name.set_raw_value(Value::from(key).to_string());
            }
            _ => return None,
        }
        return Some(());
    }
    let (array, index) = (parent.as_array()?, key.parse().ok()?);
    match edit {
        Edit::Add { value, .. } => drop(array.insert(index, input(value))),
        Edit::Remove { .. } => array.elements().into_iter().nth(index)?.remove(),
        Edit::Replace { value, .. } => drop(replace(array.elements().into_iter().nth(index)?, input(value))?),
        Edit::Move { .. } => return None,
    }
    Some(())
}

/// Of a repeated key the last one counts.
fn property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|property| property.decoded_name().as_deref() == Some(key))
}

fn replace(node: CstNode, value: CstInputValue) -> Option<CstNode> {
    match node {
        CstNode::Container(CstContainerNode::Object(node)) => node.replace_with(value),
        CstNode::Container(CstContainerNode::Array(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::StringLit(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::NumberLit(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::BooleanLit(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::NullKeyword(node)) => node.replace_with(value),
        _ => None,
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(map) => {
            CstInputValue::Object(map.iter().map(|(key, member)| (key.clone(), input(member))).collect())
        }
    }
}
