// The dialog in which a font is chosen.

/** Lets the user choose a font, and applies it. @returns {Promise<void>} */
export async function pickFont() {}
