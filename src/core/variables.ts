const VARIABLE = /\$(\$?)\{\s*(\w+)\s*(?::-([^}]*))?\}/g;

/** Fills in `${NAME}` and `${NAME:-default}`. `$${NAME}` stays as `${NAME}`. */
export function fillVariables(
  text: string,
  valueOf: (name: string) => string | undefined,
  unset: (name: string) => Error,
): string {
  return text.replace(VARIABLE, (whole, escaped: string, name: string, fallback?: string) => {
    if (escaped) return whole.slice(1);
    const given = valueOf(name);
    const value = given || (fallback ?? given);
    if (value === undefined) throw unset(name);
    return value;
  });
}
