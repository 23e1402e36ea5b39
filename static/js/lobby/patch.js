// Brings live elements into line with fresh HTML without replacing them, so that focus, typed
// text, open menus and a tap under way all survive an update.

const kind = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;

export function patchChildren(parent, fresh) {
  const spare = [...parent.childNodes];
  const pairs = [...fresh.childNodes].map((wanted) => {
    const index = spare.findIndex((node) => kind(node) === kind(wanted));
    return [index < 0 ? wanted : spare.splice(index, 1)[0], wanted];
  });
  for (const node of spare) node.remove();

  // Moving an element takes its focus away, so the others are arranged around that one.
  let previous = null;
  for (const [node, wanted] of pairs) {
    const next = previous ? previous.nextSibling : parent.firstChild;
    if (node !== next && !node.contains(document.activeElement)) parent.insertBefore(node, next);
    if (node !== wanted) patch(node, wanted);
    previous = node;
  }
}

function patch(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  // What a script has put into such an element is not the server's to undo.
  if (node.hasAttribute("data-keep")) return;
  const rechosen = node.matches("select") && !node.isEqualNode(fresh) ? fresh.value : null;
  // A fold stays as its reader left it.
  if (node.matches("details")) fresh.open = node.open;
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, fresh);
  if (rechosen !== null) node.value = rechosen;
}
