// Takes the manual's picture of the site: the front page, well into a map, with a hint on show.

import { join } from "node:path";

import { launch, newVisitor, open, play, press, sees } from "./support/browser.js";
import { ROOT, startService } from "./support/service.js";

const PLACE = 16;

const service = await startService();
const browser = await launch();
try {
  const { starter_collection_id } = await service.api("GET", "/service");
  const { items } = await service.api("GET", `/collections/${starter_collection_id}/maps`);
  await service.verdict(items[PLACE].id);
  const { solution } = await service.api("GET", `/maps/${items[PLACE].id}/solution`);
  const screen = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 };
  const page = await newVisitor(browser, service, screen);
  await open(page, "/login");
  const marks = items.slice(0, PLACE).map((map) => `sokoban.v1.solved.${map.id}.${map.created_at}`);
  await page.evaluate((keys) => keys.forEach((key) => (localStorage[key] = "true")), marks);
  await open(page, "/");
  await play(page, solution.slice(0, 0.7 * solution.length));
  await press(page, "Hint");
  await sees(page, "Push the marked box");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/images/web-site.png") });
} finally {
  await Promise.all([browser.close(), service.stop()]);
}
