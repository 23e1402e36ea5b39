const TIMEOUT_MS = 8000;

/** Gives up on a request that hangs, body included. Resolves to `{ok, text}`. */
async function request(address, options) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, { ...options, cache: "no-store", signal: abort.signal });
    return { ok: response.ok, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

export function get(address) {
  return request(address, {});
}

export function post(address, headers, body) {
  // The cookie is newer than the page if the person has signed in from another tab.
  const token =
    document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ??
    document.querySelector("[data-csrf]").dataset.csrf;
  return request(address, { method: "POST", headers: { ...headers, "X-CSRFToken": token }, body });
}

/** A wait that doubles with each failure, spread out so that a class does not return as one. */
export function backoffMs(failures, longestMs) {
  return Math.min(250 * 2 ** failures, longestMs) * (0.5 + Math.random() / 2);
}
