#!/usr/bin/env node
// The `cluster-forms` command. It runs in a worker, since only a worker's stack can be made larger.
import { Worker } from 'node:worker_threads';

/** Evaluating Terraform recurses through as many references as its limits allow. */
const STACK_MB = 256;
const COULD_NOT_RUN = 2;

process.exitCode = COULD_NOT_RUN;
new Worker(new URL('./command-worker.js', import.meta.url), {
  argv: process.argv.slice(2),
  resourceLimits: { stackSizeMb: STACK_MB },
  // The worker writes to the descriptors itself. Piping its streams would make them non-blocking.
  stdout: true,
  stderr: true,
})
  .on('message', (status) => (process.exitCode = status))
  .on('error', (error) => console.error(`error: the command stopped: ${error.message}`));
