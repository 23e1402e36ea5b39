// A control can go as a result of being used: Lock gives way to Unlock, and a removed member's row
// goes. The focus then moves to whatever stands in its place, and not back to the top of the page.

const controlsIn = (element) =>
  [...element.querySelectorAll("a[href], button:enabled, summary")].filter(
    (control) => control.getClientRects().length,
  );

export function keepingFocus(root, change) {
  const focused = document.activeElement;
  const places = [];
  for (let box = focused?.parentElement; root.contains(box); box = box.parentElement) {
    places.push([box, Math.max(0, controlsIn(box).indexOf(focused))]);
  }
  const preventScroll = !focused?.matches(":focus-visible");
  change();
  if (focused?.isConnected) return;
  for (const [box, index] of places) {
    const controls = controlsIn(box);
    if (controls.length) return (controls[index] ?? controls.at(-1)).focus({ preventScroll });
  }
}
