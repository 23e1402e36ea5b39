// Marks each form with this page's random key, by which the server knows a first form that is sent
// twice for one guest's: games/identity.py.

const bytes = crypto.getRandomValues(new Uint8Array(16));
const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

document.addEventListener(
  "formdata",
  (event) => {
    if (event.formData.has("csrfmiddlewaretoken")) event.formData.set("form_key", key);
  },
  true,
);
