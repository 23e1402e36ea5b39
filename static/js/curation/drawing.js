// Follows a set that is being drawn, and reloads the page when the drawing ends.

const EVERY_MS = 1500;
const panel = document.querySelector("#drawing");

async function look() {
  try {
    const response = await fetch(panel.dataset.address);
    if (response.redirected || response.status === 404) return location.reload();
    const { drawn, drawing } = await response.json();
    if (!drawing) return location.reload();
    panel.querySelector("progress").value = drawn;
    panel.querySelector("output").value = drawn;
  } catch {
    // The server may be restarting.
  }
  setTimeout(look, EVERY_MS);
}

setTimeout(look, EVERY_MS);
