// A call as a whole program, in each language.
import { EVENT_STREAM } from "../published.ts";
import { type Call, collectValues, formatTarget, JSON_TYPE } from "./calls.ts";

/** Stands for the server's address, which depends on how a reader reaches it. */
export const BASE_URL = "http://base-url.invalid";

const KEY_VARIABLE = "OMNIROUTE_CLIENT_KEY";
const LINE_WIDTH = 62;

interface Syntax {
  indent: string;
  key(name: string): string;
  scalar(value: unknown): string;
}

const JSON_SYNTAX: Syntax = { indent: "  ", key: JSON.stringify, scalar: JSON.stringify };

const PYTHON_WORDS = new Map<unknown, string>([[true, "True"], [false, "False"], [null, "None"]]);
const PYTHON: Syntax = {
  ...JSON_SYNTAX,
  indent: "    ",
  scalar: (value) => PYTHON_WORDS.get(value) ?? JSON.stringify(value),
};

const TYPESCRIPT: Syntax = {
  ...JSON_SYNTAX,
  key: (name) => /^[a-z_]\w*$/i.test(name) ? name : JSON.stringify(name),
};

/** `value` as a literal, with whatever is short kept on one line. */
export function formatValue(value: unknown, syntax = JSON_SYNTAX, margin = ""): string {
  if (typeof value !== "object" || value === null) return syntax.scalar(value);
  const inner = margin + syntax.indent;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const items = Object.entries(value).map(([name, item]) =>
    (open === "{" ? `${syntax.key(name)}: ` : "") + formatValue(item, syntax, inner)
  );
  const line = `${open}${items.join(", ")}${close}`;
  if (!line.includes("\n") && inner.length + line.length < LINE_WIDTH) return line;
  return `${open}\n${items.map((item) => inner + item).join(",\n")}\n${margin}${close}`;
}

/** `GET /api/auth/status` is public, but reports on the key that it is sent. */
function takesKey({ operation }: Call): boolean {
  return operation["x-access"] !== "public" || operation.operationId === "getAuthStatus";
}

function writeCurl(call: Call): string {
  const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  const isImplied = call.verb === (call.body === undefined ? "GET" : "POST");
  const flags = `${call.streams ? "-N " : ""}${isImplied ? "" : `-X ${call.verb} `}`;
  const headers = {
    ...collectValues(call, "header"),
    ...(call.body !== undefined && { "Content-Type": JSON_TYPE }),
  };
  return [
    `curl ${flags}${quote(BASE_URL + formatTarget(call))}`,
    ...takesKey(call) ? [`-H "Authorization: Bearer $${KEY_VARIABLE}"`] : [],
    ...Object.entries(headers).map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    ...call.body === undefined ? [] : [`-d ${quote(formatValue(call.body, JSON_SYNTAX, "  "))}`],
  ].join(" \\\n  ");
}

function writePython(call: Call): string {
  const headers = [
    ...takesKey(call) ? ['"Authorization": f"Bearer {key}".strip()'] : [],
    ...Object.entries(collectValues(call, "header"))
      .map(([name, value]) => `"${name}": ${JSON.stringify(value)}`),
  ];
  const inputs = [
    JSON.stringify(BASE_URL + formatTarget(call)),
    headers.length > 0 && `headers={${headers.join(", ")}}`,
    call.body !== undefined && `json=${formatValue(call.body, PYTHON, PYTHON.indent)}`,
    call.streams && "stream=True",
  ].filter(Boolean);
  const show = call.streams
    ? 'for line in reply.iter_lines():\n    if line.startswith(b"data:"):\n' +
      "        print(line[5:].decode())"
    : `print(reply.status_code, reply.${call.reply?.type === JSON_TYPE ? "json()" : "text"})`;
  const opening = takesKey(call)
    ? `import os, requests\n\nkey = os.getenv("${KEY_VARIABLE}", "")\n`
    : "import requests\n\n";
  return `${opening}reply = requests.${call.verb.toLowerCase()}(\n` +
    `${inputs.map((input) => `    ${input},\n`).join("")})\n${show}`;
}

/** The SDK's function for `call`, and its arguments. */
function chooseSdkCall(call: Call): [name: string, ...inputs: unknown[]] {
  const { rpc, body, streams, operation } = call;
  if (rpc) {
    const params = Reflect.get(Object(body), "params");
    if (rpc.dialect === "omniroute" && rpc.method.startsWith("message/")) {
      return [streams ? "stream" : "send", params];
    }
    return [`${rpc.dialect}.${streams ? "stream" : "call"}`, rpc.method, params];
  }
  const parts = {
    path: collectValues(call, "path"),
    query: collectValues(call, "query"),
    headers: collectValues(call, "header"),
  };
  const request = {
    ...Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0)),
    ...(body !== undefined && { body }),
  };
  // `client.api` reads a route that can stream as a stream.
  if (!streams && operation.responses[200]?.content?.[EVENT_STREAM]) {
    return [`http.${call.verb}`, call.path, request];
  }
  return [`api.${operation.operationId}`, ...Object.keys(request).length > 0 ? [request] : []];
}

function writeSdk(call: Call): string {
  const [name, ...inputs] = chooseSdkCall(call);
  const expression = `client.${name}(${
    inputs.map((input) => formatValue(input, TYPESCRIPT)).join(", ")
  })`;
  const result = name.startsWith("http.") ? "{ data: reply }" : "reply";
  const use = call.streams
    ? `const events = ${expression};\nfor await (const event of events) console.log(event);`
    : `const ${result} = await ${expression};\nconsole.log(reply);`;
  return 'import { createClient } from "@omniroute-a2a/sdk";\n\n' +
    `const client = createClient({\n  baseUrl: ${JSON.stringify(BASE_URL)},\n` +
    `${takesKey(call) ? `  apiKey: process.env.${KEY_VARIABLE},\n` : ""}});\n${use}`;
}

export const LANGUAGES: Readonly<Record<string, (call: Call) => string>> = {
  curl: writeCurl,
  Python: writePython,
  SDK: writeSdk,
};
