//! Reading and fixing a Terraform configuration.

use serde_json::{Value, json};

use super::{Folder, NONE, kyma, node_pool};
use crate::examples::{places, requests};

const AWS: &str = "\"aws\"";

#[test]
fn a_finding_stands_at_the_line_to_edit_in_terraforms_names() {
    let main =
        format!("variable \"max\" {{ default = 3 }}\n{}", node_pool("p", "min_nodes = 5\n  max_nodes = var.max"));
    let folder = Folder::of(&[("main.tf", &main), ("big.tfvars", "# Ours.\nmax = 1000\n")]);
    assert_eq!(folder.errors("check . --var-file big.tfvars"), ["ovh/field-value big.tfvars:2"]);
    let out = folder.run("check . --var-file big.tfvars").out;
    assert!(out.contains("max_nodes can be at most 999") && out.contains("2 | max = 1000"), "{out}");
    assert!(folder.run("check main.tf").out.contains("min_nodes, max_nodes: The minimum (5)"));
    assert_eq!(folder.errors("check . --var-file big.tfvars --var max=9"), NONE);
    assert_eq!(folder.errors("check . --var max=9 --var-file big.tfvars").len(), 1);
}

#[test]
fn json_in_a_heredoc_leads_to_its_line_or_to_what_is_interpolated() {
    let json = "<<-EOT\n    {\n      \"name\": \"a b\",\n      \"region\": \"${var.region}\"\n    }\n  EOT";
    for end in ["\n", "\r\n"] {
        let main = format!("\u{feff}{}", kyma(AWS, json)).replace('\n', end);
        let folder = Folder::of(&[("main.tf", &main), ("terraform.tfvars", "\nregion = \"mars\"\n")]);
        assert_eq!(folder.errors("check ."), ["kyma/name-format main.tf:7", "kyma/region-enum terraform.tfvars:2"]);
    }
}

#[test]
fn the_json_syntax_has_variables_dynamic_blocks_and_overrides() {
    let budget =
        json!({ "for_each": "${var.budgets}", "iterator": "it", "content": { "min_available": "${it.value}" } });
    let block = json!({ "scheduling_customization": [{ "dynamic": { "pod_disruption_budget": budget } }] });
    let main = json!({
        "variable": { "budgets": { "type": "list(string)", "default": ["1.5%"] } },
        "resource": { "rancher2_cluster_v2": { "c": { "//": "Ours.", "fleet_agent_deployment_customization": block } } },
    });
    let folder = Folder::of(&[("main.tf.json", &format!("{main:#}"))]);
    assert_eq!(folder.errors("check ."), ["rancher/budget-format main.tf.json:6"]);
    assert!(folder.run("check .").out.contains("Fleet agent: min_available must be a count"));
    folder.write("a_override.tf", "variable \"budgets\" {\n  default = [1]\n}\n");
    assert_eq!(folder.run("check .").status, 0);
}

#[test]
fn what_is_unknown_gets_one_note_that_names_the_flag() {
    let folder = Folder::of(&[("main.tf", &node_pool("p", "min_nodes = var.low\n  max_nodes = module.remote.high"))]);
    let run = folder.run("check .");
    assert_eq!((run.status, run.out.matches("not-checked").count()), (0, 1));
    assert!(run.out.contains("min_nodes and max_nodes") && run.out.contains("--var low=VALUE"), "{run:?}");
    assert_eq!(folder.run("check . --deny-warnings").status, 1);
    folder.write("main.tf", &node_pool("p", "for_each = var.pools\n  max_nodes = 1000"));
    assert_eq!(folder.findings("check .", "warning"), ["terraform/not-checked main.tf:1"]);
    assert_eq!(folder.pipe(&node_pool("p", "max_nodes = 1000"), "check -").status, 1);
}

#[test]
fn with_the_plan_unknown_only_what_every_plan_refuses_is_an_error() {
    let errors = |parameters: &str| {
        Folder::of(&[("main.tf", &kyma("var.plan", &format!("jsonencode({parameters})")))]).errors("check .")
    };
    assert_eq!(errors("{ name = \"a\", region = \"westeurope\" }"), NONE);
    assert_eq!(errors("{ name = \"a\", region = \"nowhere\" }"), ["kyma/region-enum main.tf:5"]);
}

/// HCL for the value, with an unknown in place of what stands at `gap`.
fn with_gap(value: &Value, path: &str, gap: &str) -> String {
    let inner = |step: &str, member| with_gap(member, &cluster_forms::document::pointer::child(path, step), gap);
    match value {
        _ if path == gap => "var.unknown".into(),
        Value::Array(items) => {
            format!("[{}]", items.iter().zip(0..).map(|(it, n)| inner(&n.to_string(), it) + ",").collect::<String>())
        }
        Value::Object(map) => {
            format!("{{{}}}", map.iter().map(|(key, it)| format!("{key:?} = {},", inner(key, it))).collect::<String>())
        }
        other => other.to_string(),
    }
}

