//! What an unknown value rests on, and what Terraform does with an instance.

use serde_json::json;

use super::{Folder, NONE, kyma, node_pool};

/// Each `@` in the text is first the one word, and then the other.
fn losses(text: &str, [old, new]: [&str; 2]) -> Vec<String> {
    let with = |word: &str| text.replace('@', word);
    Folder::losses_of(&[("main.tf", &with(old))], &[("main.tf", &with(new))])
}

#[test]
fn whatever_an_unknown_is_made_from_counts_and_nothing_else_does() {
    let others = "data \"x\" \"asked\" { q = local.v.word }\nresource \"x\" \"made\" {\n  part { q = local.v.word }\n}\n\
                  module \"far\" {\n  source = \"a/b/c\"\n  q = local.v.word\n}\n";
    for expression in [
        "\"${var.u}-${local.v.word}\"",
        "\"%{ if var.u }${local.v.word}%{ endif }\"",
        "\"%{ for it in var.u }${it}${local.v.word}%{ endfor }\"",
        "var.u ? local.v.word : \"x\"",
        "var.u[local.v.word]",
        "{ k = local.v.word }[var.u]",
        "coalesce(var.u, local.v.word)",
        "try(var.u.a, local.v.word)",
        "lookup(var.u, \"k\", local.v.word)",
        "merge({ k = local.v.word }, var.u).k",
        "{ (var.u) = local.v.word }.k",
        "flatten([var.u, local.v.word])[0]",
        "[for it in var.u : \"${it}${local.v.word}\"][0]",
        "[for it in [local.v.word] : it if var.u][0]",
        "var.u[*][local.v.word]",
        "provider::x::f(local.v.word)",
        "unheard_of(local.v.word)",
        "local.v.word.fails",
        "var.u == local.v.word",
        "data.x.asked.id",
        "x.made.id",
        "module.far.id",
    ] {
        let pool = node_pool("p", &format!("kube_id = {expression}\n  max_nodes = local.v.max"));
        let text = format!("locals {{\n  v = {{ @ }}\n}}\n{others}{pool}");
        assert_eq!(losses(&text, ["word = \"a\", max = 5", "word = \"b\", max = 5"]), ["unverified p"], "{expression}");
        assert_eq!(losses(&text, ["word = \"a\", max = 5", "word = \"a\", max = 9"]), NONE, "{expression}");
    }
}

#[test]
fn an_unknown_matters_only_where_a_change_can_destroy() {
    for (argument, expected) in [("min_nodes", &[][..]), ("max_nodes", &["unverified p"]), ("count", &["unverified p"])]
    {
        assert_eq!(losses(&node_pool("p", &format!("{argument} = var.@")), ["a", "b"]), expected);
    }
    let unexpanded = node_pool("p", "for_each = var.pools\n  name = each.key\n  max_nodes = @");
    assert_eq!([losses(&unexpanded, ["5", "9"]), losses(&unexpanded, ["9", "5"])], [&[][..], &["pool-resized p"]]);
    let pool =
        "{ name = \"a\", machineType = \"m6i.large\", haZones = true, autoScalerMin = 3, autoScalerMax = var.max }";
    let cluster = kyma(
        "\"aws\"",
        &format!("jsonencode({{ name = var.@, region = \"eu-central-1\", additionalWorkerNodePools = [{pool}] }})"),
    );
    assert_eq!(losses(&cluster, ["a", "b"]), NONE);
}

#[test]
fn a_file_counts_also_where_its_name_is_not_known() {
    let main = node_pool("p", "name = yamldecode(file(\"${path.module}/envs/${var.env}.yaml\")).name");
    let before = [("main.tf", main.as_str()), ("envs/prod.yaml", "name: a"), ("app.yaml", "a: 1")];
    assert_eq!(Folder::losses_of(&before, &[("envs/prod.yaml", "name: b")]), ["unverified p"]);
    assert_eq!(Folder::losses_of(&before, &[("app.yaml", "a: 2")]), NONE);
}

#[test]
fn a_replaced_parent_replaces_what_stands_in_it() {
    let pool = |cluster: &str| node_pool("p", &format!("kube_id = try(ovh_cloud_project_kube.{cluster}.id, \"\")"));
    let text = format!("resource \"ovh_cloud_project_kube\" \"c\" {{\n  region = \"GRA11\"\n  @\n}}\n{}", pool("c"));
    let ranges = "ip_allocation_policy { pods_ipv4_cidr = \"10.5.0.0/16\" }";
    for (edit, expected) in [
        (["private_network_id = \"n\"", ""], &["resource-replaced p"][..]),
        ([&ranges.replace("10.5", "10.6"), ranges], &["resource-replaced p"]),
        (["private_network_id = x.a.id", "private_network_id = x.b.id"], &["unverified p"]),
        (["name = \"a\"", "name = \"b\""], &[]),
        (["", "private_network_id = \"n\"\n  lifecycle { ignore_changes = [private_network_id] }"], &[]),
    ] {
        assert_eq!(losses(&text, edit), expected, "{edit:?}");
    }
    let renamed = format!("resource \"ovh_cloud_project_kube\" \"@\" {{}}\n{}", pool("@"));
    assert_eq!(losses(&renamed, ["a", "b"]), ["resource-replaced p"]);
    let moved =
        renamed.replace('@', "b") + "moved {\n  from = ovh_cloud_project_kube.a\n  to = ovh_cloud_project_kube.b\n}\n";
    assert_eq!(Folder::losses_of(&[("main.tf", &renamed.replace('@', "a"))], &[("main.tf", &moved)]), NONE);
}

