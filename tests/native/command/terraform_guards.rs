//! A stranger's Terraform: its limits, the files that it may read, and its secrets.

use serde_json::json;

use super::{Folder, kyma, node_pool};

fn chain(length: usize, first: &str, next: &str) -> String {
    let locals: String =
        (0..length).map(|n| format!("  a{} = {}\n", n + 1, next.replace('@', &format!("local.a{n}")))).collect();
    format!("locals {{\n  a0 = {first}\n{locals}}}\n{}", node_pool("p", &format!("name = local.a{length}")))
}

#[test]
fn bad_hcl_cycles_and_runaways_end_with_their_line_and_cause() {
    let nested_loops = "[for a in range(1000) : [for b in range(1000) : length([for c in range(1000) : c])]]";
    for (main, rule, cause) in [
        (node_pool("p", "name = \"a"), "input/syntax", "not valid HCL"),
        (node_pool("p", &format!("name = {}", "[".repeat(5000))), "input/syntax", "nest"),
        (chain(2, "local.a2", "try(@, 1)"), "terraform/cycle", "depends on itself"),
        (chain(3000, "1", "@"), "input/limit", "1,000 deep"),
        (chain(60, "\"ab\"", "\"${@}${@}\""), "input/limit", "20 MB"),
        (chain(60, "1", "[@, @]"), "input/limit", "20 MB"),
        (chain(60, "\"\\\\\"", "jsonencode(@)"), "input/limit", "20 MB"),
        (chain(9, "\"aaaaaaaa\"", "replace(@, \"a\", @)"), "input/limit", "20 MB"),
        (
            chain(1, "format(\"%9999s\", \"\")", "split(\"\", join(\"\", [for it in range(200) : @]))"),
            "input/limit",
            "20 MB",
        ),
        (
            chain(0, "[for a in range(400) : [for b in range(400) : regexall(\"${a}x${b}\", \"\")]]", ""),
            "input/limit",
            "steps",
        ),
        (chain(100, "1", "[@]"), "input/limit", "64 levels"),
        (chain(0, nested_loops, ""), "input/limit", "steps"),
        (node_pool("p", "count = 1e12"), "input/limit", "50,000"),
        (format!("module \"m\" {{\n  source = \"./\"\n}}\n{}", node_pool("p", "")), "input/limit", "call itself"),
    ] {
        let run = Folder::of(&[("main.tf", &main)]).run("check .");
        assert!(run.status == 1 && [rule, cause, "main.tf:"].iter().all(|it| run.out.contains(it)), "{cause}: {run:?}");
    }
}

#[test]
fn file_reads_nothing_outside_the_repository_nor_in_its_git_folder() {
    let folder = Folder::of(&[
        ("secret.txt", "HUSH"),
        ("repo/.git/config", "HUSH"),
        ("repo/name.txt", "Inside"),
        ("module/main.tf", "output \"a\" { value = \"HUSH\" }"),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../secret.txt", {
        folder.write("repo/env/main.tf", "");
        folder.0.path().join("repo/env/link.txt")
    })
    .unwrap();
    let name_is = |expression: &str| {
        folder.write(
            "repo/env/main.tf",
            &(node_pool("p", &format!("name = {expression}")) + "module \"m\" {\n  source = \"../../module\"\n}\n"),
        );
        folder.run("check repo/env")
    };
    assert!(name_is("file(\"../name.txt\")").out.contains("\"Inside\""));
    let absolute = format!("file({:?})", folder.0.path().join("secret.txt"));
    for outside in [
        "file(\"../../secret.txt\")",
        &absolute,
        "file(\"link.txt\")",
        "templatefile(\"../.git/config\", {})",
        "module.m.a",
    ] {
        let run = name_is(outside);
        assert!(run.status == 0 && run.out.contains("not-checked") && !run.out.contains("HUSH"), "{outside}: {run:?}");
    }
}

