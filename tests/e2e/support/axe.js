import axe from 'axe-core';

/** The rules that the page breaks, each with the first element that breaks it. */
export async function violations(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const result = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return result.violations.map(({ id, nodes: [first] }) => `${id}: ${first.html} ${first.failureSummary}`);
}
