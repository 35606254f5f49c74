// Shows the page that the address names. A page's code is fetched when it is first visited.

import { ApiError } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { keepInHistory, navigate } from "./navigation.js";
import { failedPage, loading, missingPage, settled } from "./parts/states.js";
import { login, loginPage } from "./session.js";
import { submitUnsent } from "./wins.js";

/** @import { View, Visit } from "./types.js" */

/** @type {[RegExp, () => Promise<{default: (visit: Visit) => View | Promise<View>}>][]} */
const ROUTES = [
  [/^$/, () => import("./pages/home.js")],
  [/^\/browse$/, () => import("./pages/browse.js")],
  [/^\/maps\/(\d{1,18})$/, () => import("./pages/map.js")],
  [/^\/upload$/, () => import("./pages/upload.js")],
  [/^\/collections$/, () => import("./pages/collections.js")],
  [/^\/collections\/(\d{1,18})$/, () => import("./pages/collection.js")],
  [/^\/authors$/, () => import("./pages/authors.js")],
  [/^\/authors\/([^/]+)$/, () => import("./pages/author.js")],
  [/^\/leaderboard$/, () => import("./pages/leaderboard.js")],
  [/^\/(login|register)$/, () => import("./pages/login.js")],
  [/^\/account$/, () => import("./pages/account.js")],
];

const main = byId("page");
let visit = new AbortController();

/** @param {string} pathname */
function route(pathname) {
  for (const [pattern, load] of ROUTES) {
    const match = pattern.exec(pathname.replace(/\/$/, ""));
    if (match) return { load, key: match[1] ?? "" };
  }
  return null;
}

/** @param {AbortSignal} signal */
async function view(signal) {
  const found = route(location.pathname);
  if (!found) return missingPage("there is no page at this address");
  try {
    const page = await found.load();
    const query = new URLSearchParams(location.search);
    return await page.default({ key: found.key, query, signal });
  } catch (error) {
    const isMissing = error instanceof ApiError && error.status === 404;
    return isMissing ? missingPage(error.message) : failedPage(error);
  }
}

function showMasthead() {
  const user = login();
  const account = byId("account");
  const isLoginPage = /^\/(login|register)/.test(location.pathname);
  account.textContent = user?.name ?? "Log in";
  const loginAddress = isLoginPage ? `/login${location.search}` : loginPage();
  account.setAttribute("href", user ? "/account" : loginAddress);
  for (const link of byId("sections").querySelectorAll("a")) {
    link.ariaCurrent = location.pathname.startsWith(link.pathname) ? "page" : null;
  }
}

/** @param {{notice?: string, takesFocus?: boolean}} options */
async function show({ notice = "", takesFocus = true }) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const scrolled = history.state?.scrolled;
  showMasthead();
  fill(main, loading());
  const { title, content } = await view(signal);
  if (signal.aborted) return;
  document.title = `${title} · my_sokoban`;
  fill(main, notice && h("p", { class: "note good", role: "status" }, notice), ...content);
  scrollTo(0, 0);
  if (takesFocus) main.focus({ preventScroll: true });
  if (scrolled) {
    await settled();
    if (!signal.aborted) scrollTo(0, scrolled);
  }
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || link.origin !== location.origin) return;
  if (link.hash === "#page") {
    event.preventDefault();
    main.focus();
  } else if (route(link.pathname)) {
    event.preventDefault();
    keepInHistory({ scrolled: scrollY });
    navigate(link.href, { replace: link.href === location.href });
  }
});

history.scrollRestoration = "manual";
addEventListener("navigated", (event) =>
  show({ notice: /** @type {CustomEvent} */ (event).detail }),
);
addEventListener("popstate", () => show({}));
addEventListener("storage", showMasthead);
addEventListener("login", () => {
  showMasthead();
  submitUnsent();
});
show({ takesFocus: false });
submitUnsent();
