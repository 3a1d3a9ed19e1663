//! Blocks and attributes, from either of Terraform's two syntaxes.

use std::rc::Rc;

use hcl_edit::Span;
use hcl_edit::expr::Expression;
use hcl_edit::structure::{self, Structure};
use indexmap::IndexMap;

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
const TOP_LEVEL: [(&str, usize); 7] =
    [("resource", 2), ("module", 1), ("variable", 1), ("output", 1), ("locals", 0), ("moved", 0), ("removed", 0)];

pub fn parse(file: &Rc<File>) -> Outcome<Body> {
    if !file.is_json() {
        let body = hcl_edit::parser::parse_body(&file.text).map_err(|error| syntax_fault(&error, file))?;
        return Ok(Body::from_native(body, file));
    }
    let whole = parse_json(file)?;
    let blocks_of = |(kind, labels): (&str, usize)| whole.get(kind).map(|it| json_blocks(kind, labels, &[], &it));
    Ok(Body { blocks: TOP_LEVEL.into_iter().filter_map(blocks_of).flatten().collect(), ..Body::default() })
}

pub fn parse_json(file: &Rc<File>) -> Outcome<Val> {
    let text = Val::from(Data::Text(file.as_text())).or_at(&file.place(Some(0..0), false));
    text.decoded(Syntax::Json).map_err(|fault| Fault { rule: Some(SYNTAX), ..fault }.or_at(&text.place))
}

pub fn syntax_fault(error: &hcl_edit::parser::Error, file: &Rc<File>) -> Fault {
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
            "locals" | "variable" | "output" | "module" => false,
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

    /// As an override file does: attribute by attribute, and nested blocks by kind.
    pub fn override_with(&mut self, other: Body) {
        self.attributes.extend(other.attributes);
        self.blocks.retain(|own| other.blocks.iter().all(|block| block.makes() != own.makes()));
        self.blocks.extend(other.blocks);
    }
}

impl Block {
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
