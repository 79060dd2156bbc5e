import type { VNode } from "preact";
import { FieldError } from "../problems.ts";
import { type Entries, Field } from "./forms.tsx";

const NAME = "otherSettings";

/** The fields of a config entry that have no control of their own, so that none is out of reach. */
export function OtherSettings({ settings, example }: { settings: object; example: object }): VNode {
  const text = JSON.stringify(settings, null, 2);
  return (
    <details open={text !== "{}"}>
      <summary>More settings</summary>
      <Field label="Other fields, as JSON" hint="Any that the config file takes for this entry.">
        <textarea
          name={NAME}
          class="id"
          rows={5}
          spellcheck={false}
          placeholder={JSON.stringify(example)}
          defaultValue={text === "{}" ? "" : text}
        />
      </Field>
    </details>
  );
}

export function readOtherSettings(entries: Entries): object {
  try {
    const settings: unknown = JSON.parse(entries.text(NAME) ?? "{}");
    if (typeof settings === "object" && settings && !Array.isArray(settings)) return settings;
  } catch {
    // The same advice serves.
  }
  throw new FieldError(NAME, 'Write one JSON object, such as {"name": "value"}.');
}
