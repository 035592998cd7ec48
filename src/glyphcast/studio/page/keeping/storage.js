// JSON in the browser's storage, which may be off or full. The server has the lasting copy.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** Returns the value, or null if there is none. @param {Area} area @param {string} key */
export function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores a value, or with null removes it. Returns whether that worked.
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function write(area, key, value) {
  try {
    window[area].removeItem(key); // If there is no room, an older value must not stand for this.
    if (value !== null) window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Returns the values whose keys begin so. @param {Area} area @param {string} prefix */
export function readAll(area, prefix) {
  try {
    const keys = Object.keys(window[area]).filter((key) => key.startsWith(prefix));
    return keys.map((key) => read(area, key));
  } catch {
    return [];
  }
}
