export const LANGUAGES = [["curl", "curl"], ["python", "Python"], [
  "sdk",
  "TypeScript SDK",
]] as const;

export type Language = (typeof LANGUAGES)[number][0];

const PROMPT = "Write a haiku about routers.";

const REQUEST = `{
  "jsonrpc": "2.0",
  "id": 1,
  "method": "message/send",
  "params": {"messages": [{"role": "user", "content": "${PROMPT}"}]}
}`;

function curl(baseUrl: string, keyed: boolean): string {
  return [
    `curl '${baseUrl.replaceAll("'", "%27")}/a2a'`,
    ...keyed ? ['-H "Authorization: Bearer $OMNIROUTE_API_KEY"'] : [],
    "-H 'Content-Type: application/json'",
    `-d '${REQUEST.replaceAll("\n", "\n  ")}'`,
  ].join(" \\\n  ");
}

function python(baseUrl: string, keyed: boolean): string {
  const authorization = `, "Authorization": "Bearer " + os.environ["OMNIROUTE_API_KEY"]`;
  return `import json, ${keyed ? "os, " : ""}urllib.request

body = ${REQUEST}
headers = {"Content-Type": "application/json"${keyed ? authorization : ""}}
url = ${JSON.stringify(`${baseUrl}/a2a`)}
reply = urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers))
result = json.load(reply)["result"]
print(result["artifacts"][0]["content"])
print(result["metadata"]["routing_explanation"])`;
}

function sdk(baseUrl: string, keyed: boolean): string {
  const apiKey = keyed ? ", apiKey: process.env.OMNIROUTE_API_KEY" : "";
  return `import { createClient } from "@omniroute-a2a/sdk";

const client = createClient({ baseUrl: ${JSON.stringify(baseUrl)}${apiKey} });
const { text, metadata } = await client.send("${PROMPT}");
console.log(text);
console.log(metadata.routing_explanation);`;
}

/** A whole program that sends one prompt. It reads its key from the environment, if it needs one. */
export function snippet(language: Language, baseUrl: string, keyed: boolean): string {
  return { curl, python, sdk }[language](baseUrl, keyed);
}
