//! Terraform counts with 512 bits, so that `10 / 3 * 3` is 10. Fractions give the same results.

use std::cmp::Ordering;
use std::fmt;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};
use serde_json::Value;

use crate::document::limits::MAX_EXACT_INTEGER;

type Fraction = Ratio<i128>;

#[derive(Clone, Copy)]
pub enum Numeric {
    Exact(Fraction),
    /// It needs more than 38 digits.
    Rounded(f64),
}

impl From<i64> for Numeric {
    fn from(integer: i64) -> Numeric {
        Numeric::Exact(Fraction::from_integer(integer.into()))
    }
}

fn exactly(decimal: &str) -> Option<Fraction> {
    let (digits, exponent) = decimal.split_once(['e', 'E']).unwrap_or((decimal, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let (digits, scale) =
        (format!("{whole}{fraction}").parse::<i128>().ok()?, 10_i128.checked_pow(exponent.unsigned_abs())?);
    digits.checked_neg()?;
    if exponent < 0 {
        Some(Fraction::new(digits, scale))
    } else {
        digits.checked_mul(scale).map(Fraction::from_integer)
    }
}

/// Each operation gives nothing where its result is not finite.
impl Numeric {
    pub fn parse(decimal: &str) -> Option<Numeric> {
        let rounded = decimal.parse().ok().filter(|number: &f64| number.is_finite())?;
        Some(exactly(decimal).map_or(Numeric::Rounded(rounded), Numeric::Exact))
    }

    pub fn from_float(float: f64) -> Option<Numeric> {
        Numeric::parse(&format!("{float:e}"))
    }

    pub fn to_float(self) -> f64 {
        match self {
            Numeric::Exact(fraction) => *fraction.numer() as f64 / *fraction.denom() as f64,
            Numeric::Rounded(float) => float,
        }
    }

    /// One that is too large becomes the largest that there is.
    pub fn to_integer(self) -> Option<i64> {
        match self {
            Numeric::Exact(fraction) => {
                fraction.is_integer().then(|| fraction.to_integer().clamp(i64::MIN.into(), i64::MAX.into()) as i64)
            }
            Numeric::Rounded(float) => (float.fract() == 0.0).then_some(float as i64),
        }
    }

    pub fn to_json(self) -> Value {
        match self.to_integer() {
            Some(integer) if integer.unsigned_abs() <= MAX_EXACT_INTEGER => integer.into(),
            _ => self.to_float().into(),
        }
    }

    fn combine(
        self,
        other: Numeric,
        exact: fn(&Fraction, &Fraction) -> Option<Fraction>,
        rounded: fn(f64, f64) -> f64,
    ) -> Option<Numeric> {
        if let (Numeric::Exact(left), Numeric::Exact(right)) = (self, other)
            && let Some(result) = exact(&left, &right).filter(|result| *result.numer() != i128::MIN)
        {
            return Some(Numeric::Exact(result));
        }
        Numeric::from_float(rounded(self.to_float(), other.to_float()))
    }

    pub fn plus(self, other: Numeric) -> Option<Numeric> {
        self.combine(other, Fraction::checked_add, |left, right| left + right)
    }

    pub fn minus(self, other: Numeric) -> Option<Numeric> {
        self.combine(other, Fraction::checked_sub, |left, right| left - right)
    }

    pub fn times(self, other: Numeric) -> Option<Numeric> {
        self.combine(other, Fraction::checked_mul, |left, right| left * right)
    }

    pub fn divided_by(self, other: Numeric) -> Option<Numeric> {
        self.combine(other, Fraction::checked_div, |left, right| left / right)
    }

    pub fn remainder(self, other: Numeric) -> Option<Numeric> {
        let exact =
            |left: &Fraction, right: &Fraction| left.checked_sub(&left.checked_div(right)?.trunc().checked_mul(right)?);
        self.combine(other, exact, |left, right| left % right)
    }

    pub fn negated(self) -> Option<Numeric> {
        Numeric::from(0).minus(self)
    }

    pub fn floor(self) -> Numeric {
        match self {
            Numeric::Exact(fraction) => Numeric::Exact(fraction.numer().div_euclid(*fraction.denom()).into()),
            Numeric::Rounded(float) => Numeric::Rounded(float.floor()),
        }
    }

    pub fn compare(self, other: Numeric) -> Ordering {
        match (self, other) {
            (Numeric::Exact(left), Numeric::Exact(right)) => left.cmp(&right),
            _ => self.to_float().total_cmp(&other.to_float()),
        }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Numeric::Exact(fraction) if fraction.is_integer() => fraction.numer().fmt(out),
            _ => self.to_float().fmt(out),
        }
    }
}
