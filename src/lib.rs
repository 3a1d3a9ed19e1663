//! Forms for Kyma, Rancher and OVHcloud clusters that give the backend's verdict while the user types.
//!
//! ```
//! let request = serde_json::json!({
//!     "form": "kyma",
//!     "context": { "plan": "aws" },
//!     "value": { "name": "shop", "region": "eu-central-1", "autoScalerMin": 21 },
//! });
//! let report = cluster_forms::check(&request)?;
//! assert_eq!(report.findings[0].rule, "kyma/autoscaler-min-max");
//! # Ok::<(), cluster_forms::RequestError>(())
//! ```

#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)]
// Each wasm module uses only a part of the crate. The native build finds what nothing uses.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

mod check;
#[cfg(feature = "engine")]
mod checker;
mod diagnostic;
#[doc(hidden)]
pub mod document;
#[cfg(feature = "core")]
#[doc(hidden)]
pub mod editor;
#[doc(hidden)]
pub mod engine;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod files;
mod form;
#[doc(hidden)]
pub mod judge;
#[doc(hidden)]
pub mod node_pools;
mod provider;
mod providers;
mod request;
mod resource;
mod rule;
mod schema;
#[doc(hidden)]
pub mod view;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod web;
mod words;

pub use check::Report;
#[cfg(feature = "engine")]
pub use checker::{Checker, check};
pub use diagnostic::{Effect, Finding, Fix, Severity};
pub use document::Edit;
pub use engine::Position;
pub use request::RequestError;
pub use rule::RuleDoc;

/// Every rule, for the reference and for `explain`.
#[cfg(not(target_arch = "wasm32"))]
pub fn rules() -> impl Iterator<Item = &'static RuleDoc> {
    providers::ALL.iter().flat_map(|provider| provider.rules()).chain(check::ids::DOCS)
}
