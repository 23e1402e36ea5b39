// Corrects a pair in place, so that the page keeps its position.

let isBusy = false;

async function correct(card, button) {
  const response = await fetch(card.action, { method: "POST", body: new FormData(card, button) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const content = page.querySelector("#curation");
  if (!content) throw new Error(`No review page came back (${response.status}).`);
  document.querySelector("#curation").replaceWith(content);
  document.querySelector(".messagelist")?.remove();
  const messages = page.querySelector(".messagelist");
  if (messages) document.querySelector("#content").before(messages);
  if (messages?.querySelector(".error")) messages.scrollIntoView();
  else content.querySelector(`#${card.id} [value="${button.value}"]`)?.focus();
}

document.addEventListener("submit", async (event) => {
  const card = event.target.closest(".pair-card");
  if (!card) return;
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  card.ariaBusy = "true";
  try {
    await correct(card, event.submitter);
  } catch {
    location.reload(); // Shows what is true now, or the sign-in page.
  }
  isBusy = false;
});
