//! The estimate of a Kyma cluster's nodes.

use cluster_forms::check;
use serde_json::{Value, json};

use crate::editor::{cluster, pool};

/// The main pool is three nodes of 2 vCPU and 8 GB.
const MAIN: f64 = 777.6;

fn with_pool(changes: Value) -> Value {
    let mut extra = pool("extra", true, 3, 6);
    extra.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let mut value = cluster(&[extra]);
    (value["machineType"], value["autoScalerMin"], value["autoScalerMax"]) = ("m6i.large".into(), 3.into(), 3.into());
    value
}

fn cost(context: Value, value: Value) -> Value {
    json!(check(&json!({ "form": "kyma", "context": context, "value": value })).unwrap().cost)
}

fn assert_range(cost: &Value, min: f64, max: f64) {
    let is_near = |key, expected: f64| (cost[key].as_f64().unwrap() - expected).abs() < 1e-6;
    assert!(is_near("min", min) && is_near("max", max), "{cost} is not {min} to {max}");
}

#[test]
fn three_nodes_cost_what_the_calculator_says() {
    for (changes, three_nodes) in [
        (json!({ "machineType": "m6i.large" }), 777.6),
        (json!({ "machineType": "m6i.xlarge" }), 1036.8),
        (json!({ "machineType": "m6i.2xlarge" }), 2073.6),
        (json!({ "machineType": "c7i.large" }), 518.4),
        (json!({ "additionalVolumeSizeGi": 50 }), 777.6 + 86.4),
    ] {
        assert_range(&cost(json!({ "plan": "aws" }), with_pool(changes)), MAIN + three_nodes, MAIN + 2.0 * three_nodes);
    }
}

#[test]
fn a_price_is_never_guessed() {
    let machines = ["g6.xlarge", "i7i.large", "nonsense"].map(|machine| json!({ "machineType": machine }));
    for changes in machines.into_iter().chain([json!({ "autoScalerMax": 2 }), json!({ "autoScalerMin": "3" })]) {
        let cost = cost(json!({ "plan": "aws" }), with_pool(changes));
        assert_range(&cost, MAIN, MAIN);
        assert_eq!(cost["unpriced"], json!(["extra"]));
    }
    assert_eq!(cost(json!({ "plan": "trial" }), json!({ "name": "shop" })), Value::Null);
}

#[test]
fn an_error_elsewhere_hides_no_figure() {
    assert_range(&cost(json!({ "plan": "aws" }), with_pool(json!({ "name": "Not a name" }))), 2.0 * MAIN, 3.0 * MAIN);
}

#[test]
fn the_hosts_prices_add_and_override() {
    let context = json!({ "plan": "aws", "prices": { "g6.xlarge": 2, "m6i.large": 0.5 } });
    assert_range(&cost(context, with_pool(json!({ "machineType": "g6.xlarge" }))), 720.0 * 7.5, 720.0 * 13.5);
}

#[test]
fn an_update_has_what_is_stored_too() {
    let request = json!({ "form": "kyma", "context": { "plan": "aws" }, "current": with_pool(json!({})), "value": { "autoScalerMax": 6 } });
    let cost = &json!(check(&request).unwrap().cost);
    assert_range(&cost["before"], 2.0 * MAIN, 3.0 * MAIN);
    assert_range(cost, 2.0 * MAIN, 4.0 * MAIN);
}
