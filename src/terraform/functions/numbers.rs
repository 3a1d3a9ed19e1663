//! Functions on numbers and address ranges.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;

use super::misuse;
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::number::Numeric;
use crate::terraform::value::{ListKind, Val};

pub const NAMES: [&str; 13] = [
    "abs",
    "ceil",
    "cidrhost",
    "cidrnetmask",
    "cidrsubnet",
    "cidrsubnets",
    "floor",
    "max",
    "min",
    "parseint",
    "pow",
    "range",
    "sum",
];

/// Terraform's own limit.
const LONGEST_RANGE: usize = 1024;

pub fn call(name: &str, arguments: &[Val]) -> Outcome<Val> {
    let numbers = |values: &[Val]| values.iter().map(Val::as_number).collect::<Outcome<Vec<_>>>();
    match (name, arguments) {
        ("sum", [list]) if !list.items()?.is_empty() => {
            Val::number(numbers(&list.items()?)?.into_iter().try_fold(0.into(), Numeric::plus))
        }
        ("parseint", [text, base]) => {
            let base = u32::try_from(base.as_integer()?).ok().filter(|base| (2..=36).contains(base));
            let text = text.as_text()?;
            let integer = base.and_then(|base| i128::from_str_radix(&text, base).ok());
            integer.map_or_else(|| misuse(name), |integer| Val::number(Numeric::parse(&integer.to_string())))
        }
        (_, [range, rest @ ..]) if name.starts_with("cidr") => match range.as_text()?.parse::<IpNet>() {
            Ok(range) => {
                let integers = rest.iter().map(Val::as_integer).collect::<Outcome<Vec<_>>>()?;
                on_range(name, range.trunc(), &integers).map_or_else(|| misuse(name), Ok)
            }
            // Terraform also takes octets with leading zeros.
            Err(_) if range.as_text()?.contains(".0") && range.as_text()?.contains('/') => {
                Ok(Val::unknown(message!("an address range that cannot be read")))
            }
            Err(_) => misuse(name),
        },
        _ => on_numbers(name, &numbers(arguments)?),
    }
}

fn on_numbers(name: &str, numbers: &[Numeric]) -> Outcome<Val> {
    let zero = Numeric::from(0);
    Val::number(match (name, numbers) {
        ("abs", [number]) if number.compare(zero).is_lt() => number.negated(),
        ("abs", [number]) => Some(*number),
        ("ceil", [number]) => number.negated().and_then(|negated| negated.floor().negated()),
        ("floor", [number]) => Some(number.floor()),
        ("pow", [base, exponent]) => Numeric::from_float(base.to_float().powf(exponent.to_float())),
        ("max", _) => numbers.iter().copied().max_by(|left, right| left.compare(*right)),
        ("min", _) => numbers.iter().copied().min_by(|left, right| left.compare(*right)),
        ("range", [end]) => return on_numbers(name, &[zero, *end]),
        ("range", [start, end]) => return range(*start, *end, if end.compare(*start).is_lt() { -1 } else { 1 }.into()),
        ("range", [start, end, step]) => return range(*start, *end, *step),
        _ => return misuse(name),
    })
}

fn range(start: Numeric, end: Numeric, step: Numeric) -> Outcome<Val> {
    let length = end.minus(start).and_then(|span| span.divided_by(step)).map_or(f64::NAN, |it| it.to_float().ceil());
    if !(0.0..=LONGEST_RANGE as f64).contains(&length) {
        return invalid(message!("range gives at most 1,024 numbers"));
    }
    let numbers = std::iter::successors(Some(start), |number| number.plus(step));
    Ok(Val::list(ListKind::List, numbers.take(length as usize).map(Val::from)))
}

/// Nothing where the range has no such part.
fn on_range(name: &str, range: IpNet, numbers: &[i64]) -> Option<Val> {
    let subnet_of = |bits: i64, index: u128| {
        let prefix = range.prefix_len().checked_add(u8::try_from(bits).ok()?)?;
        let offset = index.checked_mul(size_of_prefix(range, prefix)?)?;
        Some(Val::text(format!("{}/{prefix}", address_in(range, offset)?)))
    };
    match (name, numbers) {
        ("cidrnetmask", []) if range.addr().is_ipv4() => Some(Val::text(range.netmask().to_string())),
        ("cidrsubnet", [bits, index]) => subnet_of(*bits, (*index).try_into().ok()?),
        ("cidrhost", [host]) => {
            let start = if *host < 0 { size_of_prefix(range, range.prefix_len())? } else { 0 };
            Some(Val::text(address_in(range, start.checked_add_signed((*host).into())?)?.to_string()))
        }
        ("cidrsubnets", _) => {
            let (mut subnets, mut taken) = (Vec::new(), 0_u128);
            for bits in numbers {
                let added = u8::try_from(*bits).ok().filter(|added| *added > 0)?;
                let size = size_of_prefix(range, range.prefix_len().checked_add(added)?)?;
                let index = taken.div_ceil(size);
                subnets.push(subnet_of(*bits, index)?);
                taken = (index + 1).checked_mul(size)?;
            }
            Some(Val::list(ListKind::List, subnets))
        }
        _ => None,
    }
}

fn size_of_prefix(range: IpNet, prefix: u8) -> Option<u128> {
    1_u128.checked_shl(range.max_prefix_len().checked_sub(prefix)?.into())
}

fn address_in(range: IpNet, offset: u128) -> Option<IpAddr> {
    let address = match range.network() {
        IpAddr::V4(start) => Ipv4Addr::from(u32::from(start).checked_add(offset.try_into().ok()?)?).into(),
        IpAddr::V6(start) => Ipv6Addr::from(u128::from(start).checked_add(offset)?).into(),
    };
    range.contains(&address).then_some(address)
}
