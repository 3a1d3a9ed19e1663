/** Kyma's plans, for the pages that let the user pick one. */
export const PLANS = [
  'aws',
  'azure',
  'gcp',
  'azure_lite',
  'sap-converged-cloud',
  'preview',
  'trial',
  'free',
  'alicloud',
  'gdch',
  'build-runtime-aws',
  'build-runtime-azure',
  'build-runtime-gcp',
  'build-runtime-alicloud',
];
