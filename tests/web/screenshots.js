// Pictures of every page, at both sizes and in both themes: node screenshots.js FOLDER [SCENE...]

import { join } from "node:path";

import { DESKTOP, PHONE, launch, newVisitor, open } from "./support/browser.js";
import { startService } from "./support/service.js";
import { enter, furnish, scenes } from "./support/tour.js";

const [folder, ...only] = process.argv.slice(2);
if (!folder) throw new Error("usage: node screenshots.js FOLDER [SCENE...]");

const service = await startService();
const browser = await launch();
try {
  const tour = scenes(await furnish(service, "Round the pillar"));
  for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    const page = await newVisitor(browser, service, device);
    await open(page, "/login");
    for (const scene of tour.filter(({ name }) => only.length === 0 || only.includes(name))) {
      await enter(page, scene);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const path = join(folder, `${scene.name}-${size}-${colorScheme}.png`);
        await page.screenshot({ path, fullPage: !(await page.getByRole("dialog").count()) });
      }
    }
    for (const problem of page.problems) console.error(problem);
  }
} finally {
  await Promise.all([browser.close(), service.stop()]);
}
