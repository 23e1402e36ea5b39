// Enter that confirms an IME conversion must not send the form. Safari ends the composition
// before that keydown, so there only keyCode 229 gives it away.

let converting = false;

document.addEventListener(
  "keydown",
  (event) => {
    converting = event.isComposing || event.keyCode === 229;
  },
  true,
);

for (const type of ["keyup", "pointerdown", "focusout"]) {
  document.addEventListener(
    type,
    () => {
      converting = false;
    },
    true,
  );
}

document.addEventListener(
  "submit",
  (event) => {
    if (converting) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
