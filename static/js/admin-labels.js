// Names for the admin's controls that Django leaves without one for a screen reader.

const search = document.getElementById("searchbar");
search?.setAttribute("aria-label", search.form.querySelector("[type=submit]").value);

const pickers = document.querySelectorAll("select.admin-autocomplete");
for (const select of pickers) {
  // Select2 would put its "clear all" mark inside the list. Each choice has a mark of its own.
  if (select.multiple) select.dataset.allowClear = "false";
}

function label(select) {
  const name = select.labels[0].textContent;
  const parts = "[role=combobox], [role=textbox], [role=searchbox]";
  for (const part of select.parentElement.querySelectorAll(parts)) {
    part.setAttribute("aria-label", name);
  }
}

// Select2 draws its controls a moment after the page is ready.
for (const select of pickers) {
  label(select);
  new MutationObserver(() => label(select)).observe(select.parentElement, { childList: true });
}
