//! Functions on numbers and address ranges.

use ipnet::Ipv4Net;

use super::misuse;
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::value::{ListKind, Val};

pub const NAMES: [&str; 10] = ["abs", "ceil", "cidrsubnet", "floor", "max", "min", "parseint", "pow", "range", "sum"];

/// Terraform's own limit.
const LONGEST_RANGE: usize = 1024;

pub fn call(name: &str, arguments: &[Val]) -> Outcome<Val> {
    let numbers = |values: &[Val]| values.iter().map(Val::as_number).collect::<Outcome<Vec<_>>>();
    match (name, arguments) {
        ("sum", [list]) if !list.items()?.is_empty() => Val::number(numbers(&list.items()?)?.iter().sum()),
        ("parseint", [text, base]) => {
            let base = u32::try_from(base.as_integer()?).ok().filter(|base| (2..=36).contains(base));
            let text = text.as_text()?;
            base.and_then(|base| i64::from_str_radix(&text, base).ok())
                .map_or_else(|| misuse(name), |it| Val::number(it as f64))
        }
        ("cidrsubnet", [range, bits, index]) => subnet(&range.as_text()?, bits.as_integer()?, index.as_integer()?),
        _ => on_numbers(name, &numbers(arguments)?),
    }
}

fn on_numbers(name: &str, numbers: &[f64]) -> Outcome<Val> {
    Val::number(match (name, numbers) {
        ("abs", [number]) => number.abs(),
        ("ceil", [number]) => number.ceil(),
        ("floor", [number]) => number.floor(),
        ("pow", [base, exponent]) => base.powf(*exponent),
        ("max", [first, rest @ ..]) => rest.iter().copied().fold(*first, f64::max),
        ("min", [first, rest @ ..]) => rest.iter().copied().fold(*first, f64::min),
        ("range", [end]) => return on_numbers(name, &[0.0, *end]),
        ("range", [start, end]) => return range(*start, *end, if end < start { -1.0 } else { 1.0 }),
        ("range", [start, end, step]) => return range(*start, *end, *step),
        _ => return misuse(name),
    })
}

fn range(start: f64, end: f64, step: f64) -> Outcome<Val> {
    let length = ((end - start) / step).ceil();
    if !(0.0..=LONGEST_RANGE as f64).contains(&length) {
        return invalid(message!("range gives at most 1,024 numbers"));
    }
    let numbers = (0..length as usize).map(|index| Val::number(start + step * index as f64));
    Ok(Val::list(ListKind::List, numbers.collect::<Outcome<Vec<_>>>()?))
}

fn subnet(range: &str, bits: i64, index: i64) -> Outcome<Val> {
    let Ok(range) = range.parse::<Ipv4Net>() else { return Ok(Val::unknown(message!("cidrsubnet beyond plain IPv4"))) };
    let prefix = bits.saturating_add(range.prefix_len().into());
    if bits < 0 || prefix > 32 || !(0..1 << bits).contains(&index) {
        return invalid(message!("the range has no such subnet"));
    }
    let address = u32::from(range.network()) + (index << (32 - prefix)) as u32;
    Ok(Val::text(format!("{}/{prefix}", std::net::Ipv4Addr::from(address))))
}
