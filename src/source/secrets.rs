//! Which lines of a user's text may be printed. Every excerpt and every diff asks here.

/// Words by which a text shows that it may hold secrets: a plan, a state, a sensitive variable, a Kubernetes Secret.
const SIGNS: [&str; 5] = ["format_version", "terraform_version", "sensitive", "ephemeral", "Secret"];

pub fn may_hold_secrets(text: &str) -> bool {
    SIGNS.iter().any(|sign| text.contains(sign))
}

/// For lines that are about a value that may be shown. Among secrets, a line must hold no second value, nor a comment.
pub fn may_show(lines: &str, is_among_secrets: bool) -> bool {
    !is_among_secrets || lines.lines().all(has_one_value_at_most)
}

fn has_one_value_at_most(line: &str) -> bool {
    let line = line.trim().trim_start_matches("- ").trim_end_matches([',', '{', '[', '(', ' ']);
    let is_word = |text: &str| text.chars().all(|character| character.is_alphanumeric() || "_.-+/".contains(character));
    let is_quoted =
        |text: &str| text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).is_some_and(|it| !it.contains('"'));
    let is_single = |text: &str| is_word(text.trim()) || is_quoted(text.trim());
    let is_header = line.starts_with("resource ") && !line.contains(['=', '#', '/']);
    is_header
        || is_single(line)
        || line.split_once(['=', ':']).is_some_and(|(key, value)| is_single(key) && is_single(value))
}
