//! A Terraform value. It knows where it was written, and whether it is unknown or sensitive.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value;

use super::fault::{Fault, Outcome, invalid};
use super::place::{EmbeddedDocument, Place, Text, place_in};
use crate::document::limits::MAX_EXACT_INTEGER;
use crate::document::{Fields, Lines, TextRange, pointer};
use crate::engine::{Engine, Local, Syntax};
use crate::message::{Message, message};

const MOST_CAUSES: usize = 8;
/// What each value counts towards the size limit, besides the bytes of its text.
pub const BYTES_PER_VALUE: usize = 16;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// Of the root module, so that `--var` can give it.
    Variable(String),
    /// What it depends on, as a noun phrase.
    Other(Message),
}

/// Why something is not known. There are none for what is.
#[derive(Clone, Default)]
pub struct Causes(Option<Rc<BTreeSet<Cause>>>);

#[derive(Clone, Copy, PartialEq)]
pub enum ListKind {
    Tuple,
    List,
    Set,
}

#[derive(Clone)]
pub enum ObjectKind {
    Object,
    Map,
    /// It may have further members, which are not known.
    Open(Causes),
}

/// What a value holds at any depth, so that nothing has to search it.
#[derive(Clone, Default)]
pub struct Contents {
    pub unknown: Causes,
    pub has_secret: bool,
    pub bytes: usize,
    pub depth: usize,
}

#[derive(Clone, Default)]
pub enum Data {
    #[default]
    Null,
    Unknown(Causes),
    Bool(bool),
    Number(f64),
    Text(Rc<Text>),
    /// The result of `jsonencode`: text that still shows what it was made of.
    Encoded(Rc<Val>),
    List(ListKind, Rc<(Vec<Val>, Contents)>),
    Object(ObjectKind, Rc<(BTreeMap<String, Val>, Contents)>),
}

#[derive(Clone, Default)]
pub struct Val {
    pub data: Data,
    pub place: Place,
    /// For a member of an object that is written out: from its key to the end of its value.
    pub entry: Place,
    /// It must not be printed, and neither may any value nested in it.
    pub is_sensitive: bool,
    /// Something that is not checked here reads it too, so `fix` must not change it or any value nested in it.
    pub is_shared: bool,
}

impl Causes {
    pub fn of(cause: Cause) -> Causes {
        Causes(Some(Rc::new(BTreeSet::from([cause]))))
    }

    pub fn any(&self) -> bool {
        self.0.is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cause> {
        self.0.iter().flat_map(|causes| causes.iter())
    }

    pub fn and(self, other: &Causes) -> Causes {
        match (&self.0, &other.0) {
            (None, _) => other.clone(),
            (Some(own), Some(others)) if own.len() < MOST_CAUSES && !others.is_subset(own) => {
                Causes(Some(Rc::new(own.union(others).cloned().collect())))
            }
            _ => self,
        }
    }
}

impl Contents {
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Val>) -> Contents {
        let mut all = Contents { bytes: BYTES_PER_VALUE, depth: 1, ..Contents::default() };
        for own in values.into_iter().map(Val::contents) {
            all.unknown = all.unknown.and(&own.unknown);
            all.has_secret |= own.has_secret;
            all.bytes = all.bytes.saturating_add(own.bytes);
            all.depth = all.depth.max(own.depth + 1);
        }
        all
    }
}

impl From<Data> for Val {
    fn from(data: Data) -> Val {
        Val { data, ..Val::default() }
    }
}

impl From<bool> for Val {
    fn from(flag: bool) -> Val {
        Data::Bool(flag).into()
    }
}

impl From<usize> for Val {
    fn from(amount: usize) -> Val {
        Data::Number(amount as f64).into()
    }
}

impl Val {
    pub fn text(content: impl Into<String>) -> Val {
        Data::Text(Rc::new(Text { content: content.into(), pieces: Vec::new() })).into()
    }

    /// Terraform counts with 512 bits. Rounding hides what a float adds, as in 0.1 + 0.2.
    pub fn number(number: f64) -> Outcome<Val> {
        if !number.is_finite() {
            return invalid(message!("the result is no finite number"));
        }
        let rounded = if number.fract() == 0.0 { number } else { format!("{number:.14e}").parse().unwrap_or(number) };
        Ok(Data::Number(rounded + 0.0).into())
    }

    pub fn unknown(cause: Message) -> Val {
        Data::Unknown(Causes::of(Cause::Other(cause))).into()
    }

    pub fn list(kind: ListKind, items: impl IntoIterator<Item = Val>) -> Val {
        let mut items: Vec<_> = items.into_iter().collect();
        if kind == ListKind::Set {
            items = as_set(items);
        }
        let contents = Contents::of(&items);
        Data::List(kind, Rc::new((items, contents))).into()
    }

