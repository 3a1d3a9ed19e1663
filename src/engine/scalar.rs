//! What an unquoted YAML scalar means to `kubectl`, which follows YAML 1.1.

use serde_json::{Number, Value};

use crate::document::limits::MAX_EXACT_INTEGER;
use crate::engine::QuirkKind;

/// The value of an unquoted scalar, unless it is a string.
pub fn resolve(written: &str) -> Option<(Value, Option<QuirkKind>)> {
    Some(match written {
        "" | "~" | "null" | "Null" | "NULL" => (Value::Null, None),
        "true" | "false" => ((written == "true").into(), None),
        "True" | "TRUE" | "False" | "FALSE" => (written.starts_with('T').into(), Some(QuirkKind::Respelt)),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => (true.into(), Some(QuirkKind::Ambiguous)),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => (false.into(), Some(QuirkKind::Ambiguous)),
        _ => return number(written),
    })
}

pub fn is_not_finite(written: &str) -> bool {
    let unsigned = written.strip_prefix(['+', '-']).unwrap_or(written);
    matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(written, ".nan" | ".NaN" | ".NAN")
}

fn number(written: &str) -> Option<(Value, Option<QuirkKind>)> {
    if !written.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
        return None;
    }
    let compact = written.replace('_', "");
    let unsigned = compact.strip_prefix(['+', '-']).unwrap_or(&compact);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&unsigned[2..], 16),
        [b'0', b'o' | b'O', ..] => (&unsigned[2..], 8),
        [b'0', b'b' | b'B', ..] => (&unsigned[2..], 2),
        [b'0', _, ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    let integer = if digits.starts_with(['+', '-']) { None } else { i64::from_str_radix(digits, radix).ok() };
    let value = match integer {
        Some(integer) => portable(if compact.starts_with('-') { -integer } else { integer }.into()),
        None => {
            let float = compact.parse::<f64>().ok()?;
            // kubectl hands `4.0` to the server as `4`.
            let is_whole = float.fract() == 0.0 && float.abs() <= MAX_EXACT_INTEGER as f64;
            if is_whole { (float as i64).into() } else { Number::from_f64(float)?.into() }
        }
    };
    let reads_as_octal = digits == unsigned && radix == 8 && integer.is_some_and(|integer| integer > 7);
    let printed = value.to_string();
    let quirk =
        if reads_as_octal { Some(QuirkKind::Ambiguous) } else { (printed != written).then_some(QuirkKind::Respelt) };
    Some((value, quirk))
}

/// Turns an integer that JavaScript cannot hold exactly into the float that it would see.
pub fn portable(number: Value) -> Value {
    let is_exact = number.as_i64().is_some_and(|integer| integer.unsigned_abs() <= MAX_EXACT_INTEGER);
    if is_exact { number } else { number.as_f64().into() }
}
