//! A Terraform value. It knows where it was written, and whether it is unknown or sensitive.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::fault::{Outcome, invalid};
use super::fingerprint::Fingerprint;
use super::number::Numeric;
use super::place::{Place, Text};
use super::unknown::{Causes, Unknown};
use crate::message::{Message, message};
/// What each value counts towards the size limit, besides the bytes of its text.
pub const BYTES_PER_VALUE: usize = 16;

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
    Open(Unknown),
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
    Unknown(Unknown),
    Bool(bool),
    Number(Numeric),
    Text(Rc<Text>),
    /// The result of `jsonencode`: text that still shows what it was made of.
    Encoded(Rc<Val>),
    List(ListKind, Rc<Elements<Vec<Val>>>),
    Object(ObjectKind, Rc<Elements<BTreeMap<String, Val>>>),
}

/// The elements, with what follows from them all.
pub struct Elements<T>(pub T, Contents, OnceCell<Fingerprint>);

#[derive(Clone, Default)]
pub struct Val {
    pub data: Data,
    pub place: Place,
    /// For a member of an object that is written out: from its key to the end of its value.
    pub entry: Place,
    /// It must not be printed, and neither may any value nested in it.
    pub is_sensitive: bool,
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
        Numeric::from(amount as i64).into()
    }
}

impl From<Numeric> for Val {
    fn from(number: Numeric) -> Val {
        Data::Number(number).into()
    }
}

impl From<Unknown> for Val {
    fn from(unknown: Unknown) -> Val {
        Data::Unknown(unknown).into()
    }
}

impl Val {
    pub fn text(content: impl Into<String>) -> Val {
        Data::Text(Rc::new(Text { content: content.into(), ..Text::default() })).into()
    }

    pub fn number(result: Option<Numeric>) -> Outcome<Val> {
        result.map_or_else(|| invalid(message!("the result is no finite number")), |number| Ok(number.into()))
    }

    /// It is not traced yet.
    pub fn unknown(cause: Message) -> Val {
        Unknown::because(cause, Fingerprint::default()).into()
    }

    pub fn list(kind: ListKind, items: impl IntoIterator<Item = Val>) -> Val {
        let mut items: Vec<_> = items.into_iter().collect();
        if kind == ListKind::Set {
            items = as_set(items);
        }
        let contents = Contents::of(&items);
        Data::List(kind, Rc::new(Elements(items, contents, OnceCell::new()))).into()
    }

