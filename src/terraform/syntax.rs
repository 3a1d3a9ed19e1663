//! Blocks and attributes, from either of Terraform's two syntaxes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::parser::Error;
use hcl_edit::structure::{self, Structure};
use hcl_edit::visit::Visit;
use hcl_edit::{Decorated, Spanned};
use indexmap::IndexMap;

use super::address::unquoted;
use super::fault::{Fault, Outcome};
use super::place::{File, Place};
use super::value::{Data, Val};
use crate::engine::Syntax;
use crate::message::message;
use crate::rule::input::SYNTAX;

#[derive(Clone)]
pub enum Expr {
    Native(Rc<Expression>, Rc<File>),
    /// From a `.tf.json` file, where each string is a template.
    Json(Val),
}

#[derive(Clone, Default)]
pub struct Body {
    /// Each with the place of the whole attribute.
    pub attributes: IndexMap<String, (Expr, Place)>,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Block {
    pub kind: String,
    pub labels: Vec<String>,
    pub body: Body,
    pub place: Place,
}

/// The top-level blocks that are read, with the number of their labels.
const TOP_LEVEL: [(&str, usize); 11] = [
    ("resource", 2),
    ("data", 2),
    ("module", 1),
    ("variable", 1),
    ("output", 1),
    ("provider", 1),
    ("locals", 0),
    ("moved", 0),
    ("removed", 0),
    ("import", 0),
    ("terraform", 0),
];
/// Each costs one more parse of its file.
const MOST_REPEATED_KEYS: usize = 100;

pub fn parse(file: &Rc<File>) -> Outcome<Body> {
    if !file.is_json() {
        let body = parse_with(file, hcl_edit::parser::parse_body)?;
        return Ok(Body::from_native(body, file));
    }
    let whole = parse_json(file)?;
    let blocks_of = |(kind, labels): (&str, usize)| whole.get(kind).map(|it| json_blocks(kind, labels, &[], &it));
    Ok(Body { blocks: TOP_LEVEL.into_iter().filter_map(blocks_of).flatten().collect(), ..Body::default() })
}

/// Terraform takes an object that repeats a key, and hcl-edit refuses it. So such a key is parsed with another first
/// letter, which leaves every offset as it is, and the file remembers the real one.
pub fn parse_with<T>(file: &Rc<File>, parser: fn(&str) -> Result<T, Error>) -> Outcome<T> {
    let (mut text, mut attempt) = (Cow::from(&file.text), 0);
    loop {
        let error = match parser(&text) {
            Ok(parsed) => return Ok(parsed),
            Err(error) => error,
        };
        let key = error.location().offset();
        let first = key + usize::from(text[key..].starts_with('"'));
        let real = file.text[first..].chars().next().filter(char::is_ascii_alphanumeric);
        let (Some(real), true) =
            (real, error.message().contains("redefined object key") && attempt < MOST_REPEATED_KEYS)
        else {
            return Err(syntax_fault(&error, file));
        };
        file.repeated_keys.borrow_mut().insert(key, real);
        text.to_mut().replace_range(first..=first, &char::from(b'A' + (attempt % 26) as u8).to_string());
        attempt += 1;
    }
}

/// Whether a text that was not UTF-8 has lost characters only in its comments, which Terraform does not decode.
pub fn is_damaged_only_in_comments(text: &str) -> bool {
    struct Strings {
        are_whole: bool,
    }
    impl Visit for Strings {
        fn visit_string(&mut self, text: &Decorated<String>) {
            self.are_whole &= !text.contains(char::REPLACEMENT_CHARACTER);
        }

        fn visit_literal(&mut self, text: &Spanned<String>) {
            self.are_whole &= !text.contains(char::REPLACEMENT_CHARACTER);
        }
    }
    let Ok(body) = parse_with(&File::new(Path::new(""), text.to_owned()), hcl_edit::parser::parse_body) else {
        return false;
    };
    let mut strings = Strings { are_whole: true };
    strings.visit_body(&body);
    strings.are_whole
}

pub fn parse_json(file: &Rc<File>) -> Outcome<Val> {
    let text = Val::from(Data::Text(file.as_text())).or_at(&file.place(Some(0..0), false));
    text.decoded(Syntax::Json).map_err(|fault| Fault { rule: Some(SYNTAX), ..fault }.or_at(&text.place))
}

pub fn syntax_fault(error: &Error, file: &Rc<File>) -> Fault {
    let offset = error.location().offset();
    let message = message!("This is not valid HCL: {reason}.", reason = error.message());
    Fault { rule: Some(SYNTAX), message, place: file.place(Some(offset..offset), false) }
}

/// Each label is one level of objects. At any level a list stands for several.
fn json_blocks(kind: &str, labels_left: usize, labels: &[String], json: &Val) -> Vec<Block> {
    if let Ok(items) = json.items() {
        return items.iter().flat_map(|item| json_blocks(kind, labels_left, labels, item)).collect();
    }
    let members = json.members().unwrap_or_default().into_iter().filter(|(key, _)| key != "//");
    if labels_left > 0 {
        let below = |(label, inner)| json_blocks(kind, labels_left - 1, &[labels, &[label]].concat(), &inner);
        return members.flat_map(below).collect();
    }
    let mut body = Body::default();
    for (key, member) in members {
        // Only a provider's schema tells a block from an object, and only these need telling.
        let is_block = match kind {
            "locals" | "variable" | "output" | "module" | "terraform" => false,
            _ => ["dynamic", "content", "lifecycle"].contains(&key.as_str()) || holds_dynamic(&member),
        };
        if is_block {
            body.blocks.extend(json_blocks(&key, usize::from(key == "dynamic"), &[], &member));
        } else {
            body.attributes.insert(key, (Expr::Json(member.clone()), member.place));
        }
    }
    vec![Block { kind: kind.to_owned(), labels: labels.to_vec(), body, place: json.place.clone() }]
}

fn holds_dynamic(json: &Val) -> bool {
    let is_dynamic = |key: &Val, inner: &Val| key.to_json() == "dynamic" && inner.members().is_ok();
    json.pairs().unwrap_or_default().iter().any(|(key, inner)| is_dynamic(key, inner) || holds_dynamic(inner))
}

impl Body {
    fn from_native(native: structure::Body, file: &Rc<File>) -> Body {
        let mut body = Body::default();
        for structure in native {
            let place = file.place(structure.span(), false);
            match structure {
                Structure::Attribute(attribute) => {
                    let expr = Expr::Native(Rc::new(attribute.value), file.clone());
                    body.attributes.insert(attribute.key.as_str().to_owned(), (expr, place));
                }
                Structure::Block(block) => body.blocks.push(Block {
                    kind: block.ident.as_str().to_owned(),
                    labels: block.labels.iter().map(|label| label.as_str().to_owned()).collect(),
                    body: Body::from_native(block.body, file),
                    place,
                }),
            }
        }
        body
    }

    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.attributes.get(name).map(|(expr, _)| expr)
    }

