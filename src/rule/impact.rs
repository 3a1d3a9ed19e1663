//! Rules that rest on `context.cluster`, whatever the platform.

super::rules! { "impact"
    from "gardener/gardener: the worker actuator; OVHcloud's documentation" {
        SHRINK "shrink": "A lower limit removes nodes that are running.",
            "The platform picks which, so any pod in the pool may be evicted. Gardener cuts each zone to its share of the maximum.",
            "autoScalerMax: 3 on a pool of 5 nodes";
    }
    from "cluster-forms" {
        NOT_CHECKED "not-checked": "The live objects tell nothing about this update.",
            "They have no nodes, no pods, or no node of a stored pool. An empty impact then does not mean that nothing is affected.",
            "the output of kubectl get nodes alone";
    }
}
