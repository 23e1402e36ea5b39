// Sends the chosen photos one at a time, then asks the site to pair them.

const TRIES = 3;
const BUSY_TRIES = 60;
const PAUSE_MS = 1500;
const PATIENCE_MS = 300_000;

const form = document.querySelector("#upload");
const words = form.dataset;
const bar = form.querySelector("progress");
const status = form.querySelector("[role=status]");
const receipts = form.querySelector(".receipts");
const again = form.querySelector("#upload-again");
const byName = new Intl.Collator(undefined, { numeric: true });

const queue = [];
const unsent = [];
let sent = 0;
let isSending = false;

const pathOf = (file) => file.webkitRelativePath || file.name;
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => values[key]);
const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

/** Resolves to the site's answer, or to null if there was none. */
function post(file) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set("name", pathOf(file));
  body.set("size", file.size);
  if (file.size <= Number(words.maxBytes)) body.set("photo", file, "photo");
  // Unlike fetch, this tells how much of a file has gone.
  const request = new XMLHttpRequest();
  request.open("POST", words.address);
  request.responseType = "json";
  request.timeout = PATIENCE_MS;
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    if (total) bar.value = sent + (0.7 * loaded) / total;
  });
  return new Promise((resolve) => {
    request.addEventListener("loadend", () => resolve(request.response));
    request.send(body);
  });
}

async function send(file) {
  let failures = 0;
  for (let tries = 0; tries < BUSY_TRIES; tries += 1) {
    const answer = await post(file);
    if (answer?.outcome && answer.outcome !== "busy") return answer;
    if (!answer?.outcome && ++failures === TRIES) break;
    await pause();
  }
  unsent.push(file);
  return { outcome: "unsent", message: words.unsent };
}

function note(file, { outcome, message }) {
  if (outcome === "ignored") return;
  const line = document.createElement("li");
  const name = document.createElement("strong");
  name.textContent = pathOf(file);
  line.dataset.outcome = outcome;
  line.append(name, " ", message);
  receipts.prepend(line);
  receipts.hidden = false;
}

async function add(files) {
  queue.push(...[...files].sort((a, b) => byName.compare(pathOf(a), pathOf(b))));
  if (isSending || !queue.length) return;
  isSending = true;
  bar.hidden = false;
  again.hidden = true;
  // A phone that goes to sleep stops sending.
  const awake = navigator.wakeLock?.request("screen").catch(() => null);
  for (sent = 0; queue.length; sent += 1) {
    const total = sent + queue.length;
    const file = queue.shift();
    bar.max = total;
    bar.value = sent;
    status.textContent = fill(words.sending, { number: sent + 1, total, name: pathOf(file) });
    note(file, await send(file));
  }
  bar.value = bar.max;
  isSending = false;
  awake?.then((lock) => lock?.release());
  // With a file missing, camera numbers could pair the wrong halves.
  if (unsent.length) {
    status.textContent = fill(words.stopped, { count: unsent.length });
    again.hidden = false;
  } else {
    status.textContent = words.pairing;
    form.submit();
  }
}

for (const input of form.querySelectorAll("input[type=file]")) {
  input.addEventListener("change", () => {
    add(input.files);
    input.value = "";
  });
}
again.querySelector("button").addEventListener("click", () => {
  for (const line of receipts.querySelectorAll("[data-outcome=unsent]")) line.remove();
  add(unsent.splice(0));
});
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  event.preventDefault();
  add(event.dataTransfer.files);
});
addEventListener("beforeunload", (event) => {
  if (isSending) event.preventDefault();
});
