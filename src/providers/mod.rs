//! The registry: a platform is one folder and one line here.

mod kubernetes;
pub(crate) mod kyma;
mod ovh;
mod rancher;

use serde_json::Value;

use crate::provider::Provider;
use crate::resource::Resource;
use crate::words;

pub const ALL: &[&dyn Provider] = &[&kyma::Kyma, &rancher::Cluster, &rancher::Settings, &ovh::NodePool];

pub fn find(name: &str) -> Result<&'static dyn Provider, String> {
    ALL.iter().copied().find(|provider| provider.name() == name).ok_or_else(|| {
        let names: Vec<_> = ALL.iter().map(|provider| provider.name()).collect();
        format!("unknown form {}; use {}", words::quoted(name), words::list(&names, "or"))
    })
}

/// The resources of every provider in the document at `path`.
pub fn recognise(path: &str, document: &Value) -> Vec<(&'static dyn Provider, Resource)> {
    let mut found = Vec::new();
    for provider in ALL {
        found.extend(provider.recognise(document).into_iter().map(|resource| (*provider, resource.within(path))));
    }
    found
}
