// The invite's copy and share buttons.

const SAID_MS = 2000;

document.documentElement.classList.toggle("can-share", "share" in navigator);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const link = document.getElementById("invite-link");
  if ("share" in button.dataset) {
    // Dismissing the share sheet rejects.
    navigator.share({ text: button.dataset.share, url: link.value }).catch(() => {});
    return;
  }
  const { label, copied, selected } = button.dataset;
  button.textContent = (await copy(link)) ? copied : selected;
  setTimeout(() => {
    button.textContent = label;
  }, SAID_MS);
});

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // There is no clipboard API over plain HTTP, as on a home or school network.
    field.select();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}
