import { isObject } from "./is_object.ts";

/** In characters. Pieces this short die young, and so cost the collector next to nothing. */
const PIECE_LENGTH = 32 * 1024;

/**
 * The JSON of plain data, a short piece at a time. Written at once, a 20 MB image holds up every
 * other request, and takes its own size in memory twice more.
 */
export function* splitJson(value: unknown): Generator<string, undefined> {
  let piece = "";
  const take = (): string => {
    const taken = piece;
    piece = "";
    return taken;
  };

  function* write(item: unknown): Generator<string> {
    if (typeof item === "string" && item.length > PIECE_LENGTH) {
      piece += '"';
      for (let at = 0; at < item.length; at += PIECE_LENGTH) {
        // A surrogate pair that is split comes out as two escapes, which read back as one character.
        yield take() + JSON.stringify(item.slice(at, at + PIECE_LENGTH)).slice(1, -1);
      }
      piece += '"';
    } else if (Array.isArray(item)) {
      piece += "[";
      for (let at = 0; at < item.length; at++) {
        if (at > 0) piece += ",";
        yield* write(item[at]);
      }
      piece += "]";
    } else if (isObject(item) && typeof item.toJSON !== "function") {
      let comma = "";
      piece += "{";
      for (const name in item) {
        if (item[name] === undefined) continue;
        piece += `${comma}${JSON.stringify(name)}:`;
        comma = ",";
        yield* write(item[name]);
      }
      piece += "}";
    } else piece += JSON.stringify(item ?? null);
    if (piece.length >= PIECE_LENGTH) yield take();
  }

  yield* write(value);
  if (piece !== "") yield piece;
}
