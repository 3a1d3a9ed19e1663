//! The two wasm modules: their exports, and all that touches the page.

#[cfg(feature = "engine")]
pub mod check_exports;
mod data;
#[cfg(feature = "engine")]
mod engine_exports;
#[cfg(feature = "core")]
pub mod exports;
#[cfg(feature = "core")]
pub mod form;
#[cfg(feature = "core")]
mod page;
#[cfg(feature = "core")]
mod patch;
#[cfg(feature = "core")]
mod remote;
mod wire;
