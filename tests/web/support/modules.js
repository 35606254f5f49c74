// Loads the site's modules in Node, which no package.json beside them tells that they are modules.

import { register } from "node:module";

const SITE = new URL("../../../static/js/", import.meta.url).href;

register(
  `data:text/javascript,${encodeURIComponent(`
    export const load = (url, context, next) =>
      next(url, url.startsWith(${JSON.stringify(SITE)}) ? { ...context, format: "module" } : context);
  `)}`,
);

export const siteModule = (path) => import(SITE + path);
