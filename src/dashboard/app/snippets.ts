export const A2A_CLIENTS = [["curl", "curl"], ["python", "Python"], [
  "sdk",
  "TypeScript SDK",
]] as const;
export const MODEL_CLIENTS = [["openai", "OpenAI SDK"], ["anthropic", "Anthropic SDK"]] as const;

export type Language = (typeof A2A_CLIENTS | typeof MODEL_CLIENTS)[number][0];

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
    ...keyed ? ['-H "Authorization: Bearer $OMNIROUTE_CLIENT_KEY"'] : [],
    "-H 'Content-Type: application/json'",
    `-d '${REQUEST.replaceAll("\n", "\n  ")}'`,
  ].join(" \\\n  ");
}

function python(baseUrl: string, keyed: boolean): string {
  const authorization = `, "Authorization": "Bearer " + os.environ["OMNIROUTE_CLIENT_KEY"]`;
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
  const apiKey = keyed ? ", apiKey: process.env.OMNIROUTE_CLIENT_KEY" : "";
  return `import { createClient } from "@omniroute-a2a/sdk";

const client = createClient({ baseUrl: ${JSON.stringify(baseUrl)}${apiKey} });
const { text, metadata } = await client.send("${PROMPT}");
console.log(text);
console.log(metadata.routing_explanation);`;
}

function openai(baseUrl: string, keyed: boolean): string {
  return `import OpenAI from "openai";

const client = new OpenAI({ baseURL: ${JSON.stringify(`${baseUrl}/v1`)}, ${clientKey(keyed)} });
const reply = await client.chat.completions.create({
  model: "auto",
  messages: [{ role: "user", content: "${PROMPT}" }],
});
console.log(reply.choices[0].message.content);`;
}

function anthropic(baseUrl: string, keyed: boolean): string {
  return `import Anthropic from "@anthropic-ai/sdk";

const client = new Anthropic({ baseURL: ${JSON.stringify(baseUrl)}, ${clientKey(keyed)} });
const reply = await client.messages.create({
  model: "auto",
  max_tokens: 1024,
  messages: [{ role: "user", content: "${PROMPT}" }],
});
console.log(reply.content.find(({ type }) => type === "text").text);`;
}

/** Given none, these clients would send the vendor's own key from the environment. */
function clientKey(keyed: boolean): string {
  return `apiKey: ${keyed ? "process.env.OMNIROUTE_CLIENT_KEY" : '"none"'}`;
}

/** A whole program that sends one prompt. It reads its key from the environment, if it needs one. */
export function snippet(language: Language, baseUrl: string, keyed: boolean): string {
  return { curl, python, sdk, openai, anthropic }[language](baseUrl, keyed);
}