#[test]
fn an_unknown_in_any_place_of_a_valid_value_is_no_error() {
    let is_plain = |it: &Value| it["form"] == "kyma" && it.get("current").is_none() && it["context"]["plan"] == "aws";
    let base = |it: &Value| json!({ "form": "kyma", "context": { "plan": "aws" }, "value": it["value"] });
    let valid = requests()
        .into_iter()
        .filter(is_plain)
        .map(|it| base(&it))
        .filter(|it| cluster_forms::check(it).unwrap().valid);
    let (mut main, mut seen) = (String::new(), std::collections::HashSet::new());
    for request in valid {
        for gap in places(&request["value"], String::new()) {
            let parameters = format!("jsonencode({})", with_gap(&request["value"], "", &gap));
            if seen.insert(parameters.clone()) {
                main += &kyma(AWS, &parameters).replace("\"k\"", &format!("\"k{}\"", seen.len()));
            }
        }
    }
    let run = Folder::of(&[("main.tf", &main)]).run("check . --format github");
    let errors: Vec<_> = run.out.lines().filter(|line| line.starts_with("::error")).collect();
    assert!(seen.len() > 200 && run.status == 0, "{errors:#?} {}", run.err);
}

#[test]
fn a_required_argument_and_a_second_declaration_are_errors() {
    let block = "cluster_agent_deployment_customization {\nscheduling_customization {\npriority_class {}\n}\n}";
    let folder = Folder::of(&[("a.tf", &format!("resource \"rancher2_cluster\" \"c\" {{\n{block}\n}}\n"))]);
    assert_eq!(folder.errors("check ."), ["terraform/required a.tf:4"]);
    folder.write("b.tf", "resource \"rancher2_cluster\" \"c\" {}\n");
    assert_eq!(folder.errors("check ."), ["terraform/duplicate b.tf:1"]);
}

#[test]
fn show_lists_the_pools_and_says_what_it_does_not_know() {
    let folder =
        Folder::of(&[("main.tf", &node_pool("p", "count = 2\n  name = \"p${count.index}\"\n  max_nodes = var.max"))]);
    let out = folder.run("show . --var max=7").out;
    assert!(out.contains("ovh_cloud_project_kube_nodepool.p[1]") && out.contains("p1") && out.contains("0-7"), "{out}");
    assert!(folder.run("show .").out.contains("not known, whatever stands here: max_nodes"));
}

#[test]
fn fix_edits_literals_wherever_they_stand() {
    let parameters = "jsonencode({\n    name = \"a\"\n    region = var.region\n    autoScalerMax = \"12\" # quota\n    AutoScalerMin = 4\n  })";
    let heredoc = kyma(
        AWS,
        "<<-EOT\n    {\"name\": \"${var.name}\", \"region\": \"eu-central-1\",\n     \"autoScalerMax\": \"12\"}\n  EOT",
    );
    let (main, file) = (kyma(AWS, parameters), "{\"name\": \"a\", \"region\": \"EU-central-1\"}\n");
    let folder = Folder::of(&[
        ("a/main.tf", &main),
        ("a/terraform.tfvars", "region = \"EU-central-1\" # Frankfurt\r\n"),
        ("b/main.tf", &heredoc),
        ("b/a.auto.tfvars.json", "{\"name\": \"b\"}"),
        ("c/main.tf", &kyma(AWS, "file(\"${path.module}/p.json\")")),
        ("c/p.json", file),
    ]);
    assert!(folder.run("fix . --dry-run").out.contains("+    autoScalerMax = 12 # quota"));
    assert_eq!(folder.text("a/main.tf"), main);
    assert_eq!(folder.run("fix .").status, 0);
    assert_eq!(folder.text("a/main.tf"), main.replace("\"12\"", "12").replace("AutoS", "autoS"));
    assert_eq!(folder.text("a/terraform.tfvars"), "region = \"eu-central-1\" # Frankfurt\r\n");
    assert_eq!(folder.text("b/main.tf"), heredoc.replace("\"12\"", "12"));
    assert_eq!(folder.text("c/p.json"), file.replace("EU", "eu"));
}

#[test]
fn fix_leaves_a_literal_that_something_else_reads_or_that_a_type_converts_back() {
    let region = "variable \"region\" { default = \"EU-central-1\" }\n";
    let uses = kyma(AWS, "jsonencode({ name = \"a\", region = var.region })");
    for main in [
        format!("{region}{uses}resource \"aws_s3_bucket\" \"b\" {{ bucket = var.region }}\n"),
        format!("{region}{}", uses.replace("\"shop\"", "var.region")),
        format!(
            "variable \"max\" {{\n  type = string\n  default = \"12\"\n}}\n{}",
            uses.replace("var.region", "\"eu-central-1\", autoScalerMax = var.max")
        ),
    ] {
        let folder = Folder::of(&[("main.tf", &main)]);
        assert_eq!((folder.run("fix .").status, folder.text("main.tf")), (1, main));
    }
}