    pub fn object(kind: ObjectKind, members: impl IntoIterator<Item = (String, Val)>) -> Val {
        let members: BTreeMap<_, _> = members.into_iter().collect();
        let mut contents = Contents::of(members.values());
        contents.bytes = contents.bytes.saturating_add(members.keys().map(String::len).sum());
        if let ObjectKind::Open(unknown) = &kind {
            contents.unknown = contents.unknown.and(&unknown.causes);
        }
        Data::Object(kind, Rc::new(Elements(members, contents, OnceCell::new()))).into()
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
            Data::Unknown(unknown) => Contents { unknown: unknown.causes.clone(), ..leaf },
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

    pub fn fingerprint(&self) -> Fingerprint {
        match &self.data {
            Data::Null => Fingerprint::of("null"),
            Data::Unknown(unknown) => unknown.rests_on,
            Data::Bool(flag) => Fingerprint::of(flag),
            Data::Number(number) => Fingerprint::of(("number", number.to_string())),
            Data::Text(text) => *text.fingerprint.get_or_init(|| Fingerprint::of(("text", &text.content))),
            Data::Encoded(inner) => inner.fingerprint().with("jsonencode"),
            Data::List(kind, list) => *list.2.get_or_init(|| fingerprint_of(&list.0).with(*kind == ListKind::Set)),
            Data::Object(kind, object) => *object.2.get_or_init(|| {
                let others =
                    if let ObjectKind::Open(unknown) = kind { unknown.rests_on } else { Fingerprint::of("object") };
                object.0.iter().map(|(key, member)| member.fingerprint().with(key)).collect::<Fingerprint>().and(others)
            }),
        }
    }

    /// Says what an unknown value rests on, unless that is settled: a value that is only passed on keeps its own.
    pub fn resting_on(mut self, inputs: impl FnOnce() -> Fingerprint) -> Val {
        if let Data::Unknown(unknown) = &mut self.data
            && unknown.rests_on.digest().is_none()
        {
            unknown.rests_on = inputs();
        }
        self
    }

    /// For an unknown value in whose place a fallback may be taken. An id is never missing or empty.
    pub fn or_else_resting_on(mut self, fallback: impl FnOnce() -> Fingerprint) -> Val {
        if let Data::Unknown(unknown) = &mut self.data
            && unknown.id_of().is_none()
        {
            *unknown = Unknown::new(unknown.causes.clone(), unknown.rests_on.and(fallback()));
        }
        self
    }

    /// The address of the resource whose id it is.
    pub fn id_of(&self) -> Option<&str> {
        if let Data::Unknown(unknown) = &self.data { unknown.id_of() } else { None }
    }

    /// All of it as one unknown value.
    pub fn as_unknown(&self) -> Unknown {
        Unknown::new(self.contents().unknown, self.fingerprint())
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// An unknown value in place of this one, if not even its outline is known: its text, its keys or its length.
    /// It stands for a result that is made from this value, and is not traced yet.
    pub fn if_unknown(&self) -> Option<Val> {
        let causes = match &self.data {
            Data::Unknown(unknown) | Data::Object(ObjectKind::Open(unknown), _) => unknown.causes.clone(),
            Data::Encoded(_) => self.contents().unknown,
            _ => return None,
        };
        causes.any().then(|| Val::from(Unknown::untraced(causes)).sensitive_if(self.contents().has_secret))
    }

    /// One of its own values, with the marks that this one has.
    pub fn inner(&self, inner: &Val) -> Val {
        let mut inner = inner.clone();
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
            Data::Unknown(unknown) | Data::Object(ObjectKind::Open(unknown), _) => Some(unknown.part(step).into()),
            _ => None,
        };
        Some(self.inner(&found.cloned().or_else(unknown)?))
    }

    /// An argument that is set, by its steps through blocks, as in `template.spec.taints`. Of repeated blocks the first counts.
    pub fn argument(&self, steps: &str) -> Option<Val> {
        let found = steps.split('.').try_fold(self.clone(), |block, step| block.first_block()?.get(step));
        found.filter(|value| !value.is_null())
    }

    pub fn first_block(self) -> Option<Val> {
        if matches!(self.data, Data::List(..)) { self.get("0") } else { Some(self) }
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

    pub fn as_number(&self) -> Outcome<Numeric> {
        let number = match &self.data {
            Data::Number(number) => Some(*number),
            _ => self.as_text().ok().and_then(|text| Numeric::parse(&text)),
        };
        number.map_or_else(|| invalid(message!("a number is required")), Ok)
    }

    pub fn as_integer(&self) -> Outcome<i64> {
        self.as_number()?.to_integer().map_or_else(|| invalid(message!("a whole number is required")), Ok)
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
            Data::Number(number) => number.to_json(),
            Data::Text(_) | Data::Encoded(_) => self.as_text().ok().into(),
            Data::List(_, list) => list.0.iter().map(Val::to_json).collect(),
            Data::Object(_, object) => object.0.iter().map(|(key, member)| (key, member.to_json())).collect(),
        }
    }

    /// For known values. As in Terraform, a list never equals a tuple, nor a map an object.
    pub fn equals(&self, other: &Val) -> bool {
        let is_same_kind = match (&self.data, &other.data) {
            (Data::Number(own), Data::Number(other)) => return own.compare(*other).is_eq(),
            (Data::List(own, _), Data::List(others, _)) => own == others,
            (Data::Object(own, _), Data::Object(others, _)) => {
                std::mem::discriminant(own) == std::mem::discriminant(others)
            }
            _ => true,
        };
        is_same_kind && self.to_json() == other.to_json()
    }
}

pub fn fingerprint_of<'a>(values: impl IntoIterator<Item = &'a Val>) -> Fingerprint {
    values.into_iter().map(Val::fingerprint).collect()
}

/// Sorted and without repeats. Values that are not known may all differ.
fn as_set(items: Vec<Val>) -> Vec<Val> {
    let (mut known, unknown): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| !item.contents().unknown.any());
    if known.iter().all(|item| matches!(item.data, Data::Number(_))) {
        let number = |item: &Val| item.as_number().unwrap_or(0.into());
        known.sort_by(|left, right| number(left).compare(number(right)));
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
