//! The broker's parameter names, and what the form calls them.

pub const POOLS: &str = "additionalWorkerNodePools";
pub const POOLS_PATH: &str = "/additionalWorkerNodePools";
pub const MACHINE: &str = "machineType";
pub const MIN: &str = "autoScalerMin";
pub const MAX: &str = "autoScalerMax";
pub const HA: &str = "haZones";
pub const VOLUME: &str = "additionalVolumeSizeGi";
pub const COLOCATE: &str = "colocateControlPlane";
pub const OLD_COLOCATE: &str = "shootAndSeedSameRegion";
pub const ACCESS_LIST: &str = "accessControlList";
pub const INGRESS: &str = "ingressFiltering";
pub const AUDIT: &str = "auditLogAccess";

/// The pool that Kyma's own components run on.
pub const MAIN_POOL: &str = "cpu-worker-0";

pub const CREATE_ONLY: &[&str] = &["region", COLOCATE, "networking", "modules"];

/// The broker reads these on create, though no schema declares them.
pub const CREATE_ONLY_HIDDEN: &[&str] =
    &["zones", "provider", "purpose", "targetSecret", "kubeconfig", "shootName", "shootDomain"];

/// The label of a field that the schema gives no title. A key that ends in `[]` is an item of that list.
pub fn label(key: &str) -> Option<&'static str> {
    Some(match key {
        "additionalWorkerNodePools[]" => "Pool",
        "taints[]" => "Taint",
        "administrators[]" => "Administrator",
        "signingAlgs[]" => "Algorithm",
        "requiredClaims[]" => "Claim",
        MIN => "Minimum nodes",
        MAX => "Maximum nodes",
        HA => "High availability",
        VOLUME => "Extra disk (Gi)",
        COLOCATE | OLD_COLOCATE => "Control plane in the same region",
        "oidc" => "OpenID Connect",
        "signingAlgs" => "Signing algorithms",
        "encodedJwksArray" => "JWKS in base64",
        "gvisor" => "gVisor",
        _ => return None,
    })
}

/// A worker's place in the value. `index` counts the main pool as the first.
pub fn worker_path(index: usize) -> String {
    index.checked_sub(1).map(|index| crate::document::pointer::item(POOLS_PATH, index)).unwrap_or_default()
}
