//! The addresses of resources and modules, such as `module.a["x"].pool.b[0]`.

/// The characters that stand outside quotes, each with its offset.
pub fn unquoted(address: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    address.char_indices().filter(move |(_, character)| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            _ => return !is_quoted,
        }
        false
    })
}

/// The address of the block, with no instance keys in it.
pub fn without_keys(address: &str) -> String {
    let (mut bare, mut is_in_key) = (String::new(), false);
    for (_, character) in unquoted(address) {
        match character {
            '[' | ']' => is_in_key = character == '[',
            _ if !is_in_key => bare.push(character),
            _ => {}
        }
    }
    bare
}

/// Each way to cut it after a name or a key, the shortest start first.
pub fn cuts(address: &str) -> Vec<(&str, &str)> {
    let ends = unquoted(address).filter(|(_, character)| matches!(character, '.' | '[')).map(|(offset, _)| offset);
    ends.chain([address.len()]).map(|end| address.split_at(end)).collect()
}

pub fn without_last_key(address: &str) -> &str {
    cuts(address).into_iter().map(|(start, _)| start).rfind(|start| !start.ends_with(']')).unwrap_or(address)
}

pub fn rest_after<'a>(address: &'a str, start: &str) -> Option<&'a str> {
    address.strip_prefix(start).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

/// A key of `for_each` as it stands in an address, such as `["web"]`.
pub fn quoted_key(key: &str) -> String {
    format!("[{}]", serde_json::Value::from(key).to_string().replace("${", "$${").replace("%{", "%%{"))
}

/// Such as `module.m["a"].p` and `module.m["b"].p`, which no unknown key makes the same.
pub fn part_within_a_key(one: &str, other: &str) -> bool {
    let common: String =
        one.chars().zip(other.chars()).take_while(|(own, its)| own == its).map(|(own, _)| own).collect();
    !without_keys(&format!("{common}.")).ends_with('.')
}
