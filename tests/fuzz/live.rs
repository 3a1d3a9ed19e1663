//! Any text is taken or refused without a panic as a cluster's live objects, and the pods in it are assessed.

#![no_main]

mod memory;

const STORED: &str = r#"{"name": "shop", "region": "eu-central-1", "additionalWorkerNodePools": [
    {"name": "web", "machineType": "m6i.large", "haZones": true, "autoScalerMin": 3, "autoScalerMax": 9},
    {"name": "batch", "machineType": "m6i.large", "haZones": false, "autoScalerMin": 0, "autoScalerMax": 5}]}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let taint = r#""autoScalerMax": 3, "taints": [{"key": "a", "effect": "NoExecute"}]"#;
    let next = STORED.replace("batch", "jobs").replace(r#""autoScalerMax": 9"#, taint);
    let files = [("next.json", next.as_str()), ("stored.json", STORED), ("live.json", text)];
    memory::run_command("check next.json --plan aws --current stored.json --cluster live.json", &files);
});
