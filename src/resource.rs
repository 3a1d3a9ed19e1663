//! Where a form's value stands within a file, and how it is read from there and written back.

use serde_json::Value;

use crate::diagnostic::Finding;
use crate::document::{Edit, Fields, diff, empty_object, pointer, put};
use crate::engine::{Engine, Format, Parsed, Quirk, TextError};

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub name: String,
    /// What the document itself tells, such as the plan.
    pub context: Value,
    /// It was printed by the platform, so it holds fillers that a request would not.
    pub stored: bool,
    /// The document has room for it, but does not hold it.
    pub vacant: bool,
    pub parts: Vec<Part>,
    /// A warning about the document around the value.
    pub remark: Option<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Where it stands in the file.
    pub path: String,
    /// The member of the value that it supplies, if not the whole value.
    pub member: Option<&'static str>,
    /// It is a string that holds JSON.
    pub encoded: bool,
}

/// A resource's value, and the quirks of its text with pointers into that value.
pub struct Extract {
    pub value: Value,
    pub quirks: Vec<Quirk>,
}

impl Resource {
    pub fn new(name: &str, path: &str) -> Resource {
        Resource {
            name: name.to_owned(),
            context: empty_object(),
            stored: false,
            vacant: false,
            remark: None,
            parts: vec![Part { path: path.to_owned(), member: None, encoded: false }],
        }
    }

    pub fn with(mut self, key: &str, value: Option<&str>) -> Resource {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            put(&mut self.context, key, value.into());
        }
        self
    }

    /// The same resource, found in the document at `document_path`.
    pub fn within(mut self, document_path: &str) -> Resource {
        self.parts.iter_mut().for_each(|part| part.path.insert_str(0, document_path));
        self
    }

    /// Fails with the pointer, into the value, of an embedded text that does not parse.
    pub fn extract(&self, parsed: &Parsed, engine: &dyn Engine) -> Result<Extract, (String, TextError)> {
        let mut extract = Extract { value: empty_object(), quirks: Vec::new() };
        for part in &self.parts {
            let mount = part.mount();
            let embedded = part.embedded_text(&parsed.documents).map(|text| parse_embedded(text, engine)).transpose();
            let embedded = embedded.map_err(|error| (mount.clone(), error))?;
            let (source, path) = embedded.as_ref().map_or((parsed, part.path.as_str()), |inner| (inner, "/0"));
            let first = source.quirks.partition_point(|quirk| quirk.path.as_str() < path);
            for quirk in source.quirks[first..].iter().take_while(|quirk| quirk.path.starts_with(path)) {
                let rest = pointer::below(&quirk.path, path);
                extract.quirks.extend(rest.map(|rest| Quirk { path: format!("{mount}{rest}"), ..quirk.clone() }));
            }
            let is_unset = |value: &Value| value.is_null() || (part.encoded && *value == "");
            match (source.documents.pointer(path).filter(|value| !is_unset(value)), part.member) {
                (Some(value), Some(member)) => put(&mut extract.value, member, value.clone()),
                (Some(value), None) => extract.value = value.clone(),
                (None, _) => {}
            }
        }
        Ok(extract)
    }

    /// The pointer into the file for a pointer into the value. Within an embedded text it is that of the text.
    pub fn file_pointer(&self, path: &str) -> String {
        let holder = self.parts.iter().find_map(|part| Some((part, pointer::below(path, &part.mount())?)));
        match holder.or(self.parts.first().map(|part| (part, ""))) {
            Some((part, rest)) => format!("{}{}", part.path, if part.encoded { "" } else { rest }),
            None => String::new(),
        }
    }

    /// The edits to the file that take the value from `before` to `after`. They are also applied to `documents`.
    pub fn file_edits(
        &self,
        documents: &mut Value,
        (before, after): (&Value, &Value),
        engine: &dyn Engine,
    ) -> Result<Vec<Edit>, String> {
        let mut edits = Vec::new();
        for part in &self.parts {
            let (before, after) = part.member.map_or((before, after), |key| (before.field(key), after.field(key)));
            let changes = diff(before, after);
            if changes.is_empty() {
                continue;
            }
            if !part.encoded {
                edits.extend(rebase(changes, &part.path, documents));
                continue;
            }
            let text = match part.embedded_text(documents) {
                _ if after.is_null() => String::new(),
                Some(text) => {
                    let mut inner = engine.parse(text).map_err(|error| error.message)?.documents;
                    engine.patch(text, &rebase(changes, "/0", &mut inner))?
                }
                None => after.to_string(),
            };
            edits.extend(rebase(
                vec![Edit::Replace { path: String::new(), value: text.into() }],
                &part.path,
                documents,
            ));
        }
        Ok(edits)
    }

    /// Whether every difference between the two values lies in a part that the file holds.
    pub fn can_hold(&self, before: &Value, after: &Value) -> bool {
        diff(before, after)
            .iter()
            .all(|edit| self.parts.iter().any(|part| pointer::is_within(edit.path(), &part.mount())))
    }
}

