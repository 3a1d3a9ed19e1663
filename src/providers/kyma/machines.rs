//! What a machine type's name and label tell: its size, and the type that an alias stands for.

#[derive(Clone, Copy, Default, PartialEq)]
pub struct MachineSize {
    pub cpus: i64,
    pub gb: i64,
    pub gpus: i64,
}

pub const SMALLEST_DISK: i64 = 80;

impl MachineSize {
    /// Reads a label such as `g6.xlarge (1GPU, 4vCPU, 16GB RAM)`.
    pub fn from_label(label: &str) -> Option<MachineSize> {
        let amount_before = |unit: &str| {
            let before = label[..label.find(unit)?].trim_end();
            let digits = &before[before.trim_end_matches(|digit: char| digit.is_ascii_digit()).len()..];
            digits.parse::<u16>().ok().map(i64::from)
        };
        Some(MachineSize {
            cpus: amount_before("vCPU")?,
            gb: amount_before("GB")?,
            gpus: amount_before("GPU").unwrap_or_default(),
        })
    }

    /// The default disk in Gi, as SAP's price calculator has it.
    pub fn disk(self) -> i64 {
        (30 + (4 * self.cpus).max(self.gb)).clamp(SMALLEST_DISK, 250)
    }
}

/// No real name is this long, and it bounds the search for a match.
const LONGEST_NAME: usize = 64;

/// The type that is provisioned. Fewer placeholders win, then more literal characters.
pub fn resolve(machine: &str, aliases: &[(String, String)]) -> String {
    if machine.len() > LONGEST_NAME {
        return machine.to_owned();
    }
    let matching = aliases.iter().filter_map(|(template, target)| {
        let mut bound = Vec::new();
        matches(template, machine, &mut bound).then_some((bound, target))
    });
    let rank = |bound: &[(&str, &str)]| (bound.len(), bound.iter().map(|(_, text)| text.len()).sum::<usize>());
    match matching.min_by_key(|(bound, _)| rank(bound)) {
        Some((bound, target)) => {
            bound.iter().fold(target.clone(), |name, (placeholder, text)| name.replace(placeholder, text))
        }
        None => machine.to_owned(),
    }
}

/// Placeholders after which a template is given up, which keeps the search quick.
const MOST_PLACEHOLDERS: usize = 3;

fn matches<'a>(template: &'a str, machine: &'a str, bound: &mut Vec<(&'a str, &'a str)>) -> bool {
    let (Some(open), Some(close)) = (template.find('{'), template.find('}')) else { return template == machine };
    if close < open || bound.len() >= MOST_PLACEHOLDERS {
        return false;
    }
    let Some(rest) = machine.strip_prefix(&template[..open]) else { return false };
    (1..=rest.bytes().take_while(u8::is_ascii_alphanumeric).count()).rev().any(|length| {
        bound.push((&template[open..=close], &rest[..length]));
        matches(&template[close + 1..], &rest[length..], bound) || bound.pop().is_none()
    })
}
