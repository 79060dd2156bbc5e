import { assertEquals, assertFalse, assertThrows } from "@std/assert";
import { loadConfig } from "../../src/config/mod.ts";
import { readEnvironment, Secrets, SetupError } from "../../src/core/mod.ts";

const ENV = { ANTHROPIC_API_KEY: "sk-ant-planted", LOCAL_KEY: "sk-local", DAILY: "1000" };

function withFile(content, use) {
  const path = Deno.makeTempFileSync();
  try {
    Deno.writeTextFileSync(path, content);
    return use(path);
  } finally {
    Deno.removeSync(path);
  }
}

const load = (text) => withFile(text, (path) => loadConfig(path, ENV, new Secrets()));

const CLEAN = `providers:
  anthropic: {}
  local:
    protocol: openai
    baseUrl: http://127.0.0.1:8080/v1
    apiKeys: [sk-local]
    quota: { requestsPerDay: 1000 }
    models: { tiny: {} }
combos:
  fast: { strategy: round-robin, targets: [local/tiny] }
`;

const AS_TYPED = `\uFEFFproviders:
  Anthropic:
  local:
    protocol: OpenAI\x20\x20
    baseUrl: " HTTP://127.0.0.1:\${PORT:-8080}/v1/chat/completions/ "
    apiKeys: \${LOCAL_KEY}
    quota: { requestsPerDay: "\${DAILY}" }
    models:
      tiny:
combos:
  fast: { strategy: Round-Robin, targets: [" Local/Tiny "] }
timeouts:
`.replaceAll("\n", "\r\n");

Deno.test("a file as people save it equals a clean one", () => {
  assertEquals(load(AS_TYPED), load(CLEAN));
  for (const empty of ["", "# nothing yet\n", "providers:\n"]) {
    assertEquals(load(empty), load("{}"));
  }
});

Deno.test("a faulty file is named with its line, and none of its text", () => {
  const cases = {
    "providers:\n  p: {}\n  p: {}": "line 3, column 3",
    "providers:\n  p:\n    apiKeys: [sk-planted, ${KEY}]": "put a variable in quotes",
    "providers:\n\tapiKeys: sk-planted": "line 2",
    "providers: *sk-planted": "Unresolved alias",
    "p\0r\0": "Save it as UTF-8",
  };
  for (const [text, expected] of Object.entries(cases)) {
    assertFalse(assertThrows(() => load(text), SetupError, expected).message.includes("planted"));
  }
  const missing = () => loadConfig(undefined, { OMNIROUTE_CONFIG: "gone.yaml" }, new Secrets());
  assertThrows(missing, SetupError, "gone.yaml does not exist");
});

Deno.test("a .env file is read as people save it, under the process's variables", () => {
  const text =
    '\uFEFFFIRST_1=a \r\n  SECOND_2 = " b "\r\nexport THIRD_3=c # note\r\nBLANK_4=\r\nPATH=x';
  const env = withFile(text, readEnvironment);
  assertEquals([env.FIRST_1, env.SECOND_2, env.THIRD_3, env.BLANK_4], ["a", "b", "c", undefined]);
  assertEquals(env.PATH, Deno.env.get("PATH"));
});

Deno.test("an empty value in .env never takes in the next line", () => {
  for (const blank of ["", " ", "\t", " \r", " # none yet", '""']) {
    const env = withFile(`BLANK_1=${blank}\nNEXT_2=secret\n`, readEnvironment);
    assertEquals([env.BLANK_1, env.NEXT_2], [undefined, "secret"], JSON.stringify(blank));
  }
});

Deno.test("a value in .env may use other variables, but not one that is unset", () => {
  const read = (text) => withFile(text, readEnvironment);
  const env = read("A_1=${B_2}!\nB_2=${C_3:-c}${PATH}\nD_4=$${A_1}$x\nE_5=${C_3:-}");
  assertEquals([env.A_1, env.D_4, env.E_5], [`c${Deno.env.get("PATH")}!`, "${A_1}$x", undefined]);
  assertEquals(read("EMPTY_1=\nB_2=a${EMPTY_1}${EMPTY_1:-b}").B_2, "ab");
  assertEquals(read("export KEY_1 = 's3cr${et}'").KEY_1, "s3cr${et}");
  const { message } = assertThrows(() => read("KEY_1=a${planted}"), SetupError, "KEY_1 uses a");
  assertFalse(message.includes("planted"));
  assertThrows(() => read("A_1=${B_2}\nB_2=${A_1}"), SetupError, "is not set");
});