impl Part {
    fn mount(&self) -> String {
        self.member.map(|member| pointer::child("", member)).unwrap_or_default()
    }

    fn embedded_text<'a>(&self, documents: &'a Value) -> Option<&'a str> {
        documents.pointer(&self.path)?.as_str().filter(|text| self.encoded && !text.is_empty())
    }
}

fn parse_embedded(text: &str, engine: &dyn Engine) -> Result<Parsed, TextError> {
    let parsed = engine.parse(text)?;
    if parsed.format == Format::Json {
        return Ok(parsed);
    }
    let message = "This is not a JSON object with its keys in double quotes.".to_owned();
    Err(TextError { message, position: crate::engine::Position::START, over_limit: false })
}

/// Moves edits under `base`. The file may lack what the cleaned value has, or hold `null` in its place.
fn rebase(changes: Vec<Edit>, base: &str, documents: &mut Value) -> Vec<Edit> {
    let mut edits = Vec::new();
    for change in changes {
        let edit = match change.relocated(&|path| format!("{base}{path}")) {
            insert @ Edit::Add { .. }
                if documents.pointer(pointer::parent(insert.path())).is_some_and(Value::is_array) =>
            {
                insert
            }
            Edit::Add { path, value }
                if pointer::last(&path) == "0"
                    && documents.pointer(pointer::parent(&path)).is_none_or(Value::is_null) =>
            {
                Edit::set(documents, pointer::parent(&path), vec![value].into())
            }
            Edit::Add { path, value } | Edit::Replace { path, value } => Edit::set(documents, &path, value),
            other => other,
        };
        if edit.apply(documents).is_some() {
            edits.push(edit);
        }
    }
    edits
}

/// A document, or an item of a `List`, with its pointer into the file.
pub fn documents_in(documents: &Value) -> Vec<(String, &Value)> {
    fn collect<'a>(path: String, value: &'a Value, found: &mut Vec<(String, &'a Value)>) {
        let is_list = value.text("kind").is_some_and(|kind| kind.ends_with("List")) && value.field("items").is_array();
        match value {
            Value::Null => {}
            Value::Array(items) if items.iter().all(|item| item.is_object()) || path.is_empty() => {
                items.iter().enumerate().for_each(|(index, item)| collect(pointer::item(&path, index), item, found));
            }
            _ if is_list => collect(pointer::child(&path, "items"), value.field("items"), found),
            _ => found.push((path, value)),
        }
    }
    let mut found = Vec::new();
    collect(String::new(), documents, &mut found);
    found
}

/// Whether a document says what it is, as Kubernetes objects do.
pub fn has_kind(document: &Value) -> bool {
    document.has("kind") && document.has("apiVersion")
}

/// Whether the document is a Kubernetes object of this kind, in any version of the group.
pub fn is_kind(document: &Value, group: &str, kind: &str) -> bool {
    document.text("kind") == Some(kind)
        && document.text("apiVersion").and_then(|version| version.split('/').next()) == Some(group)
}
