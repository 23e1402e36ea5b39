// The wait for an online game. Each poll keeps this person's ticket fresh, and brings the news.

import { post } from "../live/http.js";

const POLL_MS = 1000;
const TICK_MS = 250;
const FAILURES_BEFORE_SAYING = 2;

const root = document.getElementById("match");
const part = (id) => document.getElementById(id);

let wait = null;
let heardAt = 0;
let failures = 0;
let pollTimer = 0;
let leaving = false;

async function poll() {
  const report = await ask().catch(() => null);
  // A button has taken the ticket away, and reloading now would cancel where it leads.
  if (leaving) return;
  failures = report ? 0 : failures + 1;
  part("trouble").hidden = failures < FAILURES_BEFORE_SAYING;
  if (report?.status === "seated") return location.replace(report.url);
  // Cancelled, lapsed, or changed in another tab: the server draws what holds now.
  if (report && report.pairs !== Number(root.dataset.pairs)) return location.reload();
  if (report) [wait, heardAt] = [report, performance.now()];
  draw();
  pollAfter(Math.min(POLL_MS, report?.starts_in_ms || POLL_MS));
}

async function ask() {
  const answer = await post(root.dataset.poll, { "HX-Request": "true" });
  return answer.ok ? JSON.parse(answer.text) : null;
}

function pollAfter(ms) {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, ms);
}

function draw() {
  if (!wait) return;
  const sinceMs = performance.now() - heardAt;
  const found = wait.starts_in_ms !== null;
  part("looking").hidden = part("waited").hidden = found;
  part("found").hidden = part("countdown").hidden = !found;
  part("offer").hidden = !wait.offers_computer;
  part("other-size").hidden = found || !wait.someone_wants_other_size;
  root.querySelectorAll(".places span").forEach((place, index) => {
    place.classList.toggle("taken", index < wait.players);
  });
  const seconds = Math.floor((wait.waited_ms + sinceMs) / 1000);
  write("#waited b", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  write("#countdown span", wait.players);
  write("#countdown b", Math.max(1, Math.ceil((wait.starts_in_ms - sinceMs) / 1000)));
}

function write(selector, text) {
  root.querySelector(selector).textContent = text;
}

addEventListener("pagehide", () => {
  clearTimeout(pollTimer);
  navigator.sendBeacon(
    root.dataset.away,
    new URLSearchParams({ csrfmiddlewaretoken: root.dataset.csrf }),
  );
});
addEventListener("submit", () => {
  leaving = true;
});
addEventListener("pageshow", ({ persisted }) => {
  leaving = false;
  if (persisted) pollAfter(0);
});
setInterval(draw, TICK_MS);
poll();
