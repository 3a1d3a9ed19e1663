//! Any text is read or refused without a panic. What is read can be written, located and patched, and reads back.

#![no_main]

#[allow(dead_code)]
#[path = "../native/examples.rs"]
mod examples;

use cluster_forms::document::Fields;
use cluster_forms::engine::{Comments, Engine, Format, Local, write};
use fastrand::Rng;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(parsed) = Local.parse(text) else { return };
    let Some(document) = parsed.documents.items().first().filter(|first| first.is_object()) else { return };
    assert_writes(document);

    let lines = text.split(['\n', '\r']).count();
    for path in examples::places(&parsed.documents, String::new()) {
        assert!((1..=lines + 1).contains(&parsed.spans.range(&path).end.line), "{path}");
    }

    let mut rng = Rng::with_seed(text.len() as u64);
    let edit = examples::random_edit(&mut rng, document).relocated(&|path| format!("/0{path}"));
    let mut expected = parsed.documents.clone();
    edit.apply(&mut expected).unwrap();
    if let Ok(patched) =
        Local.patch(text, std::slice::from_ref(&edit), *examples::pick(&mut rng, &[Comments::Follow, Comments::Stay]))
    {
        assert_eq!(Local.parse(&patched).unwrap().documents, expected, "{edit:?}");
    }
});

fn assert_writes(document: &Value) {
    for format in [Format::Yaml, Format::Json] {
        let written = write(document, format);
        let read = Local.parse(&written).unwrap_or_else(|error| panic!("{error} in {written}")).documents;
        // YAML is read as kubectl reads it, where 4.0 is 4.
        assert_eq!(as_floats(&read[0]), as_floats(document), "{written}");
    }
}

fn as_floats(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(as_floats).collect(),
        Value::Object(map) => map.iter().map(|(key, member)| (key, as_floats(member))).collect(),
        other => other.clone(),
    }
}
