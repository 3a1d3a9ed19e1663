//! Judges an OIDC issuer URL as the broker does. It uses Go's `net/url`, which differs from a browser's parser.

use std::net::Ipv6Addr;

use crate::message::{Message, message};
use crate::words;

pub fn fault(url: &str) -> Option<Message> {
    let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
    let (url, query) = url.split_once('?').unwrap_or((url, ""));
    let Some((_, rest)) = url.split_once("://").filter(|(scheme, _)| scheme.eq_ignore_ascii_case("https")) else {
        return Some(message!("The issuer URL must start with https://."));
    };
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let faults = [
        (!fragment.is_empty(), message!("The issuer URL cannot have a part after #.")),
        (!query.is_empty(), message!("The issuer URL cannot have a query after ?.")),
        (url.bytes().any(|byte| byte.is_ascii_control()), message!("The issuer URL has an invisible character.")),
        (host.contains('@'), message!("The issuer URL cannot hold a user name or a password.")),
        (host.is_empty(), message!("The issuer URL needs a host name.")),
        (!is_host_and_port(host), message!("The issuer URL has a malformed host name or port.")),
        (
            escapes(path).any(|byte| byte.is_none()),
            message!("The issuer URL has a % without two hexadecimal digits after it."),
        ),
    ];
    faults.into_iter().find(|(applies, _)| *applies).map(|(_, fault)| fault)
}

/// With `https://` in place of a missing, plain or mistyped scheme. What follows must be a domain name, since the
/// broker would take any other scheme for the host.
pub fn with_https(url: &str) -> Option<String> {
    const SEPARATORS: [char; 3] = [':', ';', '/'];
    let is_web_scheme = |start: &str| start.is_empty() || words::nearest(start, &["https", "http"]).is_some();
    let address = match url.split_once(SEPARATORS) {
        Some((start, rest)) if is_web_scheme(start) => rest.trim_start_matches(SEPARATORS),
        _ => url,
    };
    address.split(SEPARATORS).next()?.contains('.').then(|| format!("https://{address}"))
}

/// The byte that each `%` stands for. Go refuses a broken escape, which `percent_encoding` would let pass.
fn escapes(text: &str) -> impl Iterator<Item = Option<u8>> {
    let digits = |after: &str| {
        let digits = after.get(..2).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        u8::from_str_radix(digits, 16).ok()
    };
    text.split('%').skip(1).map(digits)
}

fn is_host_and_port(host: &str) -> bool {
    let is_number = |port: &str| port.bytes().all(|digit| digit.is_ascii_digit());
    if let Some((address, after)) = host.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
        let (address, zone) = address.split_once("%25").unwrap_or((address, "none"));
        let has_valid_port = after.is_empty() || after.strip_prefix(':').is_some_and(is_number);
        return address.parse::<Ipv6Addr>().is_ok() && !zone.is_empty() && is_name(zone) && has_valid_port;
    }
    let (name, port) = host.split_once(':').unwrap_or((host, ""));
    is_name(name) && is_number(port)
}

fn is_name(name: &str) -> bool {
    let is_allowed =
        |byte: u8| !byte.is_ascii() || byte.is_ascii_alphanumeric() || b"-_.~!$&'()*+,;=]<>\"%".contains(&byte);
    name.bytes().all(is_allowed) && escapes(name).all(|byte| byte.is_some_and(|byte| !byte.is_ascii() || byte == b'%'))
}
