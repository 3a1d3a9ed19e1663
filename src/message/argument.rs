//! The facts in a message. Each knows what it is, so that a language can write it in its own way.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::{Message, message};
use crate::words::{LONGEST_QUOTE, grouped, shortened};

const MOST_LISTED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Argument {
    /// A name, or someone's text, as it is.
    Text(Arc<str>),
    Quoted(Arc<str>),
    /// Plain digits, as one would type them.
    Integer(i64),
    /// An amount, with its thousands grouped.
    Number(i64),
    Range(i64, i64),
    Message(Message),
    /// The title of the field that a finding is about. Terraform has other names for these.
    Field(Message),
    List(Joint, Arc<[Argument]>),
}

/// What stands between the items of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Joint {
    And,
    Or,
    Comma,
    Space,
}

/// Text that is not ours to translate.
pub fn verbatim(text: &str) -> Message {
    text.to_argument().into()
}

/// Someone's text in quotation marks, cut short where it is long.
pub fn quoted(text: &str) -> Argument {
    Argument::Quoted(shortened(text, LONGEST_QUOTE).into())
}

/// `1,000`.
pub fn number(amount: i64) -> Argument {
    Argument::Number(amount)
}

/// `3–20`, or `3` where both are equal.
pub fn range(low: i64, high: i64) -> Argument {
    Argument::Range(low, high)
}

pub fn own_field(title: &Message) -> Argument {
    Argument::Field(title.clone())
}

fn list(joint: Joint, items: impl IntoIterator<Item = impl ToArgument>) -> Argument {
    Argument::List(joint, items.into_iter().map(|item| item.to_argument()).collect())
}

/// `a, b and c`. A long list is cut short.
pub fn all_of(items: impl IntoIterator<Item = impl ToArgument>) -> Argument {
    list(Joint::And, items)
}

/// `a, b or c`. A long list is cut short.
pub fn one_of(items: impl IntoIterator<Item = impl ToArgument>) -> Argument {
    list(Joint::Or, items)
}

/// `a, b, c`, in full.
pub fn series(items: impl IntoIterator<Item = impl ToArgument>) -> Argument {
    list(Joint::Comma, items)
}

pub fn quoted_list(items: &[impl AsRef<str>]) -> Argument {
    all_of(items.iter().map(|item| quoted(item.as_ref())))
}

pub fn sentences(sentences: impl IntoIterator<Item = Message>) -> Message {
    list(Joint::Space, sentences).into()
}

impl Argument {
    pub(super) fn with_field_name(&self, name: &str) -> Option<Argument> {
        match self {
            Argument::Field(_) => Some(name.to_argument()),
            Argument::Message(message) => message.with_field_name(name).map(Argument::Message),
            Argument::List(joint, items) => {
                let (first, others) = items.split_first()?;
                Some(list(*joint, [&first.with_field_name(name)?].into_iter().chain(others)))
            }
            _ => None,
        }
    }
}

/// In English.
impl fmt::Display for Argument {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Argument::Text(text) => out.write_str(text),
            Argument::Quoted(text) => write!(out, "\"{text}\""),
            Argument::Integer(integer) => write!(out, "{integer}"),
            Argument::Number(amount) => out.write_str(&grouped(*amount)),
            Argument::Range(low, high) if low == high => out.write_str(&grouped(*low)),
            Argument::Range(low, high) => write!(out, "{}–{}", grouped(*low), grouped(*high)),
            Argument::Message(message) | Argument::Field(message) => message.fmt(out),
            Argument::List(Joint::Comma, items) => write_joined(out, items, ", "),
            Argument::List(Joint::Space, items) => write_joined(out, items, " "),
            Argument::List(joint, items) => with_conjunction(*joint, items).fmt(out),
        }
    }
}

fn write_joined(out: &mut fmt::Formatter, items: &[Argument], separator: &str) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { separator })?;
    }
    Ok(())
}

fn with_conjunction(joint: Joint, items: &[Argument]) -> Message {
    let (first, last) = match items {
        [] => return message!("none"),
        [only] => return only.clone().into(),
        _ if items.len() > MOST_LISTED + 1 => {
            (&items[..MOST_LISTED], message!("{amount} more", amount = items.len() - MOST_LISTED).to_argument())
        }
        [first @ .., last] => (first, last.clone()),
    };
    let first = series(first);
    if joint == Joint::Or {
        message!("{first} or {last}", first, last)
    } else {
        message!("{first} and {last}", first, last)
    }
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

impl ToArgument for Argument {
    fn to_argument(&self) -> Argument {
        self.clone()
    }
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

impl ToArgument for str {
    fn to_argument(&self) -> Argument {
        Argument::Text(self.into())
    }
}

impl ToArgument for String {
    fn to_argument(&self) -> Argument {
        self.as_str().to_argument()
    }
}

impl ToArgument for Cow<'_, str> {
    fn to_argument(&self) -> Argument {
        self.as_ref().to_argument()
    }
}

/// As JSON.
impl ToArgument for Value {
    fn to_argument(&self) -> Argument {
        self.to_string().to_argument()
    }
}

impl ToArgument for i64 {
    fn to_argument(&self) -> Argument {
        Argument::Integer(*self)
    }
}

impl ToArgument for usize {
    fn to_argument(&self) -> Argument {
        Argument::Integer(*self as i64)
    }
}
