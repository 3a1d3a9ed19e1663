#!/bin/sh
# Builds the command in pre-commit's clone, and runs it. pre-commit's own Rust support cannot turn on a feature.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
(cd "$project" && cargo build --quiet --locked --release --features cli --target-dir target)
exec "$project/target/release/cluster-forms" "$@"
