//! The layout of a form: plain data that says what to draw, and the default way to draw a schema.

use std::rc::Rc;

use serde_json::Value;

use crate::document::{Edit, Fields, plain_text, pointer};
use crate::engine::{self, Format};
use crate::schema::{Choice, Kind, Shape};

pub struct Layout<'a> {
    pub items: Vec<Item<'a>>,
    pub submit_label: &'static str,
    /// An update that the platform would take, but that holds nothing.
    pub nothing_to_send: bool,
}

pub enum Item<'a> {
    Field(Field),
    /// Fields side by side, where there is room.
    Columns(Vec<Item<'a>>),
    Group(Group<'a>),
    /// A line of plain text.
    Note(String),
    /// A warning in a box. It may hold links, so it must not hold anyone's input.
    Notice(String),
    Chart(Chart),
    /// Where the cost stands, if there is one.
    Estimate,
    Offer(Offer<'a>),
    Code(Code<'a>),
}

/// A button that applies edits. They are worked out only when it is pressed.
pub struct Offer<'a> {
    /// Tells it from the other offers in its form.
    pub id: &'static str,
    pub title: String,
    pub edits: Box<dyn Fn() -> Vec<Edit> + 'a>,
}

#[derive(Clone, PartialEq)]
pub struct Field {
    pub path: String,
    pub label: String,
    pub widget: Widget,
    pub value: Value,
    pub required: bool,
    pub placeholder: String,
    /// A few words that always show.
    pub hint: String,
    /// Longer help, shown on request. It may hold links.
    pub description: Option<Rc<str>>,
    /// Why it cannot be changed.
    pub lock: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    Text,
    Integer,
    Json,
    /// `absent` is the state that a missing value stands for.
    Toggle {
        absent: bool,
    },
    Select(Rc<[Choice]>),
    /// A text box that searches a long list.
    Search(Rc<[Choice]>),
    /// Picks one of several shapes. Each choice's value is what that shape starts with.
    Variant {
        choices: Rc<[Choice]>,
        chosen: Option<usize>,
    },
}

/// A titled part of the form.
pub struct Group<'a> {
    /// Without one it is a mere heading, and cannot fold.
    pub path: Option<String>,
    pub title: String,
    pub description: Option<Rc<str>>,
    pub starts_open: bool,
    /// A button in the title line.
    pub action: Option<Offer<'a>>,
    pub collection: Option<Collection<'a>>,
    /// Comes after the collection.
    pub items: Vec<Item<'a>>,
    pub locked: bool,
}

pub enum Collection<'a> {
    Rows(Rows<'a>),
    Entries { noun: String, value: &'a Value },
}

type PerRow<'a, T> = Box<dyn Fn(&str, &'a Value) -> T + 'a>;

/// A list. Its rows are laid out on demand, so that folded ones cost next to nothing.
pub struct Rows<'a> {
    pub noun: String,
    pub values: &'a [Value],
    /// What a row shows when folded, its name first. Without it rows do not fold.
    pub summary: Option<PerRow<'a, Vec<String>>>,
    pub body: PerRow<'a, Vec<Item<'a>>>,
}

/// Ranges drawn on one scale.
pub struct Chart {
    pub title: &'static str,
    pub scale: i64,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub label: String,
    pub low: i64,
    pub high: i64,
    pub mark: Option<i64>,
    pub caption: String,
}

/// Text to copy, folded away until someone asks for it.
pub struct Code<'a> {
    /// Tells it from the others at its place.
    pub id: &'static str,
    pub title: &'static str,
    pub note: &'static str,
    pub content: Box<dyn Fn() -> Content + 'a>,
}

pub enum Content {
    Yaml(Value),
    Json(Value),
    Shell(String),
    Terraform(String),
}

impl Content {
    pub fn extension(&self) -> &'static str {
        match self {
            Content::Yaml(_) => "yaml",
            Content::Json(_) => "json",
            Content::Shell(_) => "sh",
            Content::Terraform(_) => "tf",
        }
    }

    pub fn written(self) -> String {
        match self {
            Content::Shell(text) | Content::Terraform(text) => text,
            Content::Yaml(value) => engine::write(&value, Format::Yaml),
            Content::Json(value) => engine::write(&value, Format::Json),
        }
    }
}

