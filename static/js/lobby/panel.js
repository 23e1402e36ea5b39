// Keeps #panel true: fetches it again when the party changes, but not often, and not unseen.

import { get } from "../live/http.js";
import { keepingFocus } from "./focus.js";
import { patchChildren } from "./patch.js";

const RETRY_MS = 3000;

const panel = document.getElementById("panel");
let stale = false;
let busy = false;
let hurried = false;
let restTimer = 0;
let dueTimer = 0;

const hints = () => panel.firstElementChild.dataset;

/** Asks for a fresh panel. `atOnce` skips the rest between fetches. */
export function refresh(atOnce = false) {
  stale = true;
  hurried ||= atOnce;
  fetchIfDue();
}

export async function fetchIfDue() {
  const unseen = document.hidden || !panel.getClientRects().length;
  if (!stale || busy || unseen || (restTimer && !hurried)) return;
  clearTimeout(restTimer);
  stale = hurried = false;
  busy = true;
  const loaded = await load().catch(() => false);
  busy = false;
  stale ||= !loaded;
  restTimer = setTimeout(
    () => {
      restTimer = 0;
      fetchIfDue();
    },
    loaded ? Number(hints().restMs) : RETRY_MS,
  );
  fetchIfDue();
}

async function load() {
  const response = await get(panel.dataset.source);
  if (!response.ok) return false;
  const fresh = document.createElement("template");
  fresh.innerHTML = response.text;
  keepingFocus(panel, () => patchChildren(panel, fresh.content));
  window.htmx?.process(panel);
  showPanel();
  return true;
}

function showPanel() {
  // The table took the focus with it when it went.
  if (panel.matches(".outdated") && document.activeElement === document.body) {
    document.getElementById("results-title")?.focus({ preventScroll: true });
  }
  panel.classList.remove("outdated");
  // The server says when the panel will change by itself, as when the host's role falls free.
  clearTimeout(dueTimer);
  if (hints().dueMs) dueTimer = setTimeout(refresh, Number(hints().dueMs));
}

let view = document.body.dataset.view;
let isHost;
document.body.addEventListener("kaioi:party", ({ detail: { host } }) => {
  // A new host gets the tools without a rest.
  refresh(host !== isHost);
  isHost = host;
});
document.body.addEventListener("kaioi:view", () => {
  const changed = view !== document.body.dataset.view;
  view = document.body.dataset.view;
  if (changed) {
    // Or the lobby from before the game would flash up ahead of the results.
    panel.classList.add("outdated");
    window.scrollTo(0, 0);
  }
  refresh(changed);
});
document.addEventListener("visibilitychange", fetchIfDue);
showPanel();
