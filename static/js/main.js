// Shows the page that the address names. A page's code is fetched when it is first visited.

import { ApiError } from "./api.js";
import { announce, onChange } from "./changes.js";
import { byId, fill, h } from "./dom.js";
import { keepInHistory, navigate } from "./navigation.js";
import { failedPage, loading, missingPage, settled } from "./parts/states.js";
import { adopt, blockedLogin, login, loginPage } from "./session.js";
import { adoptWins, loadSolved, submitUnsent } from "./wins.js";

/** @import { Child } from "./dom.js" */
/** @import { View, Visit } from "./types.js" */

/** @type {[RegExp, () => Promise<{default: (visit: Visit) => View | Promise<View>}>][]} */
const ROUTES = [
  [/^$/, () => import("./pages/home.js")],
  [/^\/browse$/, () => import("./pages/browse.js")],
  [/^\/maps\/(\d{1,18})$/, () => import("./pages/map.js")],
  [/^\/upload$/, () => import("./pages/upload.js")],
  [/^\/collections$/, () => import("./pages/collections.js")],
  [/^\/collections\/(\d{1,18})$/, () => import("./pages/collection.js")],
  [/^\/collections\/(\d{1,18})\/leaderboard$/, () => import("./pages/standings.js")],
  [/^\/users$/, () => import("./pages/users.js")],
  [/^\/authors$/, () => import("./pages/authors.js")],
  [/^\/authors\/([^/]+)$/, () => import("./pages/author.js")],
  [/^\/leaderboard$/, () => import("./pages/leaderboard.js")],
  [/^\/(login|register)$/, () => import("./pages/login.js")],
  [/^\/account$/, () => import("./pages/account.js")],
];

const main = byId("page");
const notices = h("div", { class: "notices" });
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
    const [page] = await Promise.all([found.load(), loadSolved()]);
    signal.throwIfAborted();
    const query = new URLSearchParams(location.search);
    return await page.default({ key: found.key, query, signal });
  } catch (error) {
    const isMissing = error instanceof ApiError && error.status === 404;
    return isMissing ? missingPage(error.message) : failedPage(error);
  }
}

function showMasthead() {
  const user = login() ?? blockedLogin();
  const account = byId("account");
  const isLoginPage = /^\/(login|register)/.test(location.pathname);
  account.textContent = user?.name ?? "Log in";
  const loginAddress = isLoginPage ? `/login${location.search}` : loginPage();
  account.setAttribute("href", user ? "/account" : loginAddress);
  for (const link of byId("sections").querySelectorAll("a")) {
    link.ariaCurrent = location.pathname.startsWith(link.pathname) ? "page" : null;
  }
}

/** @param {Child} notice */
const noticeLine = (notice) => notice && h("p", { class: "note good", role: "status" }, notice);

/** @param {{notice?: Child, takesFocus?: boolean, scrolled?: number}} options */
async function show({ notice = "", takesFocus = true, scrolled = history.state?.scrolled }) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  showMasthead();
  fill(notices, noticeLine(notice));
  if (blockedLogin()) {
    import("./account/blocked.js").then(({ explainBlock }) => explainBlock(notices, signal));
  }
  fill(main, loading());
  let isOutdated = false;
  onChange("records", signal, () => (isOutdated = true));
  const { title, content } = await view(signal);
  if (signal.aborted) return;
  // A page starts to listen only once it has its first replies, which may be older than a win.
  if (isOutdated) announce("records", { toOtherTabs: false });
  document.title = `${title} · my_sokoban`;
  fill(main, notices, ...content);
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

/** What a guest has won or begun becomes the user's. */
function adoptAndSubmit() {
  if (!login()) return;
  adopt("position.");
  adopt("helped.");
  adoptWins();
  submitUnsent();
}

/** @type {(type: string, listener: (notice: Child) => unknown) => void} */
const on = (type, listener) =>
  addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));

history.scrollRestoration = "manual";
on("navigated", (notice) => show({ notice }));
on("popstate", () => show({}));
on("address", showMasthead);
on("notice", (notice) => notices.append(noticeLine(notice) || ""));
on("online", submitUnsent);
on("login", (notice) => {
  adoptAndSubmit();
  show({ notice, scrolled: notice ? 0 : scrollY });
});
adoptAndSubmit();
show({ takesFocus: false });