#[test]
fn lifecycles_imports_and_backends_are_followed() {
    let pool = node_pool("p", "name = \"a\"\n  @");
    assert_eq!(losses(&pool, ["lifecycle { ignore_changes = [name] }", ""]), ["unverified p"]);
    assert_eq!(losses(&pool, ["lifecycle { ignore_changes = [min_nodes] }", "min_nodes = 1"]), NONE);
    assert_eq!(losses(&pool, ["availability_zones = [\"a\"]", ""]), ["resource-replaced p"]);
    let triggered = pool.replace('@', "lifecycle { replace_triggered_by = [terraform_data.t] }")
        + "resource \"terraform_data\" \"t\" { input = @ }\n";
    assert_eq!([losses(&triggered, ["1", "2"]), losses(&triggered, ["1", "(1)"])], [&["unverified p"][..], &[]]);
    let imported = node_pool("p", "") + "import {\n  to = ovh_cloud_project_kube_nodepool.p\n  id = \"a\"\n}\n";
    assert_eq!(Folder::losses_of(&[], &[("main.tf", &imported)]), ["unverified p"]);
    let remote = "terraform {\n  backend \"remote\" {\n    workspaces { name = \"@\" }\n  }\n}\n".to_owned()
        + &node_pool("p", "");
    assert_eq!(losses(&remote, ["prod", "dev"]), ["unverified ."]);

    let protected = |name| node_pool("p", &format!("name = \"{name}\"\n  lifecycle {{ prevent_destroy = true }}"));
    let folder = Folder::of(&[("main.tf", &protected("a"))]).committed();
    folder.write("main.tf", &protected("b"));
    assert_eq!(folder.errors("check . --base HEAD"), ["terraform/prevent-destroy main.tf:1"]);
}

#[test]
fn a_module_that_gains_count_is_moved_only_by_opentofu() {
    let call = |count| format!("module \"m\" {{\n  source = \"./m\"\n  {count}\n}}\n");
    let before = [("main.tf", call("")), ("m/main.tf", node_pool("p", ""))];
    let before = before.each_ref().map(|(name, text)| (*name, text.as_str()));
    assert_eq!(Folder::losses_of(&before, &[("main.tf", &call("count = 1"))]), ["unverified module.m[0].p"]);
    let moved = call("count = 1") + "moved {\n  from = module.m\n  to = module.m[0]\n}\n";
    assert_eq!(Folder::losses_of(&before, &[("main.tf", &moved)]), NONE);
}

#[test]
fn a_plan_that_leaves_the_parameters_open_is_unverified_and_a_failed_one_is_refused() {
    let before = json!({ "environment_type": "kyma", "plan_name": "aws", "parameters": "{\"name\": \"a\"}" });
    let after = json!({ "environment_type": "kyma", "plan_name": "aws" });
    let change =
        json!({ "actions": ["update"], "before": before, "after": after, "after_unknown": { "parameters": true } });
    let resource =
        json!({ "address": "k", "mode": "managed", "type": "btp_subaccount_environment_instance", "change": change });
    let plan =
        |errored| json!({ "format_version": "1.2", "resource_changes": [resource], "errored": errored }).to_string();
    assert_eq!(Folder::of(&[("plan.json", &plan(false))]).losses("check plan.json"), ["unverified k"]);
    assert_eq!(Folder::of(&[("plan.json", &plan(true))]).run("check .").status, 2);
}

#[test]
fn the_resources_and_settings_beside_ours_tell_its_context() {
    let errors = |text: String| Folder::of(&[("main.tf", &text)]).errors("check .");
    let in_paris = "resource \"ovh_cloud_project_kube\" \"c\" { region = \"EU-WEST-PAR\" }\n";
    assert_eq!(errors(node_pool("p", "kube_id = ovh_cloud_project_kube.c.id") + in_paris), ["ovh/zone main.tf:1"]);
    let pinned = |version| {
        let pool = node_pool("p", "template {\n    metadata { labels = {} }\n  }");
        errors(format!(
            "terraform {{\n  required_providers {{\n    ovh = {{ version = \"{version}\" }}\n  }}\n}}\n{pool}"
        ))
        .is_empty()
    };
    assert_eq!(["~> 0.32.0", "< 0.33", "~> 0.32", ">= 0.23", "0.33.0"].map(pinned), [true, true, false, false, false]);
    let cluster = "resource \"rancher2_cluster_v2\" \"c\" {\n  cluster_agent_deployment_customization {\n    scheduling_customization {\n      priority_class { value = 1 }\n    }\n  }\n}\n";
    let flag = |value| {
        format!(
            "{cluster}resource \"rancher2_feature\" \"f\" {{\n  name = \"cluster-agent-scheduling-customization\"\n  value = {value}\n}}\n"
        )
    };
    assert_eq!([errors(flag(true)), errors(flag(false))], [&[][..], &["rancher/flag-off-add main.tf:4"]]);
}

#[test]
fn latin_1_is_taken_only_in_a_comment_and_fileset_goes_into_folders() {
    let folder = Folder::of(&[("pools/a/x.yaml", "9"), ("pools/y.yaml", "1")]);
    let pool = node_pool(
        "p",
        "for_each = fileset(\"pools\", \"**/*.yaml\")\n  max_nodes = 5\n  min_nodes = file(\"pools/${each.key}\")",
    );
    for (start, expected) in
        [(&b"# Gr\xf6\xdfe\n"[..], "ovh/min-max main.tf:6"), (b"locals { a = \"\xf6\" }\n", "input/syntax main.tf:1")]
    {
        std::fs::write(folder.0.path().join("main.tf"), [start, pool.as_bytes()].concat()).unwrap();
        assert_eq!(folder.errors("check ."), [expected]);
    }
}
