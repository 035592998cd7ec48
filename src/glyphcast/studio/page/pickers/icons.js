// The dialog in which an icon is chosen.

/** Returns the emoji or the file's name that the user chooses. @returns {Promise<string | undefined>} */
export async function pickIcon() {
  return undefined;
}
