// What this browser remembers. Every key is listed on the privacy page.
// Where storage is forbidden or full, a value lasts as long as the page.

const unsaved = new Map();

export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
