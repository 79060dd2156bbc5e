// An embedder's program. tarball_test.ts checks and runs it beside the installed package.
import { z as ownZod } from "zod";
import { createServer, defineSkill, type Hooks, type Message, textOf, z } from "omniroute-a2a";

const echo = defineSkill({
  id: "echo",
  name: "Echo",
  description: "Repeats the message.",
  tags: [],
  examples: [],
  input: ownZod.object({ times: ownZod.int().describe("How often to say it.") }),
  output: z.object({ said: z.string() }),
  run: ({ input, message }) => ({ metadata: { said: textOf(message.parts).repeat(input.times) } }),
});

export function mistakes(): unknown[] {
  // @ts-expect-error: no such role
  const message: Message = { role: "robot", parts: [] };
  // @ts-expect-error: a misspelt section
  const server = createServer({ config: { provders: {} } });
  const hooks: Hooks = {
    // @ts-expect-error: no such way in
    before: (_, { via }) => void (via === "grpc"),
    // @ts-expect-error: not every part has text
    after: ({ parts }) => void parts[0].text,
  };
  return [message, server, hooks];
}

const a = { baseUrl: Deno.args[0], models: { m: {} } };
const config = { providers: { a } };
const server = await createServer({ port: 0, enable: true, skills: [echo], config });
console.log(`Listening on ${server.url}`);