    pub fn object(kind: ObjectKind, members: impl IntoIterator<Item = (String, Val)>) -> Val {
        let members: BTreeMap<_, _> = members.into_iter().collect();
        let mut contents = Contents::of(members.values());
        contents.bytes = contents.bytes.saturating_add(members.keys().map(String::len).sum());
        if let ObjectKind::Open(causes) = &kind {
            contents.unknown = contents.unknown.and(causes);
        }
        Data::Object(kind, Rc::new((members, contents))).into()
    }

    /// The other value's content, with this one's place and sensitivity.
    pub fn holding(&self, other: Val) -> Val {
        Val { data: other.data, ..self.clone() }
    }

    pub fn or_at(mut self, place: &Place) -> Val {
        if self.place.is_nowhere() {
            self.place = place.clone();
        }
        self
    }

    pub fn sensitive_if(mut self, is_sensitive: bool) -> Val {
        self.is_sensitive |= is_sensitive;
        self
    }

    pub fn contents(&self) -> Contents {
        let leaf = Contents { bytes: BYTES_PER_VALUE, ..Contents::default() };
        let mut contents = match &self.data {
            Data::Unknown(causes) => Contents { unknown: causes.clone(), ..leaf },
            Data::Text(text) => Contents { bytes: leaf.bytes + text.content.len(), ..leaf },
            // Encoding a text again can double its backslashes.
            Data::Encoded(inner) => Contents::of([inner.as_ref(), inner]),
            Data::List(_, list) => list.1.clone(),
            Data::Object(_, object) => object.1.clone(),
            _ => leaf,
        };
        contents.has_secret |= self.is_sensitive;
        contents
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// An unknown value in place of this one, if not even its outline is known: its text, its keys or its length.
    pub fn if_unknown(&self) -> Option<Val> {
        let causes = match &self.data {
            Data::Unknown(causes) | Data::Object(ObjectKind::Open(causes), _) => causes.clone(),
            Data::Encoded(_) => self.contents().unknown,
            _ => return None,
        };
        causes.any().then(|| Val::from(Data::Unknown(causes)).sensitive_if(self.contents().has_secret))
    }

    /// One of its own values, with the marks that this one has.
    pub fn inner(&self, inner: &Val) -> Val {
        let mut inner = Val { is_shared: inner.is_shared || self.is_shared, ..inner.clone() };
        if inner.place.is_nowhere() {
            inner.place = self.place.as_whole();
        }
        inner.sensitive_if(self.is_sensitive)
    }

    pub fn items(&self) -> Outcome<Vec<Val>> {
        match &self.data {
            Data::List(_, list) => Ok(list.0.iter().map(|item| self.inner(item)).collect()),
            _ => invalid(message!("a list is required")),
        }
    }

    pub fn members(&self) -> Outcome<Vec<(String, Val)>> {
        match &self.data {
            Data::Object(_, object) => Ok(object.0.iter().map(|(key, it)| (key.clone(), self.inner(it))).collect()),
            _ => invalid(message!("a map is required")),
        }
    }

    /// The keys and values that `for` goes through.
    pub fn pairs(&self) -> Outcome<Vec<(Val, Val)>> {
        let key_of = |key: String, member: &Val| Val::text(key).or_at(&member.entry.as_whole());
        Ok(match &self.data {
            Data::List(ListKind::Set, _) => self.items()?.into_iter().map(|item| (item.clone(), item)).collect(),
            Data::List(..) => (0_usize..).map(Val::from).zip(self.items()?).collect(),
            _ => self.members()?.into_iter().map(|(key, member)| (key_of(key, &member), member)).collect(),
        })
    }

    /// A member or an item. Whatever is not known may have it.
    pub fn get(&self, step: &str) -> Option<Val> {
        let found = match &self.data {
            Data::Object(_, object) => object.0.get(step),
            Data::List(_, list) => step.parse().ok().and_then(|index: usize| list.0.get(index)),
            _ => None,
        };
        let unknown = || match &self.data {
            Data::Unknown(causes) | Data::Object(ObjectKind::Open(causes), _) => {
                Some(Data::Unknown(causes.clone()).into())
            }
            _ => None,
        };
        Some(self.inner(&found.cloned().or_else(unknown)?))
    }

    pub fn as_text(&self) -> Outcome<String> {
        match &self.data {
            Data::Text(text) => Ok(text.content.clone()),
            Data::Number(number) => Ok(number.to_string()),
            Data::Bool(flag) => Ok(flag.to_string()),
            Data::Encoded(inner) if !inner.contents().unknown.any() => Ok(encode(inner)),
            _ => invalid(message!("a string is required")),
        }
    }

    pub fn as_number(&self) -> Outcome<f64> {
        let number = match &self.data {
            Data::Number(number) => Some(*number),
            _ => self.as_text().ok().and_then(|text| text.parse().ok()).filter(|number: &f64| number.is_finite()),
        };
        number.map_or_else(|| invalid(message!("a number is required")), Ok)
    }

    pub fn as_integer(&self) -> Outcome<i64> {
        let number = self.as_number()?;
        if number.fract() == 0.0 { Ok(number as i64) } else { invalid(message!("a whole number is required")) }
    }

    /// A count or a position, or `None` if it is negative. One too large for 32 bits means the same in wasm as natively.
    pub fn as_amount(&self) -> Outcome<Option<usize>> {
        let integer = self.as_integer()?;
        Ok((integer >= 0).then(|| usize::try_from(integer).unwrap_or(usize::MAX)))
    }

    pub fn as_bool(&self) -> Outcome<bool> {
        match (&self.data, self.as_text().as_deref()) {
            (Data::Number(_), _) => invalid(message!("true or false is required")),
            (_, Ok("true" | "1")) => Ok(true),
            (_, Ok("false" | "0")) => Ok(false),
            _ => invalid(message!("true or false is required")),
        }
    }

    /// What is not known is `null`.
    pub fn to_json(&self) -> Value {
        match &self.data {
            Data::Null | Data::Unknown(_) => Value::Null,
            Data::Bool(flag) => (*flag).into(),
            Data::Number(whole) if whole.fract() == 0.0 && whole.abs() <= MAX_EXACT_INTEGER as f64 => {
                (*whole as i64).into()
            }
            Data::Number(number) => (*number).into(),
            Data::Text(_) | Data::Encoded(_) => self.as_text().ok().into(),
            Data::List(_, list) => list.0.iter().map(Val::to_json).collect(),
            Data::Object(_, object) => object.0.iter().map(|(key, member)| (key, member.to_json())).collect(),
        }
    }

    /// For known values. As in Terraform, a list never equals a tuple, nor a map an object.
    pub fn equals(&self, other: &Val) -> bool {
        let is_same_kind = match (&self.data, &other.data) {
            (Data::List(own, _), Data::List(others, _)) => own == others,
            (Data::Object(own, _), Data::Object(others, _)) => {
                std::mem::discriminant(own) == std::mem::discriminant(others)
            }
            _ => true,
        };
        is_same_kind && self.to_json() == other.to_json()
    }

    /// The value at `pointer` of a document.
    pub fn from_json(json: &Value, document: &Rc<EmbeddedDocument>, pointer: &str) -> Val {
        let below = |step: &str, json| Val::from_json(json, document, &pointer::child(pointer, step));
        let value = match json {
            Value::Null => Val::default(),
            Value::Bool(flag) => (*flag).into(),
            Value::Number(number) => Data::Number(number.as_f64().unwrap_or_default()).into(),
            Value::String(text) => Val::text(text),
            Value::Array(items) => Val::list(
                ListKind::Tuple,
                items.iter().enumerate().map(|(index, item)| below(&index.to_string(), item)),
            ),
            Value::Object(_) => {
                Val::object(ObjectKind::Object, json.members().map(|(key, it)| (key.clone(), below(key, it))))
            }
        };
        let place = Place::Member { document: document.clone(), pointer: pointer.into() };
        Val { entry: place.clone(), place, ..value }
    }

    /// The value in JSON or YAML text. Each of its parts has its place within the text.
    pub fn decoded(&self, syntax: Syntax) -> Outcome<Val> {
        let text = match &self.data {
            Data::Encoded(inner) => return Ok(self.inner(inner)),
            Data::Text(text) => text.clone(),
            _ => return self.if_unknown().map_or_else(|| Val::text(self.as_text()?).decoded(syntax), Ok),
        };
        let parsed = Local.parse_as(&text.content, syntax).map_err(|error| {
            let place = place_in(&text, &Lines::of(&text.content), TextRange::at(error.position()), &self.place);
            let message =
                if self.is_sensitive { message!("The sensitive text does not parse.") } else { error.message() };
            Fault { rule: None, message, place }
        })?;
        let document = EmbeddedDocument::new(text, Rc::new(parsed), self.place.clone());
        match document.parsed.documents.items() {
            [only] => Ok(self.inner(&Val::from_json(only, &document, "/0"))),
            _ => invalid(message!("The text must hold exactly one value.")),
        }
    }
}

/// Sorted and without repeats. Values that are not known may all differ.
fn as_set(items: Vec<Val>) -> Vec<Val> {
    let (mut known, unknown): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| !item.contents().unknown.any());
    if known.iter().all(|item| matches!(item.data, Data::Number(_))) {
        known.sort_by(|left, right| {
            left.as_number().unwrap_or_default().total_cmp(&right.as_number().unwrap_or_default())
        });
    } else {
        known.sort_by_cached_key(|item| item.as_text().unwrap_or_else(|_| item.to_json().to_string()));
    }
    known.dedup_by(|left, right| left.equals(right));
    [known, unknown].concat()
}

/// As Go writes JSON, with the characters of HTML escaped.
fn encode(value: &Val) -> String {
    let escape = |json: String, character: char| json.replace(character, &format!("\\u{:04x}", u32::from(character)));
    ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(value.to_json().to_string(), escape)
}