    /// An attribute of the first nested block of that kind.
    pub fn get_in(&self, kind: &str, name: &str) -> Option<&Expr> {
        self.blocks.iter().find(|block| block.kind == kind)?.body.get(name)
    }

    /// As an override file does: attribute by attribute, and nested blocks by kind. `lifecycle` merges by argument.
    pub fn override_with(&mut self, mut other: Body) {
        self.attributes.extend(other.attributes);
        if let Some(own) = self.blocks.iter_mut().find(|block| block.kind == "lifecycle") {
            for mut lifecycle in other.blocks.extract_if(.., |block| block.kind == "lifecycle") {
                // An empty list overrides nothing.
                lifecycle.body.attributes.retain(|_, (expr, _)| expr.code() != "[]");
                own.body.attributes.extend(lifecycle.body.attributes);
            }
        }
        self.blocks.retain(|own| other.blocks.iter().all(|block| block.makes() != own.makes()));
        self.blocks.extend(other.blocks);
    }
}

impl Block {
    pub fn is_set_to(&self, name: &str, word: &str) -> bool {
        self.body.get(name).and_then(Expr::literal).is_some_and(|literal| literal == word)
    }

    /// For a variable or an output.
    pub fn is_sensitive(&self) -> bool {
        self.is_set_to("sensitive", "true") || self.is_set_to("ephemeral", "true")
    }

