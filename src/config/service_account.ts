import { createPrivateKey } from "node:crypto";
import { z } from "zod";
import { readTextFile } from "../core/mod.ts";
import type { ServiceAccount } from "../providers/mod.ts";
import type { Source } from "./address.ts";
import { fault } from "./fault.ts";
import { checkCredentialUrl, parseHttpUrl } from "./urls.ts";

const FILE_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";

export interface GoogleKey {
  account: ServiceAccount;
  project: string | undefined;
}

/** The key in `serviceAccount` or, for Vertex with no other credential, in Google's usual file. */
export function readServiceAccount({ path, entry, preset, env }: Source): GoogleKey | undefined {
  if (entry.serviceAccount) return parseKey(entry.serviceAccount, `${path}.serviceAccount`);
  if (preset?.id !== "google-vertex" || entry.apiKeys || entry.oauth || entry.noAuth) return;
  const file = env[FILE_VARIABLE];
  if (!file) {
    if (entry.baseUrl) return undefined;
    throw fault(path, `has no service account. Set ${FILE_VARIABLE}, or give serviceAccount.`);
  }
  // The value is not quoted, since people put the key itself there.
  const text = file.trimStart().startsWith("{") ? undefined : readTextFile(file);
  if (text === undefined) throw fault(FILE_VARIABLE, "must be the path of a file that exists.");
  return parseKey(text, FILE_VARIABLE);
}

function parseKey(text: string, field: string): GoogleKey {
  const KeyFile = z.object({
    client_email: z.string().min(1),
    private_key: z.string().refine((pem) => createPrivateKey(pem).asymmetricKeyType === "rsa"),
    private_key_id: z.string().optional(),
    project_id: z.string().optional(),
    token_uri: z.string().default("https://oauth2.googleapis.com/token"),
  });
  let key: z.output<typeof KeyFile>;
  try {
    key = KeyFile.parse(JSON.parse(text));
  } catch {
    // The parsers' own messages could quote the key.
    throw fault(
      field,
      "must hold a service account's JSON key, with its client_email and private_key. A " +
        "login made by gcloud is not one. For a key in a file, write ${file:/path/key.json}.",
    );
  }
  const tokenField = `${field} (token_uri)`;
  checkCredentialUrl(parseHttpUrl(key.token_uri, tokenField), tokenField);
  return {
    account: {
      tokenUrl: key.token_uri,
      email: key.client_email,
      privateKey: key.private_key,
      privateKeyId: key.private_key_id,
    },
    project: key.project_id,
  };
}
