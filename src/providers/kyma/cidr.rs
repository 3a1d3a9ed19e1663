//! Address ranges, read as the broker reads them.

use std::net::{IpAddr, Ipv4Addr};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cidr {
    /// The address, starting at the highest bit.
    bits: u128,
    pub length: u32,
    pub is_v4: bool,
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    Malformed,
    /// It has host bits set; this is the range that the address lies in.
    NotAtStart(Cidr),
}

/// The bits before the IPv4 address in an IPv4-mapped one.
const MAPPED_PREFIX: u32 = 96;

fn mask(length: u32) -> u128 {
    !u128::MAX.checked_shr(length).unwrap_or_default()
}

impl Cidr {
    pub fn parse(text: &str) -> Result<Cidr, Fault> {
        let (address, length) = text.split_once('/').ok_or(Fault::Malformed)?;
        let is_decimal = length.bytes().all(|digit| digit.is_ascii_digit());
        let length = length.parse::<u32>().ok().filter(|_| is_decimal).ok_or(Fault::Malformed)?;
        let v4 = |address: Ipv4Addr, length| Cidr { bits: u128::from(address.to_bits()) << 96, length, is_v4: true };
        let cidr = match address.parse() {
            Ok(IpAddr::V4(address)) if length <= 32 => v4(address, length),
            Ok(IpAddr::V6(address)) if length <= 128 => match address.to_ipv4_mapped() {
                Some(mapped) if length >= MAPPED_PREFIX => v4(mapped, length - MAPPED_PREFIX),
                _ => Cidr { bits: address.to_bits(), length, is_v4: false },
            },
            _ => return Err(Fault::Malformed),
        };
        let start = Cidr { bits: cidr.bits & mask(cidr.length), ..cidr };
        if start == cidr { Ok(cidr) } else { Err(Fault::NotAtStart(start)) }
    }

    pub fn overlaps(&self, other: &Cidr) -> bool {
        self.is_v4 == other.is_v4 && (self.bits ^ other.bits) & mask(self.length.min(other.length)) == 0
    }

    pub fn v4_text(&self) -> Option<String> {
        let [a, b, c, d, ..] = self.bits.to_be_bytes();
        self.is_v4.then(|| format!("{a}.{b}.{c}.{d}/{}", self.length))
    }

    /// The first of the listed ranges that this one overlaps.
    pub fn first_overlap<'a>(&self, ranges: &[&'a str]) -> Option<&'a str> {
        ranges.iter().copied().find(|range| Cidr::parse(range).is_ok_and(|range| self.overlaps(&range)))
    }
}
