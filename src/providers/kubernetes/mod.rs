//! Kubernetes conventions that several platforms share.

pub mod names;
pub mod node;
