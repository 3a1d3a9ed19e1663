//! The edits that fixes and the editor make: a subset of JSON Patch (RFC 6902).

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{pointer, to_json};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub enum Edit {
    /// Sets an object member, or inserts into a list.
    Add {
        path: String,
        value: Value,
    },
    Replace {
        path: String,
        value: Value,
    },
    Remove {
        path: String,
    },
    /// Renames a member within its object.
    Move {
        from: String,
        path: String,
    },
}

impl Edit {
    /// The edit that makes `path` hold `value`, creating the objects that are missing above it.
    pub fn set(root: &Value, path: &str, value: Value) -> Edit {
        if root.pointer(path).is_some() {
            return Edit::Replace { path: path.to_owned(), value };
        }
        let Some((parent, key)) = pointer::split(path) else { return Edit::Replace { path: String::new(), value } };
        match root.pointer(parent) {
            Some(Value::Object(_) | Value::Array(_)) => Edit::Add { path: path.to_owned(), value },
            _ => Edit::set(root, parent, json!({ key: value })),
        }
    }

    pub fn path(&self) -> &str {
        match self {
            Edit::Add { path, .. } | Edit::Replace { path, .. } | Edit::Remove { path } | Edit::Move { path, .. } => {
                path
            }
        }
    }

    /// The same edit at the pointers that `relocate` gives.
    pub fn relocated(mut self, relocate: &dyn Fn(&str) -> String) -> Edit {
        match &mut self {
            Edit::Add { path, .. } | Edit::Replace { path, .. } | Edit::Remove { path } => *path = relocate(path),
            Edit::Move { from, path } => (*from, *path) = (relocate(from), relocate(path)),
        }
        self
    }

    /// Applies the edit, or returns `None` and changes nothing where its place does not exist.
    pub fn apply(&self, root: &mut Value) -> Option<()> {
        if let Edit::Replace { path, value } = self {
            *root.pointer_mut(path)? = value.clone();
            return Some(());
        }
        let (parent, key) = pointer::split(self.path())?;
        let index = key.parse::<usize>().ok();
        match (self, root.pointer_mut(parent)?) {
            (Edit::Add { value, .. }, Value::Object(map)) => {
                map.insert(key.into_owned(), value.clone());
            }
            (Edit::Add { value, .. }, Value::Array(items)) if index? <= items.len() => {
                items.insert(index?, value.clone());
            }
            (Edit::Remove { .. }, Value::Object(map)) => {
                map.shift_remove(key.as_ref())?;
            }
            (Edit::Remove { .. }, Value::Array(items)) if index? < items.len() => {
                items.remove(index?);
            }
            (Edit::Move { from, .. }, Value::Object(map)) => {
                let old_key = pointer::last(from);
                map.get(old_key.as_ref())?;
                // Rebuilt, so that the member keeps its place.
                for (name, value) in std::mem::take(map) {
                    if name == old_key {
                        map.insert(key.to_string(), value);
                    } else if name != key {
                        map.insert(name, value);
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }

    pub fn to_json(&self) -> Value {
        to_json(self)
    }

    pub fn from_json(json: &Value) -> Option<Edit> {
        Edit::deserialize(json).ok()
    }
}
