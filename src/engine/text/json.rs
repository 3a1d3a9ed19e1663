//! Reads JSON. Of what lies beyond the standard, only comments may be allowed.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde_json::Value;

use super::builder::Builder;
use crate::document::limits::Limit;
use crate::document::{Position, empty_object};
use crate::engine::{Format, Parsed, QuirkKind, SyntaxError, TextError, scalar};

pub const WITH_COMMENTS: ParseOptions = ParseOptions { allow_comments: true, ..BARE };

pub const BARE: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn read(text: &str, options: &ParseOptions) -> Result<Parsed, TextError> {
    let mut cursor = Cursor { text, offset: 0, position: Position::START };
    match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), options) {
        Ok(parsed) => {
            let mut builder = Builder::new();
            parsed.value.into_iter().try_for_each(|root| walk(root, &mut builder, &mut cursor))?;
            Ok(builder.into_parsed(Format::Json))
        }
        Err(error) => {
            let offset = error.range().start;
            let position = cursor.at(offset);
            Err(match error.kind() {
                ParseErrorKind::NestingDepthExceeded => TextError::Limit(Limit::Depth, position),
                _ if text.get(offset..).is_some_and(|rest| rest.starts_with(['“', '”', '„'])) => {
                    TextError::Syntax(SyntaxError::CurlyQuote, position)
                }
                kind => TextError::Syntax(SyntaxError::Json(kind.to_string()), position),
            })
        }
    }
}

fn walk(node: ast::Value, builder: &mut Builder, cursor: &mut Cursor) -> Result<(), TextError> {
    let (start, end) = (cursor.at(node.start()), node.end());
    builder.begin(start);
    let value = match node {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(literal) => literal.value.into(),
        ast::Value::StringLit(literal) => literal.value.into(),
        ast::Value::NumberLit(literal) => {
            let number = serde_json::from_str(literal.value).map(scalar::portable);
            let number = number.map_err(|_| TextError::Syntax(SyntaxError::NumberOutOfRange, start))?;
            if number.is_f64() {
                builder.quirk(QuirkKind::Respelt, literal.value);
            }
            number
        }
        ast::Value::Array(array) => {
            builder.open(Value::Array(Vec::new()), start)?;
            for element in array.elements {
                walk(element, builder, cursor)?;
            }
            builder.close()
        }
        ast::Value::Object(object) => {
            builder.open(empty_object(), start)?;
            for property in object.properties {
                let key_start = cursor.at(property.start());
                builder.key(property.name.into_string(), key_start);
                walk(property.value, builder, cursor)?;
            }
            builder.close()
        }
    };
    builder.reach(cursor.at(end));
    builder.value(value)
}

/// Turns byte offsets into positions. Offsets come in rising order, so the text is scanned once.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
}

impl Cursor<'_> {
    fn at(&mut self, offset: usize) -> Position {
        self.position = self.position.after(self.text.get(self.offset..offset).unwrap_or_default());
        self.offset = offset;
        self.position
    }
}
