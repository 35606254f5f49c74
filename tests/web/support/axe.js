// What axe-core finds wrong with a page.

import axe from "axe-core";

export async function violations(page) {
  await page.evaluate(axe.source);
  // Its preloading of style sheets is a request that the page would not make.
  const found = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
}