impl<'a> Offer<'a> {
    pub fn new(id: &'static str, title: impl Into<String>, edits: impl Fn() -> Vec<Edit> + 'a) -> Offer<'a> {
        Offer { id, title: title.into(), edits: Box::new(edits) }
    }
}

impl<'a> Code<'a> {
    pub fn new(
        id: &'static str,
        title: &'static str,
        note: &'static str,
        content: impl Fn() -> Content + 'a,
    ) -> Code<'a> {
        Code { id, title, note, content: Box::new(content) }
    }
}

impl Field {
    /// A stored value that the schema does not offer for change.
    pub fn fixed(path: &str, label: &str, value: &Value, reason: &str) -> Field {
        Field {
            path: path.to_owned(),
            label: label.to_owned(),
            widget: if value.is_boolean() { Widget::Toggle { absent: false } } else { Widget::Text },
            value: value.clone(),
            required: false,
            placeholder: String::new(),
            hint: String::new(),
            description: None,
            lock: Some(reason.to_owned()),
        }
    }

    pub fn new(shape: &Shape, path: &str, value: &Value) -> Field {
        let widget = match &shape.kind {
            Kind::Text => Widget::Text,
            Kind::Integer => Widget::Integer,
            Kind::Toggle => Widget::Toggle { absent: !shape.required && shape.default == Some(true.into()) },
            Kind::Choice(choices) => Widget::Select(choices.clone()),
            _ => Widget::Json,
        };
        let default = shape.default.as_ref().filter(|_| !shape.required).map(plain_text);
        Field {
            path: path.to_owned(),
            label: shape.title.clone(),
            required: shape.required,
            value: value.clone(),
            placeholder: shape.example.clone().or(default).unwrap_or_default(),
            hint: String::new(),
            description: shape.description.clone(),
            lock: shape.read_only.then(|| "Only the YAML or JSON view can change this.".to_owned()),
            widget,
        }
    }

