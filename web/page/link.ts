// The link that restores a puzzle: `index.html#puzzle=…`.

const PREFIX = "#puzzle=";

export function linkTo(text: string): string {
  return PREFIX + encodeURIComponent(text.toWellFormed());
}

/** The text in such a link. One that was typed by hand may have a stray `%`. */
export function puzzleIn(hash: string): string | undefined {
  if (!hash.startsWith(PREFIX)) {
    return undefined;
  }
  const encoded = hash.slice(PREFIX.length);
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}
