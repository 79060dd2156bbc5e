import { SetupError } from "../core/mod.ts";
import type { Config } from "./config.ts";

/**
 * Refuses a provider that is this server, since each request would come back without end. That
 * happens when the server is started in a shell that was set up for one of its clients.
 */
export function refuseOwnAddress({ providers }: Pick<Config, "providers">, url: string): void {
  const findHost = (address: string): string =>
    new URL(address).host.replace(/^(localhost|0\.0\.0\.0)(?=:|$)/, "127.0.0.1");
  const own = providers.find(({ baseUrl }) => findHost(baseUrl) === findHost(url));
  if (!own) return;
  throw new SetupError(
    `The provider "${own.id}" has this server's own address, ${url}, so requests would go round ` +
      "for ever. If OPENAI_BASE_URL is set for a client, unset it where the server starts. " +
      "Otherwise change the provider's baseUrl, or choose another --port.",
  );
}