#[test]
fn a_sensitive_value_is_judged_and_printed_in_no_format() {
    let pools = "[{ name = var.secret, machineType = \"m6i.large\", haZones = true, autoScalerMin = var.min, autoScalerMax = 9, labels = { (var.secret) = var.label } }]";
    let main = kyma(
        "\"aws\"",
        &format!("jsonencode({{ name = \"a\", region = \"eu-central-1\", additionalWorkerNodePools = {pools} }})"),
    );
    let main = format!("variable \"secret\" {{\n  sensitive = true\n}}\n{main}");
    let folder =
        Folder::of(&[("main.tf", &main), ("terraform.tfvars", "secret = \"hush-1\"\nmin = 3\nlabel = \"a\"\n")])
            .committed();
    for (values, status) in [
        ("secret = \"hush-2\"\nmin = 3\nlabel = \"a\"\n", 0),
        ("secret = \"hush-1\"\nmin = 1\nlabel = 1\n", 1),
        ("secret = \"hush\n", 1),
    ] {
        folder.write("terraform.tfvars", values);
        let formats = ["text", "json", "sarif", "github", "markdown"]
            .map(|format| format!("check . --base HEAD --format {format}"));
        assert_eq!(folder.run(&formats[0]).status, status);
        for line in formats.iter().map(String::as_str).chain(["show .", "fix . --dry-run"]) {
            let run = folder.run(line);
            assert!(!run.out.contains("hush") && !run.err.contains("hush"), "{line}: {run:?}");
        }
    }
}

#[test]
fn no_secret_is_printed_by_a_neighbour_a_broken_file_or_the_base() {
    let secret = "variable \"s\" {\n  sensitive = true\n}\n";
    let neighbour = format!(
        "{secret}locals {{\n  a = {{ max = 1000, s = \"hush\" }}\n}}\n{}",
        node_pool("p", "max_nodes = local.a.max")
    );
    let by_name = format!("{secret}{}", node_pool("p", "name = var.s"));
    for files in [
        [("main.tf", neighbour.as_str()), ("a.txt", "")],
        [("main.tf", &by_name), ("terraform.tfvars", "s = hush")],
        [("main.tf", &by_name), ("terraform.tfvars.json", "{\"s\": \"hush\",,}")],
        [
            ("a.txt", ""),
            (
                "plan.json",
                "{\"format_version\": \"1.2\", \"variables\": {\"s\": \"hush\"}, \"kymaruntime\": \"parameters",
            ),
        ],
    ] {
        let run = Folder::of(&files).run("check .");
        assert!(run.out.contains("-->") && !format!("{run:?}").contains("hush"), "{run:?}");
    }
    let with = |pools: &str| {
        kyma(
            "\"aws\"",
            &format!(
                "jsonencode({{ name = \"a\", region = \"eu-central-1\", additionalWorkerNodePools = [{pools}] }})"
            ),
        )
    };
    let pool = "{ name = var.s, machineType = \"m6i.large\", haZones = true, autoScalerMin = 3, autoScalerMax = 9 }";
    let folder = Folder::of(&[("main.tf", &with(pool)), ("terraform.tfvars", "s = \"hush\"")]).committed();
    folder.write("main.tf", &(with("") + secret));
    let run = folder.run("check . --base HEAD");
    assert!(run.out.contains("Pool deleted") && !run.out.contains("hush"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn modules_that_are_links_to_their_own_folder_end_at_the_limit() {
    let calls = "module \"a\" { source = \"./a\" }\nmodule \"b\" { source = \"./b\" }\n";
    let folder = Folder::of(&[("main.tf", calls), ("other/main.tf", &node_pool("p", ""))]);
    ["a", "b"].iter().for_each(|name| std::os::unix::fs::symlink(".", folder.0.path().join(name)).unwrap());
    assert_eq!(folder.errors("check ."), [""; 0]);
    folder.write("pool.tf", &node_pool("p", ""));
    assert!(folder.run("check .").out.contains("call itself"));
}

#[test]
fn a_plan_of_another_version_and_a_raw_state_are_refused_with_the_cause() {
    let plan = json!({ "format_version": "2.0", "resource_changes": [] }).to_string();
    let state = json!({ "version": 4, "terraform_version": "1.11.5", "lineage": "a" }).to_string();
    let folder = Folder::of(&[("plan.json", &plan), ("terraform.tfstate", &state), ("main.tf", &node_pool("p", ""))]);
    for (line, cause) in [
        ("check plan.json", "format_version 1"),
        ("check . --current terraform.tfstate", "show -json"),
        ("check . --deny-destructive", "--base"),
    ] {
        let run = folder.run(line);
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
}