    pub fn prevents_destroy(&self) -> bool {
        self.body.blocks.iter().any(|block| block.kind == "lifecycle" && block.is_set_to("prevent_destroy", "true"))
    }

    /// As it is written. In JSON, only its attributes are.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.place {
            Place::Code { file, span, .. } => file.text.get(span.clone()).unwrap_or_default().into(),
            _ => self.body.attributes.values().map(|(expr, _)| expr.code()).collect::<String>().into(),
        }
    }

    /// The kind of block that it is, or that it generates.
    pub fn makes(&self) -> &str {
        match self.labels.first() {
            Some(label) if self.kind == "dynamic" => label,
            _ => &self.kind,
        }
    }
}

impl Expr {
    /// The text of a literal, which is all that some arguments take.
    pub fn literal(&self) -> Option<String> {
        match self {
            Expr::Native(expression, _) => {
                expression.as_str().map(String::from).or(expression.as_bool().map(|flag| flag.to_string()))
            }
            Expr::Json(value) => value.as_text().ok(),
        }
    }

    /// As it is written, without its spacing or the comments around it.
    pub fn code(&self) -> String {
        let written = match self {
            Expr::Native(expression, file) => {
                expression.span().and_then(|span| file.text.get(span)).unwrap_or_default().to_owned()
            }
            Expr::Json(value) => value.to_json().to_string(),
        };
        // In a heredoc, and in a string within a string, every space may count.
        if written.contains("<<") || written.contains("${") {
            return written;
        }
        let spaces: HashSet<_> =
            unquoted(&written).filter(|(_, it)| it.is_whitespace()).map(|(offset, _)| offset).collect();
        written.char_indices().filter(|(offset, _)| !spaces.contains(offset)).map(|(_, character)| character).collect()
    }

    /// The members of an object that is written out.
    pub fn members(&self) -> Option<Vec<(String, Expr)>> {
        let name = |key: &ObjectKey| {
            key.as_ident().map(|name| name.as_str()).or(key.as_expr().and_then(Expression::as_str)).map(String::from)
        };
        match self {
            Expr::Native(expression, file) => {
                let members = expression.as_object()?.iter();
                members
                    .map(|(key, it)| Some((name(key)?, Expr::Native(Rc::new(it.expr().clone()), file.clone()))))
                    .collect()
            }
            Expr::Json(value) => Some(
                value
                    .clone()
                    .first_block()?
                    .members()
                    .ok()?
                    .into_iter()
                    .map(|(key, it)| (key, Expr::Json(it)))
                    .collect(),
            ),
        }
    }

    /// A type, an address or a list of them. JSON has these as code within strings.
    pub fn as_code(&self) -> Option<Expression> {
        let from_json = |value: &Val| hcl_edit::parser::parse_expr(&value.as_text().ok()?).ok();
        match self {
            Expr::Native(expression, _) => Some(Expression::clone(expression)),
            Expr::Json(value) => match value.items() {
                Ok(items) => items.iter().map(from_json).collect(),
                Err(_) => from_json(value),
            },
        }
    }

    pub fn file(&self) -> Rc<File> {
        match self {
            Expr::Native(_, file) => file.clone(),
            Expr::Json(value) => File::within(&value.place),
        }
    }
}
