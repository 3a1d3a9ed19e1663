//! The node template must be something that a Node accepts.

use serde_json::Value;

use super::ids::{FINALIZER, LABEL_RESERVED, NODE_SYNTAX, TAINT_DUPLICATE};
use crate::document::{Fields, pointer};
use crate::message::{message, quoted};
use crate::providers::kubernetes::node;
use crate::report::{About, Fix};
use crate::rule::Review;

const METADATA: &str = "/spec/template/metadata";
const TAINTS: &str = "/spec/template/spec/taints";

/// OVHcloud and the kubelet set these on each node.
const OWN_LABELS: &[&str] = &[
    "nodepool",
    "kubernetes.io/hostname",
    "kubernetes.io/arch",
    "kubernetes.io/os",
    "node.kubernetes.io/instance-type",
    "topology.kubernetes.io/region",
    "topology.kubernetes.io/zone",
];

pub fn check(template: &Value, review: &mut Review) {
    let metadata = template.field("metadata");
    let labels = pointer::child(METADATA, "labels");
    node::check_keys(NODE_SYNTAX, &labels, metadata.field("labels"), review);
    node::check_keys(NODE_SYNTAX, &pointer::child(METADATA, "annotations"), metadata.field("annotations"), review);
    for (key, value) in metadata.field("labels").members() {
        review.add_some(
            value.as_str().and_then(|value| node::bad_value(NODE_SYNTAX, &pointer::child(&labels, key), value)),
        );
    }
    for key in OWN_LABELS.iter().filter(|key| metadata.field("labels").has(key)) {
        let path = pointer::child(&labels, key);
        let warning = LABEL_RESERVED
            .warning(&path, message!("Each node gets the label {key} by itself, and this one clashes with it.", key));
        review.add(warning.about(About::Key).fix(Fix::remove(message!("Remove this label"), &path)));
    }
    for (index, finalizer) in metadata.list("finalizers").iter().enumerate() {
        let Some(name) = finalizer.as_str() else { continue };
        let path = pointer::item(&pointer::child(METADATA, "finalizers"), index);
        let unprefixed = || {
            NODE_SYNTAX.error(
                &path,
                message!("The finalizer {name} needs a prefix, as in example.com/cleanup.", name = quoted(name)),
            )
        };
        review.add_some(if name.contains('/') { node::bad_key(NODE_SYNTAX, &path, name) } else { Some(unprefixed()) });
        let message = message!(
            "A node cannot be deleted until something takes the finalizer {name} off it.",
            name = quoted(name)
        );
        let warning = FINALIZER.warning(&path, message).help(message!("Scaling down and upgrades wait for that."));
        review.add(warning.fix(Fix::remove(message!("Remove this finalizer"), &path)));
    }
    let taints = template.field("spec").list("taints");
    node::check_taints(NODE_SYNTAX, TAINT_DUPLICATE, TAINTS, taints, review);
    for (index, taint) in taints.iter().enumerate() {
        let path = pointer::child(&pointer::item(TAINTS, index), "value");
        review.add_some(taint.text("value").and_then(|value| node::bad_value(NODE_SYNTAX, &path, value)));
    }
}
