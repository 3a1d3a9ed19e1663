//! Address ranges, read as the broker reads them.

use ipnet::{IpNet, Ipv4Net};

#[derive(Debug, PartialEq)]
pub enum CidrError {
    Malformed,
    /// It has host bits set; this is the range that the address lies in.
    NotAtStart(IpNet),
}

/// The bits before the IPv4 address in an IPv4-mapped one.
const MAPPED_PREFIX: u8 = 96;

/// Unlike `IpNet`'s own parser, Go's refuses a leading zero in an octet, and takes any number of them in the length.
pub fn parse(text: &str) -> Result<IpNet, CidrError> {
    let (address, length) = text.split_once('/').ok_or(CidrError::Malformed)?;
    let length = if length.starts_with('+') { None } else { length.parse().ok() };
    let range = address.parse().ok().zip(length).and_then(|(address, length)| IpNet::new(address, length).ok());
    let range = unmapped(range.ok_or(CidrError::Malformed)?);
    if range == range.trunc() { Ok(range) } else { Err(CidrError::NotAtStart(range.trunc())) }
}

/// Go takes an IPv4-mapped range as the IPv4 one.
fn unmapped(range: IpNet) -> IpNet {
    let IpNet::V6(v6) = range else { return range };
    let parts = v6.addr().to_ipv4_mapped().zip(v6.prefix_len().checked_sub(MAPPED_PREFIX));
    parts.and_then(|(address, length)| Ipv4Net::new(address, length).ok()).map_or(range, IpNet::V4)
}

pub fn is_v4(range: &IpNet) -> bool {
    matches!(range, IpNet::V4(_))
}

pub fn overlap(one: &IpNet, other: &IpNet) -> bool {
    one.contains(other) || other.contains(one)
}

/// The first of the listed ranges that `range` overlaps.
pub fn first_overlap<'a>(range: &IpNet, listed: &[&'a str]) -> Option<&'a str> {
    listed.iter().copied().find(|text| parse(text).is_ok_and(|other| overlap(range, &other)))
}
