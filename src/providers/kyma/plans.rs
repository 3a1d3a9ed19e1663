//! The service plans, as the broker's code fixes them. What an operator can configure is in `landscape`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tier {
    Standard,
    Lite,
    Free,
    Trial,
}

#[derive(Debug, PartialEq)]
pub struct Plan {
    pub name: &'static str,
    pub id: &'static str,
    /// Gardener's provider type. On `free` and `trial` the platform region and the operator decide instead.
    pub cloud: &'static str,
    pub tier: Tier,
}

const fn plan(name: &'static str, cloud: &'static str, tier: Tier, id: &'static str) -> Plan {
    Plan { name, id, cloud, tier }
}

pub const SERVICE_ID: &str = "47c9dcbf-ff30-448e-ab36-d3bad66ba281";

pub const ALL: &[Plan] = &[
    plan("aws", "aws", Tier::Standard, "361c511f-f939-4621-b228-d0fb79a1fe15"),
    plan("azure", "azure", Tier::Standard, "4deee563-e5ec-4731-b9b1-53b42d855f0c"),
    plan("gcp", "gcp", Tier::Standard, "ca6e5357-707f-4565-bbbd-b3ab732597c6"),
    plan("azure_lite", "azure", Tier::Lite, "8cb22518-aa26-44c5-91a0-e669ec9bf443"),
    plan("sap-converged-cloud", "openstack", Tier::Standard, "03b812ac-c991-4528-b5bd-08b303523a63"),
    plan("preview", "aws", Tier::Standard, "5cb3d976-b85c-42ea-a636-79cadda109a9"),
    plan("trial", "aws", Tier::Trial, "7d55d31d-35ae-4438-bf13-6ffdfa107d9f"),
    plan("free", "aws", Tier::Free, "b1a5764e-2ea1-4f95-94c0-2b4538b37b55"),
    plan("alicloud", "alicloud", Tier::Standard, "9f2c3b4d-5e6f-7a8b-9c0d-1e2f3a4b5c6d"),
    plan("gdch", "gdch", Tier::Standard, "024e11fb-40df-4753-a992-24d136e2d15c"),
    plan("build-runtime-aws", "aws", Tier::Standard, "6aae0ff3-89f7-4f12-86de-51466145422e"),
    plan("build-runtime-azure", "azure", Tier::Standard, "499244b4-1bef-48c9-be68-495269899f8e"),
    plan("build-runtime-gcp", "gcp", Tier::Standard, "a310cd6b-6452-45a0-935d-d24ab53f9eba"),
    plan("build-runtime-alicloud", "alicloud", Tier::Standard, "72efa867-7b54-4d59-8df7-68f4759ff271"),
];

pub fn find(name_or_id: &str) -> Option<&'static Plan> {
    ALL.iter().find(|plan| plan.name == name_or_id || plan.id == name_or_id)
}

impl Plan {
    pub fn has_pools(&self) -> bool {
        matches!(self.tier, Tier::Standard | Tier::Lite)
    }

    /// The main pool's minimum and maximum when neither is sent.
    pub fn implied_range(&self) -> (i64, i64) {
        match self.tier {
            Tier::Standard if self.cloud == "gdch" => (3, 10),
            Tier::Standard => (3, 20),
            Tier::Lite => (2, 10),
            Tier::Free | Tier::Trial => (1, 1),
        }
    }

    /// The fewest nodes of the main pool, which an additional pool may go below.
    pub fn floor(&self) -> i64 {
        self.implied_range().0
    }
}
