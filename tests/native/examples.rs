//! The requests of `tests/cases`, and random variations of them.

use cluster_forms::document::{Edit, pointer};
use cluster_forms::engine::{Engine, Local};
use fastrand::Rng;
use serde_json::{Value, json};

pub struct Case {
    pub severity: String,
    pub rule: String,
    pub path: String,
    pub fails: Value,
    pub passes: Value,
}

fn unabridged(path: &str) -> String {
    path.strip_prefix("pool/").map_or(path.to_owned(), |rest| format!("additionalWorkerNodePools/0/{rest}"))
}

fn changed(mut request: Value, changes: &Value) -> Value {
    for (key, value) in changes.as_object().into_iter().flatten() {
        let path = if key.starts_with('/') { key.clone() } else { format!("/value/{}", unabridged(key)) };
        let edit = if value.is_null() { Edit::Remove { path } } else { Edit::set(&request, &path, value.clone()) };
        edit.apply(&mut request).expect(key);
    }
    request
}

pub fn cases() -> Vec<Case> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut cases = Vec::new();
    for file in files {
        let documents = Local.parse(&std::fs::read_to_string(file).unwrap()).unwrap().documents;
        for document in documents.as_array().unwrap() {
            for case in document["cases"].as_array().unwrap() {
                let words: Vec<_> = case["finding"].as_str().unwrap().split(' ').collect();
                let base = changed(document["request"].clone(), &case["both"]);
                cases.push(Case {
                    severity: words[0].to_owned(),
                    rule: words[1].to_owned(),
                    path: words
                        .get(2)
                        .map(|it| format!("/{}", unabridged(it.trim_start_matches('/'))))
                        .unwrap_or_default(),
                    fails: changed(base.clone(), &case["fails"]),
                    passes: changed(base, &case["passes"]),
                });
            }
        }
    }
    cases
}

pub fn requests() -> Vec<Value> {
    cases().into_iter().flat_map(|case| [case.fails, case.passes]).collect()
}

pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

pub const AWKWARD_TEXTS: &[&str] = &[
    "",
    " ",
    "0",
    "1",
    "3",
    "-1",
    "301",
    "3.",
    "1e",
    "010",
    "50%",
    "9007199254740991",
    "99999999999999999999",
    "yes",
    "null",
    "web",
    "cpu-worker-0",
    "m6i.large",
    "eu-west-2",
    "10.0.0.0/8",
    "::/0",
    "a/b",
    "a~b",
    "a: b",
    "# c",
    "it's",
    "\"",
    "two\nlines",
    "tab\t",
    "é😀",
    "<b>x</b>",
    "https://example.com",
    "\u{1b}[2J",
    "\u{2028}",
];

pub fn random_value(rng: &mut Rng, depth: usize) -> Value {
    match rng.usize(..if depth == 0 { 5 } else { 7 }) {
        0 => pick(rng, &[json!(null), json!(true), json!(false), json!(2.5)]).clone(),
        1 | 2 => json!(pick(rng, &[0_i64, 1, 2, 3, 7, 20, 101, 301, -1, 1 << 31, (1 << 53) - 1, 1 - (1 << 53)])),
        3 | 4 => json!(pick(rng, AWKWARD_TEXTS)),
        5 => (0..rng.usize(..3)).map(|_| random_value(rng, depth - 1)).collect(),
        _ => {
            let keys = ["name", "key", "list", "default", "value", "enabled", "a/b", "", "Name", "y"];
            (0..rng.usize(..3)).map(|_| (*pick(rng, &keys), random_value(rng, depth - 1))).collect()
        }
    }
}

pub fn places(value: &Value, path: String) -> Vec<String> {
    let below: Vec<_> = match value {
        Value::Object(map) => map.iter().flat_map(|(key, it)| places(it, pointer::child(&path, key))).collect(),
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(at, it)| places(it, pointer::item(&path, at))).collect()
        }
        _ => Vec::new(),
    };
    [path].into_iter().chain(below).collect()
}

/// Removes or replaces something below the root, or adds something.
pub fn random_edit(rng: &mut Rng, value: &Value) -> Edit {
    let path = pick(rng, &places(value, String::new())).clone();
    match (rng.usize(..4), value.pointer(&path)) {
        (0, _) if !path.is_empty() => Edit::Remove { path },
        (1, Some(Value::Array(items))) => {
            Edit::Add { path: pointer::item(&path, rng.usize(..=items.len())), value: random_value(rng, 2) }
        }
        (kind, Some(Value::Object(_))) if kind == 1 || path.is_empty() => {
            Edit::set(value, &pointer::child(&path, pick::<&str>(rng, &["added", "on", "a b"])), random_value(rng, 2))
        }
        _ => Edit::Replace { path, value: random_value(rng, 2) },
    }
}

/// The same ones on every run.
pub fn random_requests(amount: u64) -> Vec<Value> {
    let requests: Vec<_> = requests().into_iter().filter(|request| request.get("value").is_some()).collect();
    let vary = |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut request = pick(&mut rng, &requests).clone();
        for _ in 0..rng.usize(1..4) {
            let side = if request.get("current").is_some() && rng.usize(..3) == 0 { "current" } else { "value" };
            random_edit(&mut rng, &request[side]).apply(&mut request[side]);
        }
        request
    };
    (0..amount).map(vary).collect()
}
