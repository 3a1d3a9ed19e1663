//! The native tests, in one binary so that they link once.

#![cfg(not(target_arch = "wasm32"))]

mod architecture;
#[cfg(feature = "cli")]
mod command;
mod conformance;
mod editor;
mod effects;
mod examples;
#[cfg(feature = "cli")]
mod expressions;
mod kyma_outputs;
mod node_pools;
mod patch;
mod rules;
mod support;
mod text;
