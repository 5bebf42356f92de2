// The link that restores a puzzle: `index.html#puzzle=…`, or `#note=…&puzzle=…`.

export interface Linked {
  text: string;
  /** What the text does not say for itself, such as that it may have more rules. */
  note: string;
}

export function linkTo(text: string, note = ""): string {
  const encoded = (part: string) => encodeURIComponent(part.toWellFormed());
  return `#${note && `note=${encoded(note)}&`}puzzle=${encoded(text)}`;
}

export function puzzleIn(hash: string): Linked | undefined {
  const [, note = "", text] = /^#(?:note=([^&]*)&)?puzzle=(.*)$/s.exec(hash) ?? [];
  return text === undefined ? undefined : { text: decoded(text), note: decoded(note) };
}

/** A link that was typed by hand may have a stray `%`. */
function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