    /// The field for a member of the object `parent` at `parent_path`.
    pub fn member(shape: &Shape, parent_path: &str, parent: &Value) -> Field {
        Field::new(shape, &pointer::child(parent_path, &shape.key), parent.field(&shape.key))
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Field {
        self.hint = hint.into();
        self
    }
}

impl<'a> Group<'a> {
    pub fn heading(title: &str, items: Vec<Item<'a>>) -> Group<'a> {
        Group {
            path: None,
            title: title.to_owned(),
            description: None,
            starts_open: true,
            action: None,
            collection: None,
            items,
            locked: false,
        }
    }

    pub fn new(shape: &Shape, path: &str, value: &Value, items: Vec<Item<'a>>) -> Group<'a> {
        Group {
            path: Some(path.to_owned()),
            description: shape.description.clone(),
            starts_open: shape.required || !crate::document::is_blank(value),
            locked: shape.read_only,
            ..Group::heading(&shape.title, items)
        }
    }

    pub fn list(shape: &'a Shape, item: &'a Shape, path: &str, value: &'a Value) -> Group<'a> {
        let body = move |path: &str, row: &'a Value| match item.kind {
            Kind::Object(_) => in_columns(members(item, path, row)),
            _ => vec![draw(item, path, row)],
        };
        let values = value.items();
        let rows = Rows { noun: noun(&item.title), values, summary: None, body: Box::new(body) };
        Group { collection: Some(Collection::Rows(rows)), ..Group::new(shape, path, value, Vec::new()) }
    }
}

impl Item<'_> {
    pub fn path(&self) -> Option<&str> {
        match self {
            Item::Field(field) => Some(&field.path),
            Item::Group(group) => group.path.as_deref(),
            _ => None,
        }
    }

    /// A group that few people touch starts folded, whatever it holds.
    pub fn folded(mut self) -> Self {
        if let Item::Group(group) = &mut self {
            group.starts_open = false;
        }
        self
    }

    /// Locks the item and all within it. An empty reason is for when a note nearby gives it once.
    pub fn lock(&mut self, reason: &str) {
        match self {
            Item::Field(field) => field.lock = Some(reason.to_owned()),
            Item::Columns(items) => items.iter_mut().for_each(|item| item.lock(reason)),
            Item::Group(group) => {
                group.locked = true;
                group.items.iter_mut().for_each(|item| item.lock(""));
                if !reason.is_empty() {
                    group.items.insert(0, Item::Note(reason.to_owned()));
                }
            }
            _ => {}
        }
    }
}

/// A title as it reads within a sentence. An abbreviation keeps its capitals.
fn noun(title: &str) -> String {
    let is_abbreviation = title.as_bytes().get(1).is_some_and(u8::is_ascii_uppercase);
    if is_abbreviation { title.to_owned() } else { title.to_ascii_lowercase() }
}

/// Draws any shape, so that a field that is new in a schema needs no code.
pub fn draw<'a>(shape: &'a Shape, path: &str, value: &'a Value) -> Item<'a> {
    match &shape.kind {
        // An object around a single switch is just that switch.
        Kind::Object(only) if only.len() == 1 && matches!(only[0].kind, Kind::Toggle) => {
            let field = Field::member(&only[0], path, value);
            Item::Field(Field { description: field.description.clone().or(shape.description.clone()), ..field })
        }
        Kind::Object(_) => Item::Group(Group::new(shape, path, value, members(shape, path, value))),
        Kind::List(item) => Item::Group(Group::list(shape, item, path, value)),
        Kind::Map => {
            let noun = noun(shape.title.strip_suffix('s').unwrap_or("entry"));
            let collection = Some(Collection::Entries { noun, value });
            Item::Group(Group { collection, ..Group::new(shape, path, value, Vec::new()) })
        }
        Kind::Variants(variants) => {
            Item::Group(Group::new(shape, path, value, variant_items(shape, variants, path, value)))
        }
        _ => Item::Field(Field::new(shape, path, value)),
    }
}

pub fn draw_member<'a>(member: &'a Shape, parent_path: &str, parent: &'a Value) -> Item<'a> {
    draw(member, &pointer::child(parent_path, &member.key), parent.field(&member.key))
}

pub fn members<'a>(shape: &'a Shape, path: &str, value: &'a Value) -> Vec<Item<'a>> {
    shape.members().iter().map(|member| draw_member(member, path, value)).collect()
}

/// Puts neighbouring fields side by side.
pub fn in_columns(items: Vec<Item>) -> Vec<Item> {
    let mut arranged = Vec::new();
    for item in items {
        match (arranged.last_mut(), item) {
            (Some(Item::Columns(columns)), field @ Item::Field(_)) => columns.push(field),
            (_, field @ Item::Field(_)) => arranged.push(Item::Columns(vec![field])),
            (_, other) => arranged.push(other),
        }
    }
    arranged
}

fn variant_items<'a>(shape: &Shape, variants: &'a [Shape], path: &str, value: &'a Value) -> Vec<Item<'a>> {
    let chosen = value.is_object().then(|| Shape::variant_of(variants, value));
    let choices = variants.iter().map(|variant| Choice::new(variant.converted(value), &variant.title)).collect();
    let picker = Field {
        label: format!("{} setup", shape.title),
        widget: Widget::Variant { choices, chosen },
        description: None,
        ..Field::new(shape, path, &Value::Null)
    };
    let mut items = vec![Item::Field(picker)];
    items.extend(chosen.map(|index| members(&variants[index], path, value)).unwrap_or_default());
    items
}

pub fn find_offer<'a, 'b>(items: &'a [Item<'b>], id: &str) -> Option<&'a Offer<'b>> {
    items.iter().find_map(|item| match item {
        Item::Offer(offer) => Some(offer).filter(|offer| offer.id == id),
        Item::Group(group) => {
            group.action.as_ref().filter(|offer| offer.id == id).or_else(|| find_offer(&group.items, id))
        }
        _ => None,
    })
}
